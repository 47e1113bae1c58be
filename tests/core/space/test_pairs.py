import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import Circle, Rect, Segment, overlapping_pairs, overlaps
from carom.core.space import pairs as broadphase
from tests.support import rational


def all_pairs(shapes):
    return [(i, j) for (i, a), (j, b) in combinations(enumerate(shapes), 2) if overlaps(a, b)]


def gas(rng, count):
    side = 22.4 * count**0.5
    return [Circle(rng.uniform(-side, 0), rng.uniform(-side, 0), 4) for _ in range(count)]


def mixed(rng, count):
    side, shapes = 30 * count**0.5, []
    for _ in range(count):
        x, y, size = rng.uniform(-side, 0), rng.uniform(0, side), 3 * rng.paretovariate(2.2)
        kinds = Circle(x, y, size), Rect(x, y, size, 6), Segment(x, y, x - 9, y + size)
        shapes.append(rng.choice(kinds))
    return shapes


def outliers(rng, count):
    far = [Circle(s * 10.0**e, -s * 10.0**e, 1) for e in (6, 18, 308) for s in (1, 1, -1)]
    return [*gas(rng, count - len(far)), *far]


def giants(rng, count):
    return [*outliers(rng, count - 2), Circle(0, 0, 1e7), Circle(-1e308, 0, 1.7e308)]


def touching_row(rng, count):
    return [Circle(i * 0.2, 0.3, 0.1) for i in range(count)]


def touching_column(rng, count):
    return [Rect(0.3, i * 0.1, 0.1, 0.1) for i in range(count)]


def posts_beside_shelves(rng, count):
    posts = [Segment(-i, 0, -i, count) for i in range(count // 2)]
    return posts + [Rect(-2, 2 * i, count, 1) for i in range(count // 2)]


LAYOUTS = [gas, mixed, outliers, giants, touching_row, touching_column, posts_beside_shelves]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_same_as_all_pairs(layout):
    rng = random.Random(9)
    shapes = layout(rng, 500)
    rng.shuffle(shapes)
    expected = all_pairs(shapes)
    assert expected
    assert overlapping_pairs(shapes) == expected


def test_a_heap_and_no_shapes():
    assert overlapping_pairs([Circle(0, 0, 1)] * 200) == list(combinations(range(200), 2))
    assert overlapping_pairs([]) == overlapping_pairs(iter([Circle(0, 0, 1)])) == []


@given(st.lists(rational.grid_shapes | rational.tenth_shapes | rational.float_shapes, max_size=25))
def test_ties_at_the_edges_of_tiny_bands(shapes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(broadphase, "_SMALLEST_BAND", 0)
        patch.setattr(broadphase, "_CROWDED", 0)
        assert overlapping_pairs(shapes) == all_pairs(shapes)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_boxes_compared_stay_in_step_with_the_shapes(layout, monkeypatch):
    uncrowded, swept = broadphase._uncrowded, {}

    def counting(*arguments):
        for band, axis in uncrowded(*arguments):
            swept[id(band)] = band
            yield band, axis

    monkeypatch.setattr(broadphase, "_uncrowded", counting)
    overlapping_pairs(layout(random.Random(10), 8000))
    assert 0 < sum(map(broadphase._comparisons, swept.values())) < 30 * 8000
