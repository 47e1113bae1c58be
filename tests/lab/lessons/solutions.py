"""Answers to the exercises, as a learner might type them."""

SOLUTIONS = {
    "bounce": """\
def update_ball(ball, width, height):
    ball.x += ball.vx
    ball.y += ball.vy
    if ball.x + ball.vx < ball.r: ball.vx = abs(ball.vx)
    if ball.x + ball.vx > width - ball.r: ball.vx = -abs(ball.vx)
    if ball.y + ball.vy < ball.r: ball.vy = abs(ball.vy)
    if ball.y + ball.vy > height - ball.r: ball.vy = -abs(ball.vy)
""",
    "circles": """\
def is_collision(ax, ay, ar, bx, by, br):
    return abs(ar - br) < math.hypot(ax - bx, ay - by) < ar + br
""",
    "tunnelling": """\
def hits_wall(ball, dx, wall):
    steps = math.ceil(abs(dx) / ball.r)
    places = (ball.x + dx * n / steps for n in range(1, steps + 1))
    return any(overlaps(Circle(x, ball.y, ball.r), wall) for x in places)
""",
    "response": """\
def collide(a, b, nx, ny, restitution):
    a.vx = b.vx = (a.mass * a.vx + b.mass * b.vx) / (a.mass + b.mass)
    a.vy = b.vy = (a.mass * a.vy + b.mass * b.vy) / (a.mass + b.mass)
""",
}
