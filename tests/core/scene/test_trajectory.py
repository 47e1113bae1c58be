import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import World
from carom.core.scene.trajectory import Trajectory, run_until
from tests.support.scenes import facts


def one_ball(text=""):
    world = World(100, 50, title=text)
    world.add_ball(80, 25, 10, vx=20, mass=2, color=text)
    return world


def table(trajectory, delimiter=","):
    text = b"".join(trajectory).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def test_the_bytes_of_a_bounce():
    assert b"".join(Trajectory(one_ball("红"), 1.25, rate=1)).decode() == (
        "\ufefftime,ball,x,y,vx,vy,r,mass,color,title\r\n"
        "0,0,80,25,20,0,10,2,红,红\r\n"
        "1,0,80,25,-20,0,10,2,红,\r\n"
        "1.25,0,75,25,-20,0,10,2,红,\r\n"
    )


@pytest.mark.parametrize(
    ("seconds", "rate", "samples"), [(0, 60, 1), (1, 60, 61), (0.07, 100, 8), (0.001, 60, 2)]
)
def test_samples_start_at_zero_and_end_once_at_the_end(seconds, rate, samples):
    trajectory = Trajectory(one_ball(), seconds, rate)
    rows = table(trajectory)
    assert len(rows) == trajectory.row_count == 1 + samples
    assert (float(rows[1][0]), float(rows[-1][0]), trajectory.progress) == (0, seconds, 1)


@given(st.floats(1e-3, 1), st.floats(1, 10))
def test_a_run_in_pieces_ends_exactly_on_time(start, end):
    world = one_ball()
    world.advance(start)
    for _ in run_until(world, end):
        assert world.time <= end
    assert world.time == end


def test_a_running_world_is_left_alone_and_counted_from_zero():
    world = one_ball()
    world.advance(0.25)
    before = facts(world)
    assert table(Trajectory(world, 1))[1][:3] == ["0", "0", "85"]
    assert (facts(world), world.time) == (before, 0.25)


def test_a_crowd_comes_a_few_rows_at_a_time():
    world = World(5000, 50)
    for i in range(1000):
        world.add_ball(5 * i + 2, 25, 1)
    assert max(chunk.count(b"\n") for chunk in Trajectory(world, 0)) <= 250
    assert [row[1:3] for row in table(Trajectory(world, 0))[1:]] == [
        [str(i), str(5 * i + 2)] for i in range(1000)
    ]


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "＝A1", "007", "1/2", "1E5", "TRUE"]
)
def test_text_that_a_spreadsheet_would_evaluate_is_marked_as_text(text):
    assert table(Trajectory(one_ball(text), 0))[1][-2:] == ["'" + text] * 2


@pytest.mark.parametrize("text", ["#3b82f6", "rgb(1, 2, 3)", 'The "big" one', "2 balls", "a-b=c"])
def test_other_text_is_kept_as_it_is(text):
    assert table(Trajectory(one_ball(text), 0))[1][-2:] == [text] * 2


@given(st.text('=+-@;,"\t\r\n\0 a\ud800', max_size=8))
def test_no_text_starts_a_formula_or_breaks_a_row(text):
    assert [len(row) for row in table(Trajectory(one_ball(text), 0))] == [10, 10]
    for delimiter in ",;\t":
        for row in table(Trajectory(one_ball(text), 0), delimiter):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


@pytest.mark.parametrize(("seconds", "rate"), [(-1, 60), (1, 0), (float("nan"), 60), (1e308, 60)])
def test_bad_arguments_are_refused(seconds, rate):
    with pytest.raises(ValueError, match=r"seconds|rate"):
        Trajectory(one_ball(), seconds, rate)
