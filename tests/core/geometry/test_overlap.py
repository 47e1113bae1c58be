import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import Circle, Rect, Segment, is_collision, overlaps
from tests.support import rational

BOX, LINE = Rect(0, 0, 10, 10), Segment(0, 0, 10, 10)
FINITE = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (Circle(0, 0, 5), Circle(10, 0, 5), False),
        (Circle(0, 0, 5), Circle(math.nextafter(10, 0), 0, 5), True),
        (Circle(-3, -4, 5), BOX, False),
        (Circle(-4, -4, 5), BOX, False),
        (Circle(5, 5, 1), BOX, True),
        (Rect(10, 0, 5, 5), BOX, False),
        (Rect(2, 2, 1, 1), BOX, True),
        # Points.
        (Circle(1, 1, 0), Circle(0, 0, 5), True),
        (Circle(1, 1, 0), Circle(1, 1, 0), False),
        (Circle(5, 5, 0), BOX, True),
        (Circle(0, 5, 0), BOX, False),
        (Circle(5, 5, 0), LINE, False),
        (Rect(5, 5, 0, 0), BOX, True),
        (Segment(5, 5, 5, 5), BOX, True),
        (Segment(5, 5, 5, 5), Circle(5, 5, 1), True),
        # Lines.
        (Segment(0, 10, 10, 0), LINE, True),
        (Segment(0, 10, 5, 5), LINE, False),
        (Segment(10, 10, 20, 0), LINE, False),
        (Segment(2, 2, 20, 20), LINE, False),
        (LINE, LINE, False),
        (Segment(-5, 0, 15, 0), BOX, False),
        (Segment(-5, 5, 5, -5), BOX, False),
        (Segment(2, 2, 3, 4), BOX, True),
        (Rect(0, 5, 10, 0), Rect(5, 0, 0, 10), True),
        # Sizes that overflow or vanish when squared.
        (Circle(0, 1, 1.5), Segment(-1.7e308, 0, 1.7e308, 0), True),
        (Circle(0, 1, 0.7), Segment(-1e300, -1e300, 1e300, 1e300), False),
        (Circle(0, 1, 0.71), Segment(-1e300, -1e300, 1e300, 1e300), True),
        (Segment(-5e-324, 0, 5e-324, 0), Segment(0, -5e-324, 0, 5e-324), True),
    ],
)
def test_known_answers(a, b, expected):
    assert overlaps(a, b) is expected
    assert overlaps(b, a) is expected


@given(st.tuples(*[FINITE, FINITE, FINITE.map(abs)] * 2))
def test_circles_agree_with_is_collision(numbers):
    assert overlaps(Circle(*numbers[:3]), Circle(*numbers[3:])) == is_collision(*numbers)


def test_circles_that_touch_but_for_rounding_agree_with_is_collision():
    rng = random.Random(1)
    for _ in range(2000):
        ar, br, angle = rng.random(), rng.random(), rng.uniform(0, 7)
        bx, by = (ar + br) * math.cos(angle), (ar + br) * math.sin(angle)
        assert overlaps(Circle(0, 0, ar), Circle(bx, by, br)) == is_collision(0, 0, ar, bx, by, br)


def check_exactly(a, b):
    assert overlaps(a, b) == overlaps(b, a)
    if not (isinstance(a, Circle) and isinstance(b, Circle)):
        assert overlaps(a, b) == rational.overlap(a, b), (a, b)


@pytest.mark.parametrize("step", [1, 0.1, 5e-324, 1e-160, 1e160, 1.5e307])
def test_ties_and_near_ties_are_exact_at_any_scale(step):
    rng = random.Random(2)
    draw = (lambda: rng.randint(-4, 4) * step), (lambda: rng.randint(0, 5) * step)
    for _ in range(800 if 0.1 <= step <= 1 else 200):
        check_exactly(rational.random_shape(rng, *draw), rational.random_shape(rng, *draw))


WILD = rational.any_shape(st.floats(-8e307, 8e307), st.floats(0, 8e307))


@given(WILD | rational.float_shapes, WILD | rational.float_shapes)
def test_any_floats_are_exact(a, b):
    check_exactly(a, b)
