"""Answers to the exercises, as a learner who follows the hints would type them."""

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
    band = Rect(min(ball.x, ball.x + dx), ball.y - ball.r, abs(dx), 2 * ball.r)
    return overlaps(Circle(ball.x + dx, ball.y, ball.r), wall) or overlaps(band, wall)
""",
    "response": """\
def collide(a, b, nx, ny, restitution):
    a.vx = b.vx = (a.mass * a.vx + b.mass * b.vx) / (a.mass + b.mass)
    a.vy = b.vy = (a.mass * a.vy + b.mass * b.vy) / (a.mass + b.mass)
""",
}
