"""Building a scene by pointer, by keyboard and by typing; undo; scenes of any shape."""

import json
import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carom import Circle, Scene, overlapping_pairs, overlaps
from carom.lab.kit import widgets as w
from carom.lab.kit.canvas import Canvas
from carom.lab.kit.lesson import Pointer
from carom.lab.kit.theme import LIGHT
from carom.lab.kit.view import View
from carom.lab.sandbox.model import history
from tests.lab.harness import Recorder
from tests.lab.sandbox.reader import TWO_BALLS, SandboxReader, preset, world_of
from tests.support.crowds import gas

BLOCK = {"type": "rect", "x": 500, "y": 100, "width": 100, "height": 60}
PEG = {"type": "circle", "x": 600, "y": 400, "r": 30}
LINE = {"type": "segment", "x1": 100, "y1": 400, "x2": 300, "y2": 400}
FURNISHED = TWO_BALLS | {"obstacles": [BLOCK, PEG, LINE]}


def test_it_opens_on_a_moving_preset_unless_motion_is_reduced():
    lively, still = SandboxReader(reduced_motion=False), SandboxReader()
    for reader in lively, still:
        reader.run(60)
    assert (lively.time, still.time) == (1, 0)
    assert still.status == "16 balls · 0 collisions"


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("place", [(700, 50), (340, 250), (550, 130)])
def test_a_press_changes_nothing_even_with_a_shaky_hand(place, playing):
    reader = SandboxReader(FURNISHED)
    before = reader.start()
    reader.do("time", 1)
    reader.lesson.playing = playing
    reader.tap(*place, shake=3)
    reader.lesson.playing = False
    assert (reader.start(), reader.time) == (before, 1)
    assert not any(name.startswith("Mine") for name in reader.menu)


def test_dragging_while_paused_moves_a_ball_and_keeps_its_velocity():
    reader = SandboxReader(TWO_BALLS)
    reader.drag((105, 255), (205, 105))
    assert reader.start()["balls"][0] == {
        "x": 200,
        "y": 100,
        "r": 20,
        "vx": 100,
        "vy": 0,
        "mass": 1,
    }
    reader.drag((200, 100), (-50, 900))
    assert (reader["sandbox.x"].value, reader["sandbox.y"].value) == (20, 480)


@pytest.mark.parametrize(("rest", "velocity"), [(0, (600, -300)), (0.5, (0, 0))])
def test_a_ball_that_is_let_go_while_playing_takes_the_speed_of_the_hand(rest, velocity):
    reader = SandboxReader(TWO_BALLS, clock_step=0)
    lesson, lesson.playing = reader.lesson, True
    lesson.pointer_down(Pointer(340, 250, 8))
    for step in range(1, 13):
        reader.host.time += 1 / 60
        lesson.pointer_move(Pointer(340 + 10 * step, 250 - 5 * step, 8))
        reader.run(1)
    reader.host.time += rest
    lesson.pointer_up(Pointer(460, 190, 8))
    lesson.playing = False
    waiting, flung = reader.start()["balls"]
    assert (flung["x"], flung["y"], flung["vx"], flung["vy"]) == (460, 190, *velocity)
    assert waiting["x"] == 100


def test_a_balls_knobs_aim_and_resize_it():
    reader = SandboxReader(TWO_BALLS)
    reader.tap(340, 250)
    reader.drag((340 + 36, 250), (340, 250 - 36 - 50))
    one_pull = reader["sandbox.vy"].value
    reader.drag((340, 250 - 36 - 50), (340, 250 - 36 - 100))
    assert reader["sandbox.vx"].value == 0
    assert reader["sandbox.vy"].value == pytest.approx(2 * one_pull, rel=0.01)
    assert one_pull < 0
    reader.drag((340, 250 + 27), (340, 250 + 57))
    assert [reader[f"sandbox.{name}"].value for name in "xyr"] == [340, 250, 50]


@pytest.mark.parametrize(
    ("inside", "knob", "to", "changed"),
    [
        ((550, 130), (600, 160), (450, 200), BLOCK | {"x": 450, "width": 50, "height": 100}),
        ((550, 130), (550, 130), (560, 110), BLOCK | {"x": 510, "y": 80}),
        ((600, 400), (637, 400), (657, 400), PEG | {"r": 50}),
        ((200, 403), (300, 400), (320, 350), LINE | {"x2": 320, "y2": 350}),
    ],
)
def test_obstacles_move_and_stretch(inside, knob, to, changed):
    reader = SandboxReader(FURNISHED)
    reader.tap(*inside)
    reader.drag(knob, to)
    expected = [changed if o["type"] == changed["type"] else o for o in FURNISHED["obstacles"]]
    assert reader.start()["obstacles"] == expected


