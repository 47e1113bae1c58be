"""Falling, bouncing, resting and waking."""

import math
import random

import pytest
from pytest import approx  # noqa: PT013

from carom import Circle, Rect, Segment, World
from tests.support.crowds import build, gas, pile
from tests.support.world_reference import worst_overlap
from tests.support.worlds import finishes, random_world, top_speed


def drop(restitution):
    """A ball 500 above the floor."""
    world = World(100, 600, (0, 1000), restitution)
    return world, world.add_ball(50, 90, 10)


def next_apex(world, ball):
    world.advance_to_collision()
    world.advance(-ball.vy / 1000)
    return 590 - ball.y


def settle(world, within):
    while world.time < within and (not world.time or top_speed(world)):
        world.advance(0.5)


@pytest.mark.parametrize("start", [0, 0.123])
@pytest.mark.parametrize("gravity", [(0, 1000), (-30, 0), (700, -700), (0, 1e-9)])
def test_free_flight_is_the_exact_parabola(gravity, start):
    world = World(4000, 4000, gravity)
    world.advance(start)
    ball = world.add_ball(2000, 2000, 5, 30, -40)
    (gx, gy), t = gravity, 0
    for step in 0.001, 0.0371, 0.5, 1 / 60:
        world.advance(step)
        t += step
        place = 2000 + 30 * t + gx * t * t / 2, 2000 - 40 * t + gy * t * t / 2
        assert (ball.x, ball.y, ball.vx, ball.vy) == approx(
            (*place, 30 + gx * t, gy * t - 40), abs=1e-9
        )


def test_an_elastic_ball_returns_to_its_height():
    world, ball = drop(1)
    assert [next_apex(world, ball) for _ in range(100)] == approx([500] * 100, rel=1e-9)


def test_dying_bounces():
    world, ball = drop(0.5)
    apexes = [next_apex(world, ball) for _ in range(4)]
    assert apexes == approx([125, 31.25, 7.8125, 1.953], abs=0.1)
    world.advance(3.05 - world.time)
    assert (ball.y, ball.vy) == approx((590, 0), abs=0.15)
    assert world.advance(1000, budget=5000) == []
    assert world.time == approx(1003.05)


def test_metres_work_as_well_as_pixels():
    world = World(1, 2, (0, 9.81), 0.5)
    ball = world.add_ball(0.5, 0.98, 0.02)
    hit = world.advance_to_collision()
    assert hit.time == approx(math.sqrt(2 / 9.81), rel=1e-4)
    assert ball.vy == approx(-0.5 * math.sqrt(2 * 9.81), rel=1e-3)
    world.advance(3)
    assert (ball.y, ball.vy) == approx((1.98, 0), abs=0.001)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_a_stack_at_rest_stays_at_rest_and_is_not_reported(restitution):
    world = World(100, 300, (0, 1000), restitution)
    balls = [world.add_ball(50, 290 - 20 * i, 10) for i in range(6)]
    for _ in range(60):
        assert world.advance(1 / 60) == []
        assert top_speed(world) < 1
    assert [ball.y for ball in balls] == approx([290 - 20 * i for i in range(6)], abs=0.01)


def test_there_is_no_friction_on_the_floor():
    world = World(1000, 100, (0, 1000), 0.3)
    ball = world.add_ball(50, 90, 10, vx=20)
    assert world.advance(10) == []
    assert (ball.x, ball.y, ball.vx) == approx((250, 90, 20))


def test_a_cradle_works_on_the_floor():
    world = World(1000, 100, (0, 1000))
    balls = [world.add_ball(100, 90, 10, vx=200)]
    balls += [world.add_ball(300 + 20 * i, 90, 10) for i in range(4)]
    world.advance(1.5)
    assert [ball.vx for ball in balls] == approx([0, 0, 0, 0, 200], abs=1e-6)


def test_a_ball_slides_down_a_slope_at_g_sin_angle():
    world = World(1000, 1000, (0, 500), 0.3)
    world.add_obstacle(Segment(0, 100, 800, 700))  # a 3-4-5 slope
    ball = world.add_ball(80 + 6, 160 - 8, 10)
    assert world.advance(1.5) == []
    assert math.dist((ball.x, ball.y), (86, 152)) == approx(500 * 0.6 * 1.5**2 / 2, rel=0.015)


@pytest.mark.parametrize("speed", [3000, 1e6])
@pytest.mark.parametrize("restitution", [0.3, 1])
def test_fast_balls_never_tunnel(speed, restitution):
    rng = random.Random(2)
    world = World(300, 300, (0, 1000), restitution)
    world.add_obstacle(Segment(0, 150, 300, 150))
    for i in range(20):
        world.add_ball(10 + 14 * i, 50, 3, rng.uniform(-speed, speed), rng.uniform(-speed, speed))
    for _ in range(40):
        world.advance(150 / speed)
        assert all(2.4 < ball.x < 297.6 and 2.4 < ball.y < 147.6 for ball in world.balls)


@pytest.mark.parametrize("seed", range(5))
def test_elastic_balls_among_obstacles_keep_their_energy(seed):
    world = random_world(seed, 15, gravity=(200, 800))
    energy = world.energy
    while world.collision_count < 100 * 15:
        world.advance(0.237)
        assert world.energy == approx(energy, rel=1e-3)


