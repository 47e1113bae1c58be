import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from carom import Circle, Mask, Rect, Segment, bounding_circle, bounding_rect, overlaps
from tests.support import rational

SPRITE = Mask.from_text(["......", ".#..#.", "......", "..#...", "......"])


@pytest.mark.parametrize(
    ("thing", "rect", "enclosing", "by_width"),
    [
        (Circle(1, 2, 3), Rect(-2, -1, 6, 6), (1, 2, 3), (1, 2, 3)),
        (Rect(0, 0, 6, 8), Rect(0, 0, 6, 8), (3, 4, 5), (3, 4, 3)),
        (Segment(6, 0, 0, 8), Rect(0, 0, 6, 8), (3, 4, 5), (3, 4, 3)),
        ([(7, 7)], Rect(7, 7, 0, 0), (7, 7, 0), (7, 7, 0)),
        ({(-5, 0), (5, 0), (0, 1)}, Rect(-5, 0, 10, 1), (0, 0, 5), (0, 0.5, 5)),
        ([(-4, -3), (4, -3), (0, 5)], Rect(-4, -3, 8, 8), (0, 0, 5), (0, 1, 4)),
        (SPRITE, Rect(1, 1, 4, 3), (3, 2, math.sqrt(5)), (3, 2.5, 2)),
    ],
)
def test_known_answers(thing, rect, enclosing, by_width):
    assert bounding_rect(thing) == rect
    found = bounding_circle(thing)
    assert (found.x, found.y, found.r) == approx(enclosing)
    assert bounding_circle(thing, fit="width") == Circle(*by_width)


def test_the_width_circle_misses_corners():
    square, near_corner = Rect(0, 0, 10, 10), Circle(0.5, 0.5, 0)
    assert not overlaps(bounding_circle(square, fit="width"), near_corner)
    assert overlaps(bounding_circle(square), near_corner)


def lists_of(number):
    return st.lists(st.tuples(number, number), min_size=1, max_size=7)


@given(lists_of(st.integers(-3, 3)) | lists_of(st.floats(-100, 100)))
def test_bounds_hold_every_point_and_are_the_smallest(points):
    circle, rect = bounding_circle(iter(points)), bounding_rect(iter(points))
    assert circle.r == approx(math.sqrt(rational.smallest_squared_radius(points)), abs=1e-12)
    for x, y in points:
        assert math.hypot(x - circle.x, y - circle.y) <= circle.r
        assert rect.x <= x <= rect.right
        assert rect.y <= y <= rect.bottom
    xs, ys = zip(*points, strict=True)
    assert (rect.right, rect.bottom) == approx((max(xs), max(ys)), abs=1e-12)


def test_a_mask_is_bounded_by_the_corners_of_its_pixels():
    rng = random.Random(8)
    for _ in range(50):
        mask = Mask(9, 6, [rng.getrandbits(9) & rng.getrandbits(9) for _ in range(6)])
        corners = [(x + i, y + j) for x, y in mask.pixels() for i in (0, 1) for j in (0, 1)]
        assert bounding_rect(mask) == bounding_rect(corners)
        assert bounding_circle(mask) == bounding_circle(corners)


@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
def test_thousands_of_points_in_order_round_a_circle(scale):
    points = [(scale * math.cos(k / 500), scale * math.sin(k / 500)) for k in range(4000)]
    circle = bounding_circle(points)
    assert (circle.x / scale, circle.y / scale, circle.r / scale) == approx((0, 0, 1))


def test_sorted_points_in_a_line_leave_the_global_random_state_alone():
    state = random.getstate()
    assert bounding_circle([(3 * k, 4 * k) for k in range(20001)]) == Circle(30000, 40000, 50000)
    assert random.getstate() == state
