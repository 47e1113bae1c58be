"""Pockets and items that stop: one run in a world, a CSV and `carom simulate`."""

import csv
import io
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carom import Circle, Rect, Scene, load_scene
from carom.cli.main import main

POCKET = Scene.Item(Circle(90, 20, 5), pocket=True)
# Ball 0 touches the pocket at x = 84, after 1.4 s.
TABLE = Scene(100, 100, balls=[(70, 20, 1, 10), (10, 80, 1, 5, 0, 3)], obstacles=[POCKET])
PISTON = Scene.Item(Rect(-10, 0, 10, 100), (10, 0), stop=2)


def rows_of(scene, seconds, rate):
    text = b"".join(scene.trajectory(seconds, rate)).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def test_a_pocket_takes_a_ball_out_as_it_touches_and_a_snapshot_brings_it_back():
    world, seen = TABLE.world(), []
    sunk, other = world.balls
    start = world.snapshot()
    (hit,) = world.advance(3, on_hit=lambda hit: seen.append(hit.ball in world))
    assert (hit.time, hit.kind, hit.ball, seen) == (pytest.approx(1.4), "enter", sunk, [False])
    assert (world.balls, world.momentum) == ((other,), (15, 0))
    world.restore(start)
    for twin in world.copy(), pickle.loads(pickle.dumps(world)), world:
        assert twin.advance_to_collision().other.pocket
        assert len(twin.balls) == 1


def test_a_pocket_takes_thousands_at_one_instant():
    balls = [(1 + n % 60, 1 + n // 60, 0.1) for n in range(3000)]
    world = Scene(
        99, 99, balls=balls, obstacles=[POCKET._replace(shape=Rect(0, 0, 99, 99))]
    ).world()
    world.advance(1)
    assert world.balls == ()


def test_balls_keep_their_numbers_in_the_csv_and_in_a_recording():
    expected = [(0, 0, 70, 1), (0, 1, 10, 3), (1, 0, 80, 1), (1, 1, 15, 3), (2, 1, 20, 3)]
    assert [
        tuple(float(row[n]) for n in (0, 1, 2, 7)) for row in rows_of(TABLE, 2, 1)[1:]
    ] == expected
    columns = TABLE.world().record(2, 1)
    assert list(zip(*map(columns.get, ("time", "ball", "x", "mass")), strict=True)) == expected


def test_a_csv_in_metres_names_its_units():
    names = "time (s),ball,x (m),y (m),vx (m/s),vy (m/s),r (m),mass (kg),color,title"
    assert rows_of(TABLE.replace(unit="m"), 0, 1)[0] == names.split(",")


@pytest.mark.parametrize(("x", "vx"), [(20, 20), (21, 20), (22, 0)])
def test_an_item_pushes_only_until_it_stops(x, vx):
    world = Scene(1000, 100, balls=[(x, 50, 1)], obstacles=[PISTON]).world()
    for twin in world.copy(), pickle.loads(pickle.dumps(world)), world:
        twin.advance(5)
        assert (twin.balls[0].vx, twin.items[0].shape.right) == pytest.approx((vx, 20))


def test_simulate_keeps_the_question_and_counts_the_stop_down(tmp_path):
    scene = TABLE.replace(obstacles=[POCKET, PISTON], question="Which?", one_line=True)
    (start := tmp_path / "a.json").write_text(scene.to_json())
    assert main(["simulate", str(start), "--seconds", "1.5", "-o", str(tmp_path / "b.json")]) == 0
    end = Scene.of(load_scene(tmp_path / "b.json"))
    assert (end.question, end.one_line, len(end.balls)) == ("Which?", True, 1)
    assert end.obstacles[1] == PISTON._replace(shape=Rect(5, 0, 10, 100), stop=0.5)


@settings(max_examples=20)
@given(st.sampled_from([0, 30]), st.lists(st.floats(0, 4) | st.just(2.0)), st.integers(1, 300))
def test_the_run_is_the_same_however_it_is_cut_up(gravity, times, budget):
    balls = [(10 + 9 * n, 20 + n, 2, 40, 7 * n) for n in range(8)]
    pocket = POCKET._replace(shape=Rect(90, 30, 10, 70))
    scene = Scene(100, 100, (0, gravity), balls=balls, obstacles=[pocket, PISTON])
    whole, cut = scene.world(), scene.world()
    whole.advance_to(4)
    for time in [*sorted(times), 4]:
        while cut.time < time:
            cut.advance_to(time, budget)
        assert Scene.of(cut).obstacles[1] == PISTON.after(time)
    assert Scene.of(cut) == Scene.of(whole)
    assert len(whole.balls) < 8


def test_where_picks_balls_by_flags():
    assert list(TABLE.balls.where([0, 1.5])) == [TABLE.balls[1]]
    with pytest.raises(ValueError, match="flags must have 2 values, not 1"):
        TABLE.balls.where([True])
