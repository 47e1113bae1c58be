import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import Scene


def one_ball(text=""):
    return Scene(100, 50, title=text, balls=[(80, 25, 10, 20, 0, 2, text)])


def table(trajectory, delimiter=","):
    text = b"".join(trajectory).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def test_the_bytes_of_a_bounce():
    assert b"".join(one_ball("红").trajectory(1.25, rate=1)).decode() == (
        "\ufefftime,ball,x,y,vx,vy,r,mass,color,title\r\n"
        "0,0,80,25,20,0,10,2,红,红\r\n"
        "1,0,80,25,-20,0,10,2,红,\r\n"
        "1.25,0,75,25,-20,0,10,2,红,\r\n"
    )


@pytest.mark.parametrize(
    ("seconds", "rate", "samples"), [(0, 60, 1), (1, 60, 61), (0.07, 100, 8), (0.001, 60, 2)]
)
def test_samples_start_at_zero_and_end_once_at_the_end(seconds, rate, samples):
    trajectory = one_ball().trajectory(seconds, rate)
    rows = table(trajectory)
    assert len(rows) == trajectory.row_count == 1 + samples
    assert (float(rows[1][0]), float(rows[-1][0]), trajectory.progress) == (0, seconds, 1)


def test_a_crowd_comes_a_few_rows_at_a_time():
    scene = Scene(5000, 50, balls=[(5 * i + 2, 25, 1) for i in range(1000)])
    assert max(chunk.count(b"\n") for chunk in scene.trajectory(0)) <= 250
    assert [row[1:3] for row in table(scene.trajectory(0))[1:]] == [
        [str(i), str(5 * i + 2)] for i in range(1000)
    ]


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "＝A1", "007", "1/2", "1E5", "TRUE"]
)
def test_text_that_a_spreadsheet_would_evaluate_is_marked_as_text(text):
    assert table(one_ball(text).trajectory(0))[1][-2:] == ["'" + text] * 2


@pytest.mark.parametrize("text", ["#3b82f6", "rgb(1, 2, 3)", 'The "big" one', "2 balls", "a-b=c"])
def test_other_text_is_kept_as_it_is(text):
    assert table(one_ball(text).trajectory(0))[1][-2:] == [text] * 2


@given(st.text('=+-@;,"\t\r\n\0 a\ud800', max_size=8))
def test_no_text_starts_a_formula_or_breaks_a_row(text):
    assert [len(row) for row in table(one_ball(text).trajectory(0))] == [10, 10]
    for delimiter in ",;\t":
        for row in table(one_ball(text).trajectory(0), delimiter):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


@pytest.mark.parametrize(("seconds", "rate"), [(-1, 60), (1, 0), (float("nan"), 60), (1e308, 60)])
def test_bad_arguments_are_refused(seconds, rate):
    with pytest.raises(ValueError, match=r"seconds|rate"):
        one_ball().trajectory(seconds, rate)