@pytest.mark.parametrize("interruption", ["Escape", "leave"])
def test_a_drag_can_be_abandoned(interruption):
    reader = SandboxReader(TWO_BALLS)
    before = reader.start()
    reader.lesson.pointer_down(Pointer(100, 250, 8))
    reader.lesson.pointer_move(Pointer(200, 100, 8))
    assert reader.batches("balls")[0][0][:2].tolist() == [200, 100]
    reader.lesson.leave() if interruption == "leave" else reader.key("Escape")
    reader.lesson.pointer_up(Pointer(200, 100, 8))
    assert reader.start() == before


def test_the_keyboard_builds_a_scene():
    reader = SandboxReader(FURNISHED)
    assert not reader.key("ArrowLeft"), "with nothing selected, the page may scroll"
    for name in ("Enter", "ArrowRight", "ArrowUp", "+", "w", "d", "Enter", "Delete"):
        assert reader.key(name)
    reader.key("Enter", shift=True)
    reader.key("ArrowDown", shift=True)
    reader.key("b")
    scene = reader.start()
    assert scene["balls"][0] == {"x": 105, "y": 245, "r": 22, "vx": 120, "vy": -20, "mass": 1}
    assert [ball["mass"] for ball in scene["balls"]] == [1, 1]
    assert scene["obstacles"][2] == LINE | {"y1": 401, "y2": 401}
    assert reader.status.endswith("Ball 1 at (400, 250)")


def test_typed_values_are_kept_to_the_last_digit():
    reader = SandboxReader(TWO_BALLS)
    reader.do("next")
    values = {"x": 123.456789012, "y": 1 / 3 + 50, "r": 7.25, "vx": -0.001, "vy": 9e4, "mass": 1e10}
    for name, value in (values | {"color": "#123456", "gx": -3.5, "gy": 9.81, "e": 0.123}).items():
        reader.do(name, value)
    scene = reader.start()
    assert scene["balls"][0] == values | {"color": "#123456"}
    assert (scene["gravity"], scene["restitution"]) == ([-3.5, 9.81], 0.123)


def test_the_box_does_not_shrink_past_a_ball_and_a_title_has_a_limit():
    reader = SandboxReader(TWO_BALLS)
    with pytest.raises(ValueError, match="at least 360"):
        reader.do("box_width", 359)
    with pytest.raises(ValueError, match="1,000"):
        reader.do("scene_title", "x" * 1001)
    reader.do("box_width", 360)
    assert (reader.start()["width"], reader.start()["title"]) == (360, "Two balls")


def test_no_typed_value_hides_an_obstacle_outside_the_box():
    reader = SandboxReader(FURNISHED)
    reader.tap(550, 130)
    before = reader.start()
    with pytest.raises(ValueError, match="at least 600"):
        reader.do("box_width", 400)
    with pytest.raises(ValueError, match="outside the box"):
        reader.do("y", 9999)
    assert reader.start() == before


def test_values_typed_for_a_crowd_outlast_a_change_of_the_box():
    reader, typed = SandboxReader({"width": 800, "height": 500}), {"count": 7, "r": 30, "speed": 9}
    for name, value in typed.items():
        reader.do(f"crowd_{name}", value)
    reader.do("box_height", 50)
    assert {name: reader[f"sandbox.crowd_{name}"].value for name in typed} == typed
    reader.do("add_crowd")
    assert "room for 0 of the 7" in reader.lesson.notice.text


def test_a_press_on_a_ball_leaves_the_tab_alone_and_undo_gives_the_view_back():
    reader = SandboxReader(TWO_BALLS)
    reader.do("arrows", True)
    reader.do("scene", "gas")
    ball = reader.start()["balls"][0]
    reader.tap(ball["x"], ball["y"])
    view = ("sandbox.tab", "sandbox.arrows", "sandbox.by_speed")
    assert [reader[key].value for key in view] == ["measure", False, True]
    reader.do("undo")
    assert [reader[key].value for key in view] == ["build", True, False]


PX = 800 / 334  # a CSS pixel of a phone 360 wide, in the scene's lengths


def touch(reader, start, end):
    """After a drawing at the phone's size, which is what places the knobs."""
    lesson, recorder = reader.lesson, Recorder()
    lesson.draw(Canvas(recorder, recorder, View(800, 500, 334, 209), LIGHT))
    lesson.pointer_down(Pointer(*start, 20 * PX, True))
    lesson.pointer_move(Pointer(*end, 20 * PX, True))
    lesson.pointer_up(Pointer(*end, 20 * PX, True))


