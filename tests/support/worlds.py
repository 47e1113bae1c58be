"""Scenes and readings that the tests of World share."""

import math
import random

from carom import Circle, Rect, Segment, World
from tests.support.world_reference import clearance


def random_world(seed, count=12, gravity=(0, 0), restitution=1.0, speed=200):
    """Balls of very mixed sizes among obstacles of each kind, with nothing overlapping a ball."""
    rng = random.Random(seed)
    world = World(rng.uniform(200, 500), rng.uniform(200, 500), gravity, restitution)

    def point():
        return rng.uniform(-10, world.width + 10), rng.uniform(-10, world.height + 10)

    for _ in range(rng.randrange(3)):
        world.add_obstacle(Circle(*point(), rng.uniform(0, 30)))
        world.add_obstacle(Rect(*point(), rng.uniform(0, 60), rng.uniform(0, 60)))
        world.add_obstacle(Segment(*point(), *point()))
    while len(world.balls) < count:
        x, y = point()
        r = rng.uniform(25, 60) if rng.random() < 0.1 else rng.uniform(3, 8)
        room = [x, y, world.width - x, world.height - y]
        room += [clearance(shape, x, y) for shape in world.obstacles]
        room += [math.dist((x, y), (ball.x, ball.y)) - ball.r for ball in world.balls]
        if min(room) > r:
            velocity = rng.uniform(-speed, speed), rng.uniform(-speed, speed)
            world.add_ball(x, y, r, *velocity, mass=rng.uniform(0.2, 5))
    return world


def fingerprint(world):
    return world.time, world.collision_count, world.state_array().tobytes()


def top_speed(world):
    return max(math.hypot(ball.vx, ball.vy) for ball in world.balls)


def finishes(world, seconds, budget=300_000):
    """Advance, and say whether that took less than the budget. Stands in for a timeout."""
    end = world.time + seconds
    world.advance(seconds, budget)
    return math.isclose(world.time, end)
