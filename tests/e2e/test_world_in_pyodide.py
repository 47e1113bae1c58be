"""The same scene gives the same bits in CPython and in the browser's Python."""

import json

import pytest

from tests.bench.gas import gas, pile
from tests.core.world_scenes import random_world

SIMULATE = """
import hashlib, json
import carom

def simulate(text):
    scene = json.loads(text)
    world = carom.World(scene["width"], scene["height"], scene["gravity"], scene["restitution"])
    for kind, fields in scene.get("obstacles", []):
        world.add_obstacle(getattr(carom, kind)(*fields))
    for ball in scene["balls"]:
        world.add_ball(**ball)
    digest = hashlib.sha256()
    for _ in range(240):
        for hit in world.advance(1 / 60):
            digest.update(repr((hit.time, hit.normal, hit.point)).encode())
        digest.update(world.state_array().tobytes())
    return json.dumps([world.collision_count, world.time, world.energy, digest.hexdigest()])
"""


def mixed(gravity, restitution):
    world = random_world(5, 60, gravity, restitution, speed=400)
    assert len({type(shape) for shape in world.obstacles}) == 3
    names = "x", "y", "r", "vx", "vy", "mass"
    return {
        "width": world.width,
        "height": world.height,
        "gravity": gravity,
        "restitution": restitution,
        "balls": [{name: getattr(ball, name) for name in names} for ball in world.balls],
        "obstacles": [
            (type(shape).__name__, [getattr(shape, name) for name in shape.__match_args__])
            for shape in world.obstacles
        ],
    }


SCENES = {
    "gas": lambda: gas(300, fill=0.3),
    "collapsing gas": lambda: gas(100, fill=0.5) | {"restitution": 0.1},
    "obstacles": lambda: mixed((0, 0), 1),
    "obstacles and gravity": lambda: mixed((100, 800), 0.5),
    "pile": lambda: pile(80, width=200),
}


@pytest.mark.parametrize("name", SCENES)
def test_cpython_and_pyodide_agree_to_the_last_bit(module_lab, name):
    text = json.dumps(SCENES[name]())
    namespace = {}
    exec(SIMULATE, namespace)
    expected = namespace["simulate"](text)
    assert json.loads(expected)[0] > 300  # enough hits for chaos to magnify any difference

    in_page = f"(lambda space: exec({SIMULATE!r}, space) or space['simulate']({text!r}))({{}})"
    assert module_lab.python(in_page) == expected
    module_lab.check()
