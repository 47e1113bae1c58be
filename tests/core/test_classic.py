import math
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import is_collision
from carom.core.classic import Ball, update_ball


def after(ticks, ball):
    for _ in range(ticks):
        update_ball(ball, 640, 400)
    return ball.x, ball.y, ball.vx, ball.vy


@pytest.mark.parametrize(
    ("ticks", "state"),
    [(56, (380, 380, 5, -5)), (104, (620, 140, -5, -5)), (1000, (300, 60, 5, 5))],
)
def test_the_original_ball(ticks, state):
    assert after(ticks, Ball(x=100, y=100, r=20, vx=5, vy=5)) == state


@given(st.integers(0, 2000))
def test_the_ball_follows_a_triangle_wave(ticks):
    def folded(span):
        return 20 + span - abs((80 + 5 * ticks) % (2 * span) - span)

    assert after(ticks, Ball())[:2] == (folded(600), folded(360))


def test_the_flaws_are_kept():
    in_wall = Ball(x=4, y=200, r=20, vx=5, vy=0)
    assert [after(1, in_wall)[0] for _ in range(4)] == [9, 4, 9, 4]
    fast = Ball(x=100, y=200, r=20, vx=90, vy=0)
    assert max(after(1, fast)[0] for _ in range(50)) == 550  # 70 short of the wall


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Ball(r=-1), ValueError, "r must not be negative"),
        (lambda: Ball(vx=math.nan), ValueError, "vx must be finite"),
        (lambda: Ball(x="1"), TypeError, "x must be a number"),
        (lambda: update_ball(Ball(), 0, 400), ValueError, "width must be positive"),
        (lambda: update_ball(Ball(), 640), TypeError, "update_ball.*height"),
        (lambda: is_collision(0, 0, -1, 0, 0, 1), ValueError, "ar must not be negative"),
        (lambda: is_collision(0, 0, 1, 0, math.inf, 1), ValueError, "by must be finite"),
        (lambda: is_collision(None, 0, 1, 0, 0, 1), TypeError, "ax must be a number"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_bad_frame_changes_nothing():
    ball = Ball()
    with pytest.raises(ValueError, match="height"):
        update_ball(ball, 640, math.nan)
    assert astuple(ball) == (100, 100, 20, 5, 5)


def test_the_original_circles():
    assert is_collision(100, 100, 50, 200, 200, 50) is False
    assert is_collision(0, 0, 5, 10, 0, 5) is False
    assert is_collision(ax=0, ay=0, ar=5, bx=9.999, by=0, br=5) is True


@given(*[st.integers(-60, 60), st.integers(-60, 60), st.integers(0, 60)] * 2)
def test_is_collision_agrees_with_whole_numbers(ax, ay, ar, bx, by, br):
    expected = (ax - bx) ** 2 + (ay - by) ** 2 < (ar + br) ** 2
    assert is_collision(ax, ay, ar, bx, by, br) == is_collision(bx, by, br, ax, ay, ar) == expected
