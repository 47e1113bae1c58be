"""`World` beside pymunk in three games: breakout, a merge game, and one ball among pegs."""

import math
import random
import time

import pymunk

from carom import Circle, Rect, World
from tests.bench import report
from tests.bench.processes import python

DT = 1 / 60
BRICKS = [Rect(20 + 60 * (i % 10), 40 + 20 * (i // 10), 56, 16) for i in range(60)]


def paddle_speed(frame):
    return 300 * math.cos(frame / 40)


def space_with_walls(width, height, gravity=0, restitution=1):
    space = pymunk.Space()
    space.gravity, space.sleep_time_threshold = (0, gravity), 0.5
    corners = [(-50, -50), (width + 50, -50), (width + 50, height + 50), (-50, height + 50)]
    for i in range(4):
        wall = pymunk.Segment(space.static_body, corners[i - 1], corners[i], 50)
        wall.elasticity = restitution
        space.add(wall)
    return space


def pymunk_ball(space, x, y, r, velocity=(0, 0), elasticity=1):
    body = pymunk.Body(r * r, math.inf)
    body.position, body.velocity = (x, y), velocity
    shape = pymunk.Circle(body, r)
    shape.elasticity = elasticity
    space.add(body, shape)
    return shape


def pymunk_box(space, body, rect):
    left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    shape = pymunk.Poly(body, [(left, top), (right, top), (right, bottom), (left, bottom)])
    shape.elasticity = 1
    space.add(shape)
    return shape


def carom_breakout():
    world = World(640, 400)
    for brick in BRICKS:
        world.add(brick, layer="brick")
    paddle = world.add(Rect(280, 360, 80, 12))
    world.add_ball(300, 300, 6, 210, -290)

    def on_hit(hit):
        if getattr(hit.other, "layer", "") == "brick":
            world.remove(hit.other)

    def step(frame):
        paddle.velocity = paddle_speed(frame), 0
        world.advance(DT, on_hit=on_hit)

    return step


def pymunk_breakout():
    space = space_with_walls(640, 400)
    for brick in BRICKS:
        pymunk_box(space, space.static_body, brick).collision_type = 1
    paddle = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    space.add(paddle)
    pymunk_box(space, paddle, Rect(280, 360, 80, 12))
    pymunk_ball(space, 300, 300, 6, (210, -290))
    space.on_collision(1, 0, post_solve=lambda arbiter, *_: space.remove(arbiter.shapes[0]))

    def step(frame):
        paddle.velocity = paddle_speed(frame), 0
        space.step(DT)

    return step


def merge(add, remove, advance, touching):
    """A hundred balls. Twice a second one of two that touch goes, and another drops in."""
    rng = random.Random(1)
    for i in range(100):
        add(22 + i % 10 * 39 + rng.random(), 580 - i // 10 * 39, rng.choice([10, 14, 18]))

    def step(frame):
        advance(DT)
        pairs = touching()
        if frame % 30 == 29 and pairs:
            remove(rng.choice(pairs)[0])
            add(rng.uniform(20, 380), 20, rng.choice([10, 14, 18]))

    return step


def carom_merge():
    world = World(400, 600, (0, 1000), 0.2)
    return merge(
        lambda x, y, r: world.add_ball(x, y, r, mass=r * r),
        world.remove,
        world.advance,
        lambda: [pair for pair in world.contacts() if not isinstance(pair[1], str)],
    )


def pymunk_merge():
    space, pairs = space_with_walls(400, 600, 1000, math.sqrt(0.2)), {}

    def add(x, y, r):
        pymunk_ball(space, x, y, r, elasticity=math.sqrt(0.2)).collision_type = 1

    space.on_collision(
        1,
        1,
        begin=lambda arbiter, *_: pairs.update({frozenset(arbiter.shapes): arbiter.shapes}),
        separate=lambda arbiter, *_: pairs.pop(frozenset(arbiter.shapes), None),
    )
    return merge(add, lambda s: space.remove(s, s.body), space.step, lambda: [*pairs.values()])


def pegs(count):
    """On a staggered lattice of one pitch, with the box's side."""
    across = math.ceil(math.sqrt(count))
    spots = [(i % across + i // across % 2 / 2, i // across) for i in range(count)]
    return [Circle(10 + 30 * x, 30 + 30 * y, 3) for x, y in spots], 30 * across + 30


def carom_pegs(count):
    circles, side = pegs(count)
    world = World(side, side, (0, 1000))
    for peg in circles:
        world.add_obstacle(peg)
    world.add_ball(101, 8, 5, vx=70)
    return lambda frame: world.advance(DT)


def pymunk_pegs(count):
    circles, side = pegs(count)
    space = space_with_walls(side, side, 1000)
    for peg in circles:
        shape = pymunk.Circle(space.static_body, peg.r, (peg.x, peg.y))
        shape.elasticity = 1
        space.add(shape)
    pymunk_ball(space, 101, 8, 5, (70, 0))
    return lambda frame: space.step(DT)


GAMES = {
    "Breakout: 60 bricks, and a paddle steered in every frame": (carom_breakout, pymunk_breakout),
    "Merge: a heap of 100, asked for contacts in every frame": (carom_merge, pymunk_merge),
    "One ball among 500 pegs": (lambda: carom_pegs(500), lambda: pymunk_pegs(500)),
    "One ball among 5,000 pegs": (lambda: carom_pegs(5000), lambda: pymunk_pegs(5000)),
}


def play(make, frames=600):
    """Milliseconds a frame. The first, in which engines set themselves up, is not timed."""
    step = make()
    step(0)
    start = time.process_time()
    for frame in range(1, frames + 1):
        step(frame)
    return (time.process_time() - start) * 1000 / frames


def race(name):
    rounds = [[play(make) for make in GAMES[name]] for _ in range(3)]
    return [min(times) for times in zip(*rounds, strict=True)]


def main():
    rows, pythons = [], [python(compiled=on) for on in (True, False)]
    for name in GAMES:
        races = [call(race, name) for call in pythons]
        cells = [f"{ours:.3f} ms, {ours / theirs:.1f}×" for ours, theirs in races]
        rows.append([name, *cells, f"{races[0][1]:.3f} ms"])
    method = (
        "CPU time in a frame, over ten seconds of play; the quickest of three alternating rounds."
        f" pymunk {pymunk.version}; {report.machine()}."
    )
    table = report.table(["Game", "Carom, compiled", "Carom, interpreted", "pymunk"], rows)
    report.publish("world_games", f"{method}\n\n{table}")


if __name__ == "__main__":
    main()