def test_an_elastic_gas_keeps_its_energy():
    world = build(gas(100, fill=0.3) | {"gravity": (0, 1000)})
    energy = world.energy
    world.advance(10)
    assert world.collision_count > 100 * 100
    assert world.energy == approx(energy, rel=1e-4)


def test_a_pile_of_600_rests_for_free_and_wakes_when_hit():
    world = build(pile(600, width=640))
    settle(world, within=12)
    assert top_speed(world) < 1
    assert worst_overlap(world) < 0.05

    assert world.advance(600, budget=10) == []
    assert world.time > 600

    before = [(ball.x, ball.y) for ball in world.balls]
    world.add_ball(320, 30, 20, vy=1500, mass=20)
    assert world.advance(0.6)
    moved = [math.dist(at, (b.x, b.y)) for at, b in zip(before, world.balls[:-1], strict=True)]
    assert sum(distance > 2 for distance in moved) > 20


def test_a_pit_of_mixed_sizes_comes_to_rest():
    rng = random.Random(3)
    world = World(400, 400, (0, 800), 0.4)
    for i in range(100):
        r = rng.uniform(5, 18)
        world.add_ball(20 + i % 10 * 40, 20 + i // 10 * 38, r, rng.uniform(-30, 30), mass=r * r)
    settle(world, within=20)
    assert top_speed(world) == 0
    assert worst_overlap(world) < 0.05


def test_a_galton_board_drains_into_its_bins():
    rng = random.Random(4)
    world = World(400, 600, (0, 600), 0.4)
    world.add_obstacle(Segment(0, 80, 180, 160))
    world.add_obstacle(Segment(400, 80, 220, 160))
    for j in range(8):
        for i in range(11 + j % 2):
            world.add_obstacle(Circle(200 + (i - 5 - j % 2 / 2) * 32, 200 + j * 26, 4))
    for i in range(1, 10):
        world.add_obstacle(Segment(40 * i, 420, 40 * i, 600))
    for i in range(150):
        world.add_ball(50 + i % 30 * 10 + rng.random(), 10 + i // 30 * 10, 4)
    settle(world, within=25)
    assert top_speed(world) == 0
    assert worst_overlap(world) < 0.05
    assert all(ball.y > 420 for ball in world.balls)
    assert sum(120 < ball.x < 280 for ball in world.balls) > 0.4 * 150


@pytest.mark.parametrize("mass", [10, 1e3, 1e5])
def test_a_heavy_ball_rests_on_a_light_one(mass):
    world = World(21, 300, (0, 1000), 0.3)
    world.add_ball(10.5, 290, 10)
    world.add_ball(10.5, 200, 10, mass=mass)
    assert finishes(world, 5)
    assert [ball.y for ball in world.balls] == approx([290, 270], abs=0.5)


@pytest.mark.parametrize("support", ["ball", "obstacle", "moved ball", "gravity"])
def test_a_sleeper_falls_when_its_support_goes(support):
    world = World(100, 300, (0, 1000), 0)
    if support == "obstacle":
        below = world.add_obstacle(Rect(40, 280, 20, 20))
    else:
        below = world.add_ball(50, 290, 10)
    ball = world.add_ball(50, 270, 10)
    world.advance(5.004)
    assert ball.y == approx(270, abs=0.01)
    if support == "gravity":
        world.gravity = 0, -1000
    elif support == "moved ball":
        below.x = 15
    else:
        world.remove(below)
    world.advance(2)
    assert ball.y == approx(10 if support == "gravity" else 290, abs=0.2)


def test_balls_added_on_top_of_each_other_spread_out():
    world = World(400, 300, (0, 1000), 0.3)
    for _ in range(40):
        world.add_ball(200, 150, 10)
    settle(world, within=15)
    assert worst_overlap(world) < 0.05


@pytest.mark.parametrize("y", [295, 400])
def test_a_ball_in_the_floor_is_lifted_out_without_being_thrown(y):
    world = World(100, 300, (0, 1000), 0.9)
    ball = world.add_ball(50, y, 10)
    world.advance(1)
    assert (ball.y, ball.vy) == approx((290, 0), abs=0.2)


@pytest.mark.parametrize("restitution", [0.3, 1])
def test_an_overfull_box_does_not_hang_or_leak(restitution):
    rng = random.Random(5)
    world = World(100, 100, (0, 1000), restitution)
    for _ in range(40):
        world.add_ball(rng.uniform(10, 90), rng.uniform(10, 90), 10, rng.uniform(-50, 50))
    assert finishes(world, 2, budget=2_000_000)
    assert all(5 < ball.x < 95 and 5 < ball.y < 95 for ball in world.balls)


@pytest.mark.parametrize("g", [1e-300, 1e9, 1e50])
@pytest.mark.parametrize("r", [0, 1e-300, 10])
def test_extreme_gravity_and_sizes_stay_in_the_box(g, r):
    world = World(100, 100, (0, g), 0.5)
    world.add_ball(50, 30, r, 5)
    world.add_ball(52, 60, r)
    assert finishes(world, 0.5)
    assert all(math.isfinite(value) for value in world.state_array())
    if g < 1e50:
        assert all(-1 < ball.y < 101 for ball in world.balls)
