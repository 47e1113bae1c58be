"""Where the ball is in each frame, under each way of looking for the wall."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from carom import Circle, Rect, World, overlaps, sweep
from carom.core.classic import Ball, update_ball
from carom.lab.kit.workbench import Rule, yes_or_no

LANE_WIDTH, LANE_HEIGHT = 640.0, 200.0
FRAMES_IN_WALL = 16


def hits_wall(ball: Circle, dx: float, wall: Rect) -> bool:
    """Does the ball hit the wall as it moves by dx?"""
    moved = Circle(ball.x + dx, ball.y, ball.r)
    return overlaps(moved, wall)


def wall_at(x: float, thickness: float) -> Rect:
    return Rect(x, 62, thickness, 100)


class Shot(NamedTuple):
    ball: Circle
    dx: float  # pixels a frame
    wall: Rect


class Flight(NamedTuple):
    """The ball's x in each frame from 0. With a hit, the last is where it was noticed."""

    xs: list[float]
    hit_time: float | None = None  # in frames


def _fly(shot: Shot, hit_fraction: Callable[[Circle], float | None]) -> Flight:
    ball, xs = shot.ball, [shot.ball.x]
    while -ball.r < ball.x < LANE_WIDTH + ball.r:
        fraction = hit_fraction(ball)
        if fraction is not None:
            return Flight([*xs, ball.x + shot.dx * fraction], len(xs) - 1 + fraction)
        ball = replace(ball, x=ball.x + shot.dx)
        xs.append(ball.x)
    return Flight(xs)


def fly_by_rule(shot: Shot, rule: Rule) -> Flight:
    return _fly(shot, lambda ball: 1.0 if yes_or_no(rule(ball, shot.dx, shot.wall)) else None)


def fly_swept(shot: Shot) -> Flight:
    def hit_fraction(ball: Circle) -> float | None:
        hit = sweep(ball, (shot.dx, 0), shot.wall)
        return hit.fraction if hit else None

    return _fly(shot, hit_fraction)


def start_in_wall(x: float, r: float, dx: float) -> tuple[Flight, Flight]:
    """From near a box's left wall: under the classic rule, and in a World."""
    y = LANE_HEIGHT / 2
    classic = Ball(x, y, r, dx, 0)
    world = World(LANE_WIDTH, LANE_HEIGHT)
    exact = world.add_ball(x, y, r, vx=dx * 60)
    classic_xs, exact_xs = [x], [x]
    for _ in range(FRAMES_IN_WALL):
        update_ball(classic, LANE_WIDTH, LANE_HEIGHT)
        world.advance(1 / 60)
        classic_xs.append(classic.x)
        exact_xs.append(exact.x)
    return Flight(classic_xs), Flight(exact_xs)