@pytest.mark.parametrize("angle", range(0, 360, 45))
@pytest.mark.parametrize(
    "thing",
    [
        {"balls": [{"x": 400, "y": 250, "r": 20}]},
        {"balls": [{"x": 400, "y": 250, "r": 4, "vx": -50}]},
        {"obstacles": [{"type": "circle", "x": 400, "y": 250, "r": 30}]},
        {"obstacles": [{"type": "rect", "x": 380, "y": 240, "width": 40, "height": 20}]},
        {"obstacles": [{"type": "segment", "x1": 370, "y1": 250, "x2": 430, "y2": 250}]},
    ],
)
def test_a_finger_that_is_a_little_off_a_selected_thing_still_moves_it(thing, angle):
    reader = SandboxReader({"width": 800, "height": 500} | thing)
    touch(reader, (400, 250), (400, 250))
    x, y = (
        400 + 11 * PX * math.cos(math.radians(angle)),
        250 + 11 * PX * math.sin(math.radians(angle)),
    )
    touch(reader, (x, y), (x + 100, y + 100))
    ((kind, (before,)),) = thing.items()
    moved = {key: value + 100 for key, value in before.items() if key[0] in "xy"}
    assert reader.start()[kind][0].items() >= (before | moved).items()


def test_a_finger_takes_a_knob_that_it_is_on_and_a_neighbour_that_it_is_on():
    balls = [{"x": x, "y": y, "r": 20} for x, y in ((400, 250), (336, 290), (780, 100))]
    reader = SandboxReader({"width": 800, "height": 500, "balls": balls})
    for selected, start, end in [
        ((400, 250), (336, 290), (336, 400)),  # 17 CSS pixels from the size knob
        ((400, 250), (400 + 20 + 40 * PX, 250), (600, 250)),
        ((780, 100), (780 - 20 - 40 * PX, 100), (600, 100)),
    ]:
        touch(reader, selected, selected)
        touch(reader, start, end)
    aimed, moved, by_the_wall = reader.start()["balls"]
    assert (aimed["x"], aimed["r"], moved["y"], by_the_wall["x"]) == (400, 20, 400, 780)
    assert aimed["vx"] > 0 > by_the_wall["vx"]


def circles(world):
    return [Circle(ball.x, ball.y, ball.r) for ball in world.balls]


def assert_nothing_overlaps(scene):
    world = world_of(scene)
    assert overlapping_pairs(circles(world)) == []
    assert not any(overlaps(c, shape) for c in circles(world) for shape in world.obstacles)
    assert all(b.r <= b.x <= world.width - b.r for b in world.balls)
    assert all(b.r <= b.y <= world.height - b.r for b in world.balls)


def test_new_things_find_room():
    reader = SandboxReader(TWO_BALLS)
    for kind in ("rect", "circle", "segment", *["ball"] * 30):
        reader.do(f"add_{kind}")
    scene = reader.start()
    assert (len(scene["balls"]), len(scene["obstacles"])) == (32, 3)
    assert_nothing_overlaps(scene)


@pytest.mark.parametrize("scene", [FURNISHED, preset("galton"), preset("gas"), preset("pi")])
def test_a_crowd_is_added_clear_of_everything_and_undone_at_once(scene):
    reader = SandboxReader(scene)
    before = reader.start()
    for name, value in {"count": 700, "r": 3, "speed": 50}.items():
        reader.do(f"crowd_{name}", value)
    reader.do("add_crowd")
    added = reader.start()["balls"][len(before["balls"]) :]
    assert [math.hypot(b["vx"], b["vy"]) for b in added] == pytest.approx([50] * 700)
    assert_nothing_overlaps(reader.start())
    reader.do("undo")
    assert reader.start() == before


def test_a_crowd_that_does_not_fit_says_how_many_did():
    reader = SandboxReader({"width": 410, "height": 205})
    reader.do("crowd_r", 50)
    reader.do("add_crowd")
    assert reader.lesson.notice.text.startswith("There was room for 8 of the 100 balls")
    assert_nothing_overlaps(reader.start())


def test_a_scene_never_outgrows_its_file(monkeypatch):
    monkeypatch.setattr(Scene, "MAX_BALLS", 5)
    reader = SandboxReader(TWO_BALLS)
    for key in ("add_crowd", "add_ball", "next", "duplicate", "add_crowd"):
        reader.do(key)
    assert "at most 5 balls" in reader.lesson.notice.text
    assert len(reader.start()["balls"]) == 5


def test_undo_and_redo_pass_through_every_state():
    reader = SandboxReader(FURNISHED)
    states = [reader.start()]
    edits = [("add_ball",), ("mass", 5), ("duplicate",), ("gravity", 500), ("add_rect",)]
    for edit in [*edits, ("delete",), ("scene_title", "弹球"), ("scene", "cradle"), ("add_crowd",)]:
        reader.do(*edit)
        states.append(reader.start())
    for state in reversed(states[:-1]):
        reader.key("z", command=True)
        assert reader.start() == state
    for state in states[1:]:
        reader.key("z", command=True, shift=True)
        assert reader.start() == state
    assert not reader["sandbox.redo"].enabled


