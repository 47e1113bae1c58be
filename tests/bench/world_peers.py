"""Runs scenes in Carom and its peers, natively or (through Node) on Pyodide."""

import json
import math
import subprocess
import time
from pathlib import Path

import billiards
import pymunk

from tests.support.crowds import build

FRAME = 1 / 60
WALL = 100
HERE = Path(__file__).parent


def corners(scene, margin=0):
    low, right, bottom = -margin, scene["width"] + margin, scene["height"] + margin
    points = [(low, low), (right, low), (right, bottom), (low, bottom)]
    return [(points[i - 1], points[i]) for i in range(4)]


def load_carom(scene):
    world = build(scene)
    return lambda: world.advance(FRAME), lambda: [(b.x, b.y, b.vx, b.vy) for b in world.balls]


def load_pymunk(scene):
    space = pymunk.Space()
    space.gravity = tuple(scene["gravity"])
    if scene["restitution"] < 1:
        space.sleep_time_threshold = 0.5
    for ends in corners(scene, WALL / 2):
        wall = pymunk.Segment(space.static_body, *ends, WALL / 2)
        wall.elasticity = 1
        space.add(wall)
    bodies = []
    for ball in scene["balls"]:
        body = pymunk.Body(1, math.inf)
        body.position, body.velocity = (ball["x"], ball["y"]), (ball["vx"], ball["vy"])
        shape = pymunk.Circle(body, ball["r"])
        shape.elasticity = math.sqrt(scene["restitution"])  # it multiplies the two shapes' values
        space.add(body, shape)
        bodies.append(body)
    return lambda: space.step(FRAME), lambda: [(*b.position, *b.velocity) for b in bodies]


def load_billiards(scene):
    table = billiards.Billiard([billiards.InfiniteWall(*ends) for ends in corners(scene)])
    for ball in scene["balls"]:
        table.add_ball((ball["x"], ball["y"]), (ball["vx"], ball["vy"]), ball["r"])

    def state():
        pairs = zip(table.balls_position.tolist(), table.balls_velocity.tolist(), strict=True)
        return [(*position, *velocity) for position, velocity in pairs]

    return lambda: table.evolve(table.time + FRAME), state


LOADERS = {"Carom": load_carom, "pymunk": load_pymunk, "billiards": load_billiards}


def race(entries, repeats, rounds, frames):
    """Run each (engine, scene) in turn for a round of frames, round after round.

    The work of a round is the same in every repeat, so its fastest is the one least disturbed.
    The first frame, in which engines set themselves up, is not timed.
    """
    results = [{"times": [math.inf] * rounds} for _ in entries]
    for _ in range(repeats):
        simulations = [LOADERS[engine](scene) for engine, scene in entries]
        for step, _ in simulations:
            step()
        for index in range(rounds):
            for (step, _), result in zip(simulations, results, strict=True):
                start = time.process_time()
                for _ in range(frames):
                    step()
                milliseconds = (time.process_time() - start) * 1000 / frames
                result["times"][index] = min(result["times"][index], milliseconds)
        for (_, state), result in zip(simulations, results, strict=True):
            result["state"] = state()
    return results


def race_natively(races):
    return [race(**settings) for settings in races]


def race_in_node(races):
    if not (HERE / "node_modules").is_dir():
        raise SystemExit(f"The peers are missing: run `npm ci` in {HERE}")
    command = ["node", HERE / "world_peers.mjs"]
    done = subprocess.run(
        command, input=json.dumps(races), stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(done.stdout)
