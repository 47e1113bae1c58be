"""A plain all-pairs simulation without gravity, and other slow, obvious measurements.

It shares nothing with the engine: after each hit it moves every ball and tests every pair with
the school formula, and it treats walls and rectangles as segments.
"""

import itertools
import math
from dataclasses import dataclass

from carom import Circle, Rect, Segment


@dataclass(eq=False)
class Disc:
    x: float
    y: float
    r: float
    vx: float = 0.0
    vy: float = 0.0
    mass: float = math.inf


def edges_of(shape):
    if isinstance(shape, Rect):
        x, y, right, bottom = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
        corners = [(x, y), (right, y), (right, bottom), (x, bottom), (x, y)]
        return list(itertools.pairwise(corners))
    return [((shape.x1, shape.y1), (shape.x2, shape.y2))] if isinstance(shape, Segment) else []


def nearest_on(edge, x, y):
    (x1, y1), (x2, y2) = edge
    length = (x2 - x1) ** 2 + (y2 - y1) ** 2
    share = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / length if length else 0
    share = min(max(share, 0), 1)
    return x1 + share * (x2 - x1), y1 + share * (y2 - y1)


def time_to_disc(a, b):
    dx, dy, dvx, dvy = a.x - b.x, a.y - b.y, a.vx - b.vx, a.vy - b.vy
    qa, qb = dvx**2 + dvy**2, 2 * (dx * dvx + dy * dvy)
    discriminant = qb**2 - 4 * qa * (dx**2 + dy**2 - (a.r + b.r) ** 2)
    return (-qb - math.sqrt(discriminant)) / (2 * qa) if qb < 0 < discriminant else math.inf


def time_to_edge(ball, edge):
    (x1, y1), (x2, y2) = edge
    length = math.dist(*edge)
    if not length:
        return math.inf
    nx, ny = (y1 - y2) / length, (x2 - x1) / length
    height, rising = (ball.x - x1) * nx + (ball.y - y1) * ny, ball.vx * nx + ball.vy * ny
    if height * rising >= 0 or abs(height) < ball.r:
        return math.inf
    time = (abs(height) - ball.r) / abs(rising)
    x, y = ball.x + ball.vx * time, ball.y + ball.vy * time
    return time if 0 <= (x - x1) * (x2 - x1) + (y - y1) * (y2 - y1) <= length**2 else math.inf


class Reference:
    def __init__(self, world):
        self.time = world.time
        self.restitution = world.restitution
        self.balls = [Disc(b.x, b.y, b.r, b.vx, b.vy, b.mass) for b in world.balls]
        shapes = [Rect(0, 0, world.width, world.height), *world.obstacles]
        self.edges = [edge for shape in shapes for edge in edges_of(shape)]
        self.posts = [Disc(*end, 0) for edge in self.edges for end in edge]
        self.posts += [Disc(s.x, s.y, s.r) for s in shapes if isinstance(s, Circle)]

    def next_collision(self):
        options = [(time_to_disc(a, b), a, b) for a, b in itertools.combinations(self.balls, 2)]
        for ball in self.balls:
            options += [(time_to_disc(ball, post), ball, post) for post in self.posts]
            options += [(time_to_edge(ball, edge), ball, edge) for edge in self.edges]
        wait, a, b = min(options, key=lambda option: option[0])
        self.time += wait
        for ball in self.balls:
            ball.x += ball.vx * wait
            ball.y += ball.vy * wait
        if not isinstance(b, Disc):
            b = Disc(*nearest_on(b, a.x, a.y), 0)
        angle = math.atan2(a.y - b.y, a.x - b.x)
        nx, ny = math.cos(angle), math.sin(angle)
        approach = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny
        impulse = (1 + self.restitution) * approach / (1 / a.mass + 1 / b.mass)
        for disc, sign in (a, 1), (b, -1):
            disc.vx += sign * impulse * nx / disc.mass
            disc.vy += sign * impulse * ny / disc.mass
        return self.balls.index(a), (nx, ny)


def clearance(shape, x, y):
    """The distance from a point to a shape; 0 inside a rectangle."""
    if isinstance(shape, Circle):
        return math.dist((x, y), (shape.x, shape.y)) - shape.r
    if isinstance(shape, Rect) and 0 < x - shape.x < shape.width and 0 < y - shape.y < shape.height:
        return 0.0
    return min(math.dist((x, y), nearest_on(edge, x, y)) for edge in edges_of(shape))


def worst_overlap(world):
    """The deepest overlap with a ball, wall or obstacle, as a share of the smaller radius."""
    balls = sorted((ball.x, ball.y, ball.r) for ball in world.balls)
    widest = max(r for _, _, r in balls)
    worst = 0.0
    for index, (x, y, r) in enumerate(balls):
        room = [x, y, world.width - x, world.height - y]
        room += [clearance(getattr(thing, "shape", thing), x, y) for thing in world.obstacles]
        worst = max(worst, 1 - min(room) / r)
        for other_x, other_y, other_r in itertools.islice(balls, index + 1, None):
            if other_x - x > r + widest:
                break
            depth = r + other_r - math.hypot(x - other_x, y - other_y)
            worst = max(worst, depth / min(r, other_r))
    return worst
