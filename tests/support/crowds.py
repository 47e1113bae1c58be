"""The scenes that benchmarks share, as plain data that any engine can load."""

import math
import random

RADIUS = 4.0
SPEED = 100.0


def _direction(rng):
    # Only arithmetic that rounds alike everywhere, so every platform gets the same scene.
    while True:
        x, y = rng.uniform(-1, 1), rng.uniform(-1, 1)
        length = math.sqrt(x * x + y * y)
        if 0.1 < length <= 1:
            return x / length, y / length


def gas(count, fill=0.1, speed=SPEED, seed=1, giant=0.0):
    """Balls on a jittered square lattice, in a square box of which they cover the share `fill`.

    A `giant` is the radius of one more ball, at rest in the middle. The box grows by its area, so
    that the small balls are as crowded as without it.
    """
    rng = random.Random(seed)
    side = math.sqrt(count * math.pi * RADIUS * RADIUS / fill + math.pi * giant * giant)
    across = math.ceil(math.sqrt(count))
    while True:
        pitch = side / across
        sites = [
            ((i + 0.5) * pitch, (j + 0.5) * pitch) for j in range(across) for i in range(across)
        ]
        if giant:
            sites = [
                site for site in sites if math.dist(site, (side / 2, side / 2)) > giant + pitch
            ]
        if len(sites) >= count:
            break
        across += 1
    play = 0.9 * (pitch / 2 - RADIUS)
    balls = []
    for index in sorted(rng.sample(range(len(sites)), count)):
        x, y = (at + rng.uniform(-play, play) for at in sites[index])
        dx, dy = _direction(rng)
        balls.append({"x": x, "y": y, "r": RADIUS, "vx": speed * dx, "vy": speed * dy})
    if giant:
        balls.append({"x": side / 2, "y": side / 2, "r": giant, "vx": 0.0, "vy": 0.0})
    return {"width": side, "height": side, "gravity": [0, 0], "restitution": 1, "balls": balls}


def pile(count, r=8.0, width=400.0, seed=1):
    """Loose rows of balls about to fall into a heap."""
    rng = random.Random(seed)
    across = int(width / (2.5 * r))
    pitch = width / across
    balls = [
        {
            "x": (i % across + 0.5) * pitch + rng.uniform(-0.2, 0.2) * r,
            "y": (i // across + 0.5) * pitch + rng.uniform(-0.2, 0.2) * r,
            "r": r,
            "vx": rng.uniform(-20, 20),
            "vy": 0.0,
        }
        for i in range(count)
    ]
    height = math.ceil(count / across) * pitch + 100
    return {
        "width": width,
        "height": height,
        "gravity": [0, 1000],
        "restitution": 0.3,
        "balls": balls,
    }


def build(scene):
    """The scene as a Carom world."""
    from carom import World

    world = World(scene["width"], scene["height"], scene["gravity"], scene["restitution"])
    for ball in scene["balls"]:
        world.add_ball(**ball)
    return world
