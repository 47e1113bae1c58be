import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from carom import Circle, Rect, Segment, overlaps, sweep
from tests.support import rational

BOX, WALL = Rect(0, 0, 20, 20), Segment(50, -100, 50, 100)


@pytest.mark.parametrize(
    ("circle", "by", "shape", "fraction", "normal", "point"),
    [
        (Circle(-14, -3, 5), (20, 0), BOX, 0.5, (-0.8, -0.6), (0, 0)),
        (Circle(10, -15, 5), (0, 40), BOX, 0.25, (0, -1), (10, 0)),
        (Circle(0, 0, 5), (100, 0), WALL, 0.45, (-1, 0), (50, 0)),
        (Circle(0, 0, 5), (45, 0), WALL, 1, (-1, 0), (50, 0)),
        (Circle(0, 0, 5), (1e200, 0), WALL, 45e-200, (-1, 0), (50, 0)),
        (Circle(50, 115, 5), (0, -20), WALL, 0.5, (0, 1), (50, 100)),
        (Circle(0, 3, 2), (20, 0), Circle(14, 0, 3), 0.5, (-0.8, 0.6), (11.6, 1.8)),
        (Circle(-1e15, 0, 1), (2e15, 0), Circle(0, 0, 1), 0.5, (-1, 0), (-1, 0)),
        # Touching or overlapping, and heading in.
        (Circle(-3, -4, 5), (1, 1), BOX, 0, (-0.6, -0.8), (0, 0)),
        (Circle(10, -2, 5), (9, 1), BOX, 0, (0, -1), (10, 0)),
        # Rays.
        (Circle(-10, 5, 0), (40, 0), BOX, 0.25, (-1, 0), (0, 5)),
        (Circle(0, 5, 0), (1, 0), BOX, 0, (-1, 0), (0, 5)),
        (Circle(100, 0, 0), (-100, 10), WALL, 0.5, (1, 0), (50, 5)),
        (Circle(0, 0, 0), (100, 200), WALL, 0.5, (-1, 0), (50, 100)),
        (Circle(0, 3, 0), (20, 0), Circle(14, 0, 5), 0.5, (-0.8, 0.6), (10, 3)),
        (Circle(0, 0, 0), (10, 0), Rect(5, -1, 0, 2), 0.5, (-1, 0), (5, 0)),
    ],
)
def test_known_hits(circle, by, shape, fraction, normal, point):
    hit = sweep(circle, by, shape)
    assert hit.fraction == approx(fraction, rel=1e-12, abs=0)
    assert (*hit.normal, *hit.point) == approx((*normal, *point))
    assert hit.obstacle is shape


@pytest.mark.parametrize(
    ("circle", "by", "shape"),
    [
        (Circle(-3, -4, 5), (-1, -1), BOX),  # leaving a contact
        (Circle(10, -2, 5), (9, -1), BOX),  # leaving an overlap
        (Circle(10, -2, 5), (0, 0), BOX),
        (Circle(3, -2, 1), (1, 3), Segment(2, 3, 3, -2)),  # centred on it, any way leads out
        (Circle(-10, -5, 5), (50, 0), BOX),  # grazing a side
        (Circle(-11, 2, 5), (16, -12), BOX),  # grazing a corner
        (Circle(-14, 6, 5), (20, -20), BOX),  # through where a square corner would be
        (Circle(0, 0, 5), (44.999, 0), WALL),
        (Circle(-10, 0, 0), (50, 0), BOX),  # a ray along a side
        (Circle(-10, 10, 0), (20, -20), BOX),  # a ray brushing a corner
        (Circle(50, -200, 0), (0, 400), WALL),  # a ray along a segment
        (Circle(50, 0, 0), (1, 0), WALL),  # a ray that starts on a segment
    ],
)
def test_known_misses(circle, by, shape):
    assert sweep(circle, by, shape) is None


def check(circle, by, shape, scale=1.0):
    hit = sweep(
        rational.scaled(circle, scale),
        (by[0] * scale, by[1] * scale),
        rational.scaled(shape, scale),
    )
    start = rational.depth(circle, shape)
    if hit is None:
        assert rational.depth(circle, shape, sweep=by) < max(start, 0) + 1e-9
        return
    assert 0 <= hit.fraction <= 1
    assert math.hypot(*hit.normal) == approx(1)
    assert hit.normal[0] * by[0] + hit.normal[1] * by[1] <= 0
    if overlaps(circle, shape):
        assert hit.fraction == 0
        return
    so_far = by[0] * hit.fraction, by[1] * hit.fraction
    there = circle.moved(so_far)
    point = Circle(hit.point[0] / scale, hit.point[1] / scale, 0)
    assert rational.depth(circle, shape, sweep=so_far) == approx(0, abs=1e-9)
    assert rational.depth(point, shape) == approx(0, abs=1e-9)
    centre = point.moved((hit.normal[0] * circle.r, hit.normal[1] * circle.r))
    assert (centre.x, centre.y) == approx((there.x, there.y), abs=1e-9)


PLACE = st.floats(-50, 50)


@given(st.builds(Circle, PLACE, PLACE, st.floats(0, 20)), PLACE, PLACE, rational.float_shapes)
def test_the_hit_is_the_first_touch(circle, dx, dy, shape):
    check(circle, (dx, dy), shape)


@pytest.mark.parametrize(("step", "scale"), [(1, 1), (0.1, 1), (1, 2.0**-900), (0.1, 2.0**900)])
def test_ties_and_degenerate_shapes_at_any_scale(step, scale):
    rng = random.Random(4)
    place, size = (lambda: rng.randint(-5, 5) * step), (lambda: rng.randint(0, 3) * step)
    for _ in range(400):
        circle, by = Circle(place(), place(), size()), (2 * place(), 2 * place())
        check(circle, by, rational.random_shape(rng, place, size), scale)


@pytest.mark.parametrize("r", [0, 1e-30, 1e-15, 1e-9])
def test_nothing_leaks_through_the_joints_of_a_fence(r):
    rng = random.Random(5)
    posts = [(9.3 * math.cos(k * math.tau / 7), 9.3 * math.sin(k * math.tau / 7)) for k in range(7)]
    fence = [Segment(*posts[k - 1], *posts[k]) for k in range(7)]
    for _ in range(300):
        ray, (x, y) = Circle(rng.uniform(-4, 4), rng.uniform(-4, 4), r), rng.choice(posts)
        assert any(sweep(ray, (2 * (x - ray.x), 2 * (y - ray.y)), rail) for rail in fence)
