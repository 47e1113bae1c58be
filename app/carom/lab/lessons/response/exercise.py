"""Balls of clay, which leave together at the velocity of their centre of mass."""

import math
import random

from carom.lab.lessons.response.motion import HEIGHT, WIDTH, Body, Impact, State, centre_of_mass

_ROUNDING = 1e-6


def flaw(impact: Impact) -> str | None:
    (a, b), centre = impact.after, centre_of_mass(impact.before)
    if math.hypot(a.vx - b.vx, a.vy - b.vy) > _ROUNDING:
        return "apart"
    return "momentum" if math.hypot(a.vx - centre.vx, a.vy - centre.vy) > _ROUNDING else None


def cases() -> list[State]:
    """The plainest come first, as the first failure is the one that is shown."""
    states = [
        State((Body(150, 200, 120, 0, 1), Body(400, 200, 0, 0, 1)), 1),
        State((Body(130, 200, 140, 0, 4), Body(480, 200, -60, 0, 1)), 1),
        State((Body(140, 170, 150, 0, 1), Body(380, 205, 0, 0, 1)), 0),
        State((Body(320, 70, 0, 130, 3), Body(345, 300, 0, -40, 2)), 0.8),
        State((Body(200, 200, 0, 0, 0.1), Body(500, 200, -400, 0, 10)), 0.5),
        State((Body(150, 200, 100, 0, 2), Body(490, 200, -100, 0, 2)), 1),  # they stop dead
        State((Body(100, 200, 400, 0, 10), Body(200, 200, 200, 0, 0.1)), 1),  # one catches up
        State((Body(280, 200, 0.5, 0, 1), Body(340, 200, 0, 0, 1)), 1),
    ]
    rng = random.Random(1)

    def bound_for_the_middle(heading: float) -> Body:
        speed, mass = rng.uniform(110, 230), rng.choice([0.1, 10, rng.randint(1, 100) / 10])
        vx, vy = round(speed * math.cos(heading)), round(speed * math.sin(heading))
        x, y = WIDTH / 2 + rng.randint(-12, 12), HEIGHT / 2 + rng.randint(-12, 12)
        return Body(round(x - 0.58 * vx), round(y - 0.58 * vy), vx, vy, mass)

    for _ in range(42):
        heading = rng.uniform(0, math.tau)
        a, b = bound_for_the_middle(heading), bound_for_the_middle(heading + rng.uniform(2.4, 3.9))
        states.append(State((a, b), rng.randint(0, 20) / 20))
    return states
