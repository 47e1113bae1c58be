"""How a run is sampled, for `World.record` and for the CSV."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from carom.core.checks import non_negative, positive
from carom.core.world.ball import Ball
from carom.core.world.state import STRIDE, VX, VY, R, X, Y

COLUMNS = ("time", "ball", "x", "y", "vx", "vy", "r", "mass", "color", "title")
MOST_ROWS = 20_000_000  # about 4 GB


class Samples:
    """Times from 0 to `seconds`, `rate` a second. The last is `seconds` itself."""

    def __init__(self, seconds: float, rate: float) -> None:
        self.seconds = non_negative("seconds", seconds)
        self.rate = positive("rate", rate)
        steps = non_negative("seconds times rate", self.seconds * self.rate)
        self.count = ceil(steps * (1 - 1e-12)) + 1  # 0.07 * 100 must not count as more than 7

    def __iter__(self) -> Iterator[float]:
        for sample in range(self.count - 1):
            yield sample / self.rate
        yield self.seconds


def columns(
    times: list[float], values: list[float], present: list[Ball], balls: Sequence[Ball], title: str
) -> dict[str, list[Any]]:
    """From each row's time and ball, and the state arrays end to end. `balls` gives the numbers."""
    number_of = {ball: number for number, ball in enumerate(balls)}
    numbers = [number_of[ball] for ball in present]
    moving = [values[column::STRIDE] for column in (X, Y, VX, VY, R)]
    masses, colors = [ball.mass for ball in balls], [ball.color for ball in balls]
    fixed = [masses[n] for n in numbers], [colors[n] for n in numbers]
    return dict(zip(COLUMNS, [times, numbers, *moving, *fixed, [title] * len(times)], strict=True))
