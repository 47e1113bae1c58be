import array
import math
import pickle
import random
from fractions import Fraction
from itertools import pairwise

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import Circle, Mask, Rect, Segment
from tests.support import rational


def full(width, height):
    return Mask.from_alpha(width, height, b"\xff" * (width * height))


def random_mask(rng):
    """A mask and its pixels. Some are too wide or tall to be packed into one integer."""
    width, height = rng.choice(
        [(rng.randint(0, 40), rng.randint(0, 12))] * 4 + [(16, 3), (32, 3), (300, 2), (2, 300)]
    )
    density = rng.choice([0.05, 0.5, 1])
    alpha = [255 * (rng.random() < density) for _ in range(width * height)]
    pixels = {(i % width, i // width) for i, value in enumerate(alpha) if value}
    return Mask.from_alpha(width, height, alpha), pixels


def test_negative_offset():
    assert full(4, 4).overlap_area(full(2, 2), (-1, -1)) == 1


@pytest.mark.parametrize(
    ("dx", "area"),
    [(0.49999999999999994, 4), (0.5, 3), (1.4, 3), (-0.4, 4), (-0.5, 3), (-2.5, 1), (3.5, 0)],
)
def test_fractional_offsets_round_to_the_nearest_pixel(dx, area):
    assert full(4, 1).overlap_area(full(4, 1), (dx, 0)) == area
    assert full(1, 4).overlap_area(full(1, 4), pygame.Vector2(0, -dx)) == area


def test_far_offsets_cost_nothing():
    for offset in [(1e300, 0), (0, -1e300), (10**400, 0)]:
        assert not full(2, 2).overlaps(full(2, 2), offset)
        assert full(2, 2).overlap_mask(full(2, 2), offset).area == 0


def test_overlap_agrees_with_sets_of_pixels():
    rng = random.Random(6)
    for _ in range(300):
        (a, in_a), (b, in_b) = random_mask(rng), random_mask(rng)
        for _ in range(6):
            dx, dy = rng.randint(-b.width - 1, a.width + 1), rng.randint(-b.height, a.height)
            shared = in_a & {(x + dx, y + dy) for x, y in in_b}
            assert a.overlaps(b, (dx, dy)) is b.overlaps(a, (-dx, -dy)) is bool(shared)
            assert a.overlap_area(b, (dx, dy)) == len(shared)
            both = a.overlap_mask(b, (dx, dy))
            assert (both.width, both.height, set(both.pixels())) == (a.width, a.height, shared)


def test_reading_pixels():
    rng = random.Random(7)
    for _ in range(40):
        mask, pixels = random_mask(rng)
        assert mask.area == len(pixels)
        assert list(mask.pixels()) == sorted(pixels, key=lambda pixel: pixel[::-1])
        around = [(x, y) for x in range(-1, mask.width + 1) for y in range(-1, mask.height + 1)]
        assert {(x, y) for x, y in around if mask[x + 0.9, y]} == pixels


def test_text_runs_and_value_behaviour():
    mask = Mask.from_text(["XX o", "", ".###."])
    assert list(mask.runs()) == [(0, 0, 2), (3, 0, 1), (1, 2, 3)]
    assert str(mask) == "##.#.\n.....\n.###."
    assert repr(mask) == "<Mask 5x3, 6 solid>"
    assert {mask, pickle.loads(pickle.dumps(mask))} == {Mask(5, 3, [0b1011, 0, 0b1110])}
    with pytest.raises(AttributeError):
        mask.width = 9


@pytest.mark.parametrize("kind", [bytes, bytearray, list, iter, lambda v: array.array("i", v)])
def test_solid_means_above_the_threshold(kind):
    alpha = [0, 1, 127, 128, 255]
    assert str(Mask.from_alpha(5, 1, kind(alpha))) == "...##"
    assert str(Mask.from_alpha(5, 1, kind(alpha), threshold=0)) == ".####"
    assert str(Mask.from_alpha(5, 1, kind(alpha), threshold=255)) == "....."


@pytest.mark.parametrize("colour_key", [False, True])
def test_a_pygame_surface_gives_the_same_mask_as_in_pygame(colour_key):
    surface = pygame.Surface((37, 21), 0 if colour_key else pygame.SRCALPHA)
    surface.set_colorkey("black" if colour_key else None)
    pygame.draw.polygon(surface, "red", [(0, 0), (36, 9), (5, 20)])
    mask = Mask.from_alpha(*surface.get_size(), pygame.image.tobytes(surface, "RGBA")[3::4])
    theirs = pygame.mask.from_surface(surface)
    assert 0 < mask.area == theirs.count() < 37 * 21
    assert all(theirs.get_at(pixel) for pixel in mask.pixels())


def holds(shape, column, row):
    x, y = Fraction(2 * column + 1, 2), Fraction(2 * row + 1, 2)
    if isinstance(shape, Circle):
        return (x - Fraction(shape.x)) ** 2 + (y - Fraction(shape.y)) ** 2 < Fraction(shape.r) ** 2
    return shape.x <= x < shape.right and shape.y <= y < shape.bottom


def pixels_along(segment):
    """Looks at each place where it meets a grid line, and between each two."""
    (x1, y1), (x2, y2) = rational.core(segment)[0]
    shares = {Fraction(0), Fraction(1)}
    for start, stop in ((x1, x2), (y1, y2)):
        if start != stop:
            shares |= {(line - start) / (stop - start) for line in range(-9, 10)}
    shares = sorted(share for share in shares if 0 <= share <= 1)
    shares += [(a + b) / 2 for a, b in pairwise(shares)]
    return {(math.floor(x1 + t * (x2 - x1)), math.floor(y1 + t * (y2 - y1))) for t in shares}


QUARTERS = st.integers(-16, 16).map(lambda n: n / 4)
SHAPES = rational.shapes_from(QUARTERS | st.floats(-4, 4), QUARTERS.map(abs) | st.floats(0, 4))


@pytest.mark.parametrize("kind", [Circle, Rect, Segment])
@given(st.data())
def test_from_shape_agrees_with_testing_each_pixel(kind, data):
    shape = data.draw(SHAPES[kind])
    points, radius = rational.core(shape)
    left, top = (math.floor(float(min(values) - radius)) for values in zip(*points, strict=True))
    grid = [(x, y) for x in range(-9, 10) for y in range(-9, 10)]
    expected = pixels_along(shape) if kind is Segment else {p for p in grid if holds(shape, *p)}
    assert {(x + left, y + top) for x, y in Mask.from_shape(shape).pixels()} == expected


@pytest.mark.parametrize(
    ("shape", "size"),
    [
        (Circle(0, 0, 10), (20, 20)),
        (Circle(0.5, 0, 10), (21, 20)),
        (Circle(1.1, 1.1, 0.1), (1, 1)),
        (Circle(1.7, 1.7, 0.7), (2, 2)),
        (Circle(1.2, 1.2, 0.2), (1, 1)),
        (Circle(1e300, 0, 2), (0, 4)),
        (Rect(-3, 7, 4, 2), (4, 2)),
        (Rect(0, 0, 0, 0), (0, 0)),
        (Segment(0, 0, 3, 0), (4, 1)),
    ],
)
def test_from_shape_just_covers_the_shape(shape, size):
    mask = Mask.from_shape(shape)
    assert (mask.width, mask.height) == size
