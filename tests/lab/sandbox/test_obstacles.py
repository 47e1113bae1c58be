"""Polygons, moving blocks, pockets, open walls and friction."""

import json

import pytest

from carom import Scene
from tests.lab.sandbox.reader import SandboxReader
from tests.support.scenes import VERSION_2_FILE


def test_a_file_with_all_of_version_2_opens_draws_and_plays_as_in_the_library():
    content = json.loads(VERSION_2_FILE.read_bytes())
    reader = SandboxReader(content)
    for _ in range(len(content["balls"]) + len(content["obstacles"])):
        reader.do("next")
        reader.draw()
    reader.press("play")
    reader.run(30)
    world = Scene.from_json(json.dumps(content)).world()
    world.advance_to(0.5)
    assert reader.lesson.doc.scene.obstacles == Scene.of(world).obstacles
    assert reader.batches("balls")[0][0] == world.state_array()
    assert reader.batches("box")[0][2]["walls"] == ("left", "right", "bottom")


@pytest.mark.parametrize(("friction", "x"), [({"deceleration": 50}, 175), ({"drag": 1}, 163.212)])
def test_a_ball_is_drawn_where_friction_has_it(friction, x):
    ball = {"x": 100, "y": 250, "r": 20, "vx": 100}
    reader = SandboxReader({"width": 800, "height": 500, "balls": [ball], **friction})
    reader.press("play")
    reader.run(60)
    ((state, _, style),) = reader.batches("balls")
    assert state[0] + state[3] * style["ahead"] == pytest.approx(x, abs=0.01)
