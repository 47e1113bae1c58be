import random

import pytest
from pytest import approx  # noqa: PT013

from carom import Circle, Rect, Segment, World, overlaps, sweep
from carom.core.geometry.convex import convex_of, outline_of
from tests.support import rational


@pytest.mark.parametrize("measured", [convex_of, outline_of])
def test_separation_is_the_distance_from_the_outline(measured):
    rng = random.Random(6)
    place, size = (lambda: rng.uniform(-9, 9)), (lambda: rng.uniform(0, 9))
    for _ in range(300):
        shape, point = rational.random_shape(rng, place, size), Circle(place(), place(), 0)
        distance, nx, ny = measured(shape).separation(point.x, point.y)
        assert distance == approx(-rational.depth(point, shape), abs=1e-9)
        on_outline = point.moved((-nx * distance, -ny * distance))
        assert rational.depth(on_outline, shape) == approx(0, abs=1e-9)


def test_sweep_and_world_agree():
    rng = random.Random(7)
    place, size = (lambda: rng.uniform(480, 520)), (lambda: rng.uniform(0, 9))
    hits = 0
    for _ in range(400):
        shape = rational.random_shape(rng, place, size)
        ball = Circle(place(), place(), size() + 0.01)
        by = place() - ball.x, place() - ball.y
        if overlaps(ball, shape):
            continue
        world = World(1000, 1000)
        world.add_obstacle(shape)
        world.add_ball(ball.x, ball.y, ball.r, *by)
        found, hit = world.advance(1), sweep(ball, by, shape)
        assert bool(found) == bool(hit)
        if hit:
            hits += 1
            assert (found[0].time, *found[0].normal) == approx((hit.fraction, *hit.normal))
    assert hits > 50


def test_a_point_on_a_segments_line_sees_it_edge_on():
    line = convex_of(Segment(10, 20, 40, 60))
    assert line.edge_on(7, 16, 0.375, 0.5)
    assert not line.edge_on(7, 16, 0.375, 0.51)
    assert not line.edge_on(7, 17, 3, 4)
    assert not convex_of(Rect(0, 0, 9, 9)).edge_on(-5, 0, 1, 0)
