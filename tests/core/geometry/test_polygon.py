import math
import random
from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from pytest import approx  # noqa: PT013

from carom import (
    Circle,
    Mask,
    Polygon,
    Rect,
    Segment,
    bounding_circle,
    bounding_rect,
    contact,
    move,
    overlapping_pairs,
    overlaps,
    sweep,
)
from tests.support import rational

A, B, C = (0, 0), (40, 0), (0, 30)
ELL = [(0, 0), (10, 0), (10, 20), (30, 20), (30, 30), (0, 30)]


def answers(triangle):
    probes = [Circle(20, 20, 5), Circle(10, 10, 1), Rect(5, 5, 9, 9), Segment(-9, 9, 50, 9)]
    return [
        [contact(probe, triangle) for probe in probes],
        [sweep(probe.moved((60, 0)), (-90, 1), triangle).fraction for probe in probes],
        move(triangle, (50, 50), [Rect(-99, 40, 999, 9)]).path,
        (triangle.center, bounding_rect(triangle), bounding_circle(triangle)),
        Mask.from_shape(triangle),
        overlapping_pairs([triangle, *probes]),
    ]


@pytest.mark.parametrize(
    "points", [[C, B, A], [B, C, A], [A, B, C, A], [A, B, (20, 15), C], [(20, 0), B, B, C, A]]
)
def test_the_winding_does_not_matter(points):
    assert answers(Polygon(points)) == answers(Polygon([A, B, C]))
    assert list(Polygon(points)) == list(Polygon(points).points) == points


def test_what_is_known_of_a_right_triangle():
    triangle = Polygon([A, B, C])
    assert triangle.center == approx((40 / 3, 10))
    assert bounding_rect(triangle) == Rect(0, 0, 40, 30)
    assert bounding_circle(triangle) == Circle(20, 15, 25)
    assert str(Mask.from_shape(Polygon([(0, 0), (4, 0), (0, 4)]))).split() == [
        "###.",
        "##..",
        "#...",
        "....",
    ]


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (ELL, r"convex outline.*dent at points\[2\].*Polygon\.pieces"),
        ([A, B, (20, 15 - 1e-9), C], r"dent at points\[2\]"),
        ([(0, 0), (9, 9), (9, 0), (0, 9)], r"crosses.*points\[0\] and points\[2\]"),
        ([(math.cos(k * 0.8 * math.pi), math.sin(k * 0.8 * math.pi)) for k in range(5)], "crosses"),
        ([A, B, C, A, B, C], "crosses or touches"),
        ([A, B, (20, 0)], "enclose an area"),
        ([A, A, A], "enclose an area"),
        ([], "enclose an area"),
    ],
)
def test_an_outline_that_is_not_convex_is_refused(points, message):
    with pytest.raises(ValueError, match=message):
        Polygon(points)
    if "dent" not in message:
        with pytest.raises(ValueError, match=message):
            Polygon.pieces(points)


def area(points):
    ring = [(Fraction(x), Fraction(y)) for x, y in points]
    return abs(sum(rational.turn((0, 0), a, b) for a, b in pairwise([*ring, ring[0]]))) / 2


def winds_round(points, x, y):
    sides = pairwise([*points, points[0]])
    return (
        sum(
            x < ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in sides
            if (ay > y) != (by > y)
        )
        % 2
    )


def check_pieces(rng, points):
    pieces = Polygon.pieces(points)
    assert all(Polygon(piece.points) == piece for piece in pieces)
    assert sum(area(piece) for piece in pieces) == area(points)
    assert not any(overlaps(a, b) for a, b in combinations(pieces, 2))
    left, top, width, height = bounding_rect(points)
    for _ in range(10):
        x, y = left + rng.random() * width, top + rng.random() * height
        assert sum(overlaps(Circle(x, y, 0), piece) for piece in pieces) == winds_round(
            points, x, y
        )
    return pieces


def test_an_ell_is_two_pieces_and_a_convex_outline_one():
    rng = random.Random(0)
    assert [len(check_pieces(rng, points)) for points in (ELL, ELL[::-1], [A, B, C, A])] == [
        2,
        2,
        1,
    ]


def test_pieces_fill_stars_and_skylines_exactly():
    rng = random.Random(1)
    for _ in range(40):
        count = rng.randint(5, 25)
        turns = [(k * math.tau / count, rng.uniform(1, 9)) for k in range(count)]
        check_pieces(rng, [(r * math.cos(turn), r * math.sin(turn)) for turn, r in turns])
        heights = [rng.randint(1, 4) for _ in range(count)]
        roofs = [(x + side, y) for x, y in enumerate(heights) for side in (0, 1)]
        check_pieces(rng, [(0, 0), *roofs, (count, 0)][:: rng.choice([1, -1])])


def test_any_outline_on_a_grid_is_cut_rightly_or_refused():
    rng, cut = random.Random(2), 0
    for _ in range(2500):
        points = [(rng.randint(0, 4), rng.randint(0, 4)) for _ in range(rng.randint(4, 8))]
        try:
            Polygon.pieces(points)
        except ValueError as error:
            assert str(error).startswith("points must")  # noqa: PT017
        else:
            cut += len(check_pieces(rng, points)) > 1
    assert cut > 100


def test_a_mask_holds_the_pixels_whose_centres_are_inside():
    rng = random.Random(3)
    for _ in range(30):
        shape = rational.polygon_round([(rng.uniform(-9, 9), rng.uniform(-9, 9)) for _ in range(5)])
        left, top = map(math.floor, tuple(bounding_rect(shape))[:2])
        pixels = [(x, y) for y in range(20) for x in range(20)]
        inside = [
            (x, y) for x, y in pixels if winds_round(shape.points, left + x + 0.5, top + y + 0.5)
        ]
        assert list(Mask.from_shape(shape).pixels()) == inside


def test_turning_is_clockwise_on_the_screen():
    assert Segment(0, 0, 4, 0).rotated(math.pi / 2) == Segment(2, -2, 2, 2)
    assert Circle(5, 0, 1).rotated(math.pi / 2, about=(0, 0)) == Circle(0, 5, 1)
    assert Circle(5, 0, 1).rotated(1) == Circle(5, 0, 1)
    assert Rect(0, 0, 4, 2).rotated(math.pi, (0, 0)).points == ((0, 0), (-4, 0), (-4, -2), (0, -2))


def test_ten_thousand_small_turns_keep_a_polygon_whole():
    start = turned = Polygon([A, (20, 0), B, (20, 15), C])
    for _ in range(10_000):
        turned = turned.rotated(math.tau / 10_000)
    assert list(turned) == [approx(point, abs=1e-9) for point in start]


def test_sides_that_are_all_but_in_line_hide_nothing():
    """Points in mid-edge become corners by rounding, and then either side may seem in front."""
    rng = random.Random(4)
    for _ in range(300):
        angle, r, x = rng.uniform(0, math.tau), rng.choice([1e-3, 1]), rng.uniform(1, 99)
        slab = Polygon([*[(k * 12.5, 0) for k in range(9)], (100, 9), (0, 9)]).rotated(
            angle, (0, 0)
        )
        down = Circle(0, 20, 0).rotated(angle, (0, 0)).center
        assert sweep(Circle(x, -10 - r, r).rotated(angle, (0, 0)), down, slab).fraction == approx(
            0.5
        )
        assert contact(Circle(x, -r / 2, r).rotated(angle, (0, 0)), slab).depth == approx(r / 2)
