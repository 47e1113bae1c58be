import math
import random

import pytest
from hypothesis import given
from pytest import approx  # noqa: PT013

from carom import Circle, Polygon, Rect, Segment, contact, overlaps
from tests.support import rational

BOX = Rect(0, 0, 40, 40)
HALF = math.sqrt(0.5)


@pytest.mark.parametrize(
    ("a", "b", "depth", "normal", "point"),
    [
        (Circle(50, 50, 20), BOX, 20 - math.sqrt(200), (HALF, HALF), (40, 40)),
        (Circle(38, 20, 5), BOX, 7, (1, 0), (40, 20)),
        (Circle(20, 40, 5), BOX, 5, (0, 1), (20, 40)),
        (Circle(20, 3, 0), BOX, 3, (0, -1), (20, 0)),
        (Circle(0, 0, 5), Circle(6, 0, 3), 2, (-1, 0), (4, 0)),
        (Circle(3, 0, 1), Circle(0, 0, 10), 8, (1, 0), (3, 0)),
        (Circle(5, 2, 3), Segment(0, 0, 10, 0), 1, (0, 1), (5, 0)),
        (Circle(13, 4, 6), Segment(0, 0, 10, 0), 1, (0.6, 0.8), (10, 0)),
        (Circle(0, 1, 1), Segment(-1e18, -1e18, 1e18, 1e18), 1 - HALF, (-HALF, HALF), (0.5, 0.5)),
        (Circle(20, 20, 5), Polygon([(0, 0), (40, 0), (0, 30)]), 1, (0.6, 0.8), (17.6, 16.8)),
        (Circle(4, 12, 1), Polygon([(0, 0), (40, 0), (0, 30)]), 5, (-1, 0), (0, 12)),
        (Polygon([(30, 9), (36, 9), (30, 15)]), Polygon(BOX.rotated(0)), 10, (1, 0), (33, 12)),
        (Rect(35, 10, 20, 20), BOX, 5, (1, 0), (37.5, 20)),
        (Rect(10, 2, 4, 4), BOX, 6, (0, -1), (12, 4)),
        (Segment(-10, 12, 12, -10), BOX, math.sqrt(2), (-HALF, -HALF), (1, 1)),
        (Segment(5, -1, 5, 9), Segment(0, 0, 10, 0), 1, (0, 1), (5, 0)),
    ],
)
def test_known_answers(a, b, depth, normal, point):
    found = contact(a, b)
    assert (found.depth, *found.normal, *found.point) == approx((depth, *normal, *point))


def test_touching_is_no_contact():
    assert contact(Circle(0, 0, 5), Circle(10, 0, 5)) is None


def test_same_centre_has_a_unit_normal():
    found = contact(Circle(0, 0, 10), Circle(0, 0, 10))
    assert (found.depth, math.hypot(*found.normal)) == (20, 1)


def check(a, b, scale=1.0):
    big_a, big_b = rational.scaled(a, scale), rational.scaled(b, scale)
    found, mirror = contact(big_a, big_b), contact(big_b, big_a)
    if not overlaps(big_a, big_b):
        assert found is mirror is None
        return
    (nx, ny), depth = found.normal, found.depth
    assert depth > 0
    assert depth / scale == approx(rational.depth(a, b), abs=1e-9)
    assert math.hypot(nx, ny) == approx(1, abs=1e-12)
    assert not overlaps(big_a.moved((nx * depth, ny * depth)), big_b)
    assert (mirror.depth / scale, mirror.point) == (approx(depth / scale, abs=1e-12), found.point)
    assert mirror.normal == (-nx, -ny) or a == b

    point = Circle(found.point[0] / scale, found.point[1] / scale, 0)
    for shape, other in ((a, b), (b, a)):
        # A circle deep in a flat-sided shape need not reach the side that the point is on.
        if not (
            isinstance(shape, Circle)
            and isinstance(other, Rect | Polygon)
            and depth / scale > shape.r
        ):
            assert rational.depth(point, shape) > -1e-9


@given(rational.float_shapes, rational.float_shapes)
def test_contact_is_the_shortest_push_that_parts_them(a, b):
    check(a, b)


@pytest.mark.parametrize(("step", "scale"), [(1, 1), (0.1, 1), (1, 2.0**-1000), (0.1, 2.0**990)])
def test_degenerate_shapes_at_any_scale(step, scale):
    rng = random.Random(3)
    draw = (lambda: rng.randint(-3, 3) * step), (lambda: rng.randint(0, 5) * step)
    for _ in range(400):
        check(rational.random_shape(rng, *draw), rational.random_shape(rng, *draw), scale)