def test_a_held_key_or_a_slid_slider_undoes_as_one():
    reader = SandboxReader(TWO_BALLS)
    before = reader.start()
    reader.key("Enter")
    for _ in range(20):
        reader.key("ArrowRight")
    for step in range(20):
        reader.set("restitution", step / 20)
    reader.do("undo")
    assert (reader.start()["restitution"], reader.start()["balls"][0]["x"]) == (1, 200)
    reader.do("undo")
    assert reader.start() == before


def test_undo_is_bounded_by_the_size_of_the_scene(monkeypatch):
    monkeypatch.setattr(history, "MOST_THINGS", 5000)
    reader = SandboxReader(gas(500))
    for _ in range(30):
        reader.play(2)
        reader.key("b")
    past = reader.lesson.doc.history.past
    assert history.FEWEST_STEPS <= len(past) <= 10
    assert len(reader.lesson.doc.timeline.left) == 2


@pytest.mark.parametrize(
    ("width", "height"), [(1e5, 10), (10, 1e5), (1e-6, 2e-6), (3e40, 1e40), (1, 1), (640, 400)]
)
def test_a_scene_of_any_shape_shows_whole_and_can_be_built_on(width, height):
    r = min(width, height) / 10
    ball = {"x": width / 2, "y": height / 2, "r": r, "vx": r}
    reader = SandboxReader({"width": width, "height": height, "balls": [ball]})
    lesson = reader.lesson
    scale, left, top = reader.batches("balls")[0][2]["place"]
    assert 1 <= lesson.width / lesson.height <= 2.5
    assert (2 * left + width * scale, 2 * top + height * scale) == pytest.approx(
        (lesson.width, lesson.height)
    )
    assert min(left, top) == pytest.approx(0, abs=1e-9)
    reader.tap(lesson.width / 2, lesson.height / 2)
    assert reader["sandbox.r"].value == r
    reader.do("add_ball")
    reader.do("crowd_count", 5)
    reader.do("add_crowd")
    assert len(reader.start()["balls"]) == 7
    assert_nothing_overlaps(reader.start())
    reader.play(10)
    look_at_everything(reader)


def look_at_everything(reader):
    reader.draw()
    assert reader.status
    for widget in reader.widgets().values():
        if isinstance(widget, w.Figure):
            reader.figure(widget.key)


KEYS = [" ", "Enter", "Escape", "Home", "ArrowLeft", "Delete", *",.nb+-wd"]
POINTS = st.tuples(st.integers(-20, 820), st.integers(-20, 520)) | st.sampled_from(
    [(100, 250), (340, 250), (376, 250), (550, 130), (600, 160), (400, 250)]
)
ACTIONS = st.one_of(
    st.tuples(st.just("key"), st.sampled_from(KEYS)),
    st.tuples(st.sampled_from(["pointer_down", "pointer_move", "pointer_up"]), POINTS),
    st.tuples(st.just("frames"), st.integers(1, 8)),
    st.tuples(st.just("widget"), st.tuples(st.integers(0, 999), st.floats(0, 1))),
)
TOO_LONG = {"sandbox.csv", "sandbox.crowd_count", "sandbox.time", "sandbox.scene", "sandbox.remove"}


def use(widget, share):
    if isinstance(widget, w.Button) and widget.enabled:
        widget.press()
    elif isinstance(widget, w.Toggle):
        widget.set(not widget.value)
    elif isinstance(widget, (w.Number, w.Slider)) and not widget.key.startswith("sandbox.box"):
        with suppress(ValueError):  # a refusal
            widget.set(widget.low + share * (widget.high - widget.low))


@settings(max_examples=60)
@given(st.lists(ACTIONS, min_size=15, max_size=40), st.sampled_from(["en", "zh"]))
def test_whatever_is_done_survives_a_reload_and_can_be_undone(actions, lang):
    storage = {"sandbox.open": "1", "sandbox.scene.1": json.dumps(FURNISHED)}
    reader = SandboxReader(storage=storage, lang=lang, clock_step=2e-3)
    first = reader.start()
    for kind, what in actions:
        if kind == "key":
            reader.key(what)
        elif kind == "frames":
            reader.run(what)
        elif kind == "widget":
            widgets = [v for key, v in reader.widgets().items() if key not in TOO_LONG]
            use(widgets[what[0] % len(widgets)], what[1])
        else:
            getattr(reader.lesson, kind)(Pointer(*what, 8))
        reader.draw()
    look_at_everything(reader)
    reader.lesson.leave()
    reader.lesson.playing = False
    reader.finish()
    again = reader.reloaded()
    again.do("scene", reader["sandbox.scene"].value)
    assert again.start() == reader.start()
    while reader["sandbox.undo"].enabled:
        reader.do("undo")
    assert reader.start() == first
