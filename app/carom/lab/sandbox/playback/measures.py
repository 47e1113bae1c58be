"""Energy, momentum and speeds of a scene, and their record over a run."""

import math
from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from carom import Scene

MOST_READINGS = 192
# Up to so many balls, readings start so many seconds apart: powers of two, so that sums are exact.
_INTERVALS = ((300, 1 / 16), (1000, 1 / 4), (math.inf, 1 / 2))
_MOST_MASSES = 16


class Reading(NamedTuple):
    time: float
    kinetic: float
    energy: float  # with potential energy, which is 0 at the lowest point of the box
    px: float
    py: float


def read(scene: Scene, time: float) -> Reading:
    kinetic = scene.kinetic_energy
    return Reading(time, kinetic, scene.energy if any(scene.gravity) else kinetic, *scene.momentum)


class Log:
    """Readings at even times over the whole run. As it grows, every other one is dropped."""

    def __init__(self, count: int) -> None:
        self.readings: list[Reading] = []
        self._finest = next(interval for most, interval in _INTERVALS if count <= most)
        self.due = 0.0

    def add(self, reading: Reading) -> None:
        self.readings.append(reading)
        interval = self._plan(reading.time)
        if len(self.readings) > MOST_READINGS:
            self.readings = [kept for kept in self.readings if kept.time % interval == 0]

    def cut(self, time: float) -> None:
        """Forget what came after `time`."""
        self.readings = [kept for kept in self.readings if kept.time <= time]
        self._plan(time)

    def _plan(self, time: float) -> float:
        interval = self._finest
        while time >= interval * MOST_READINGS:
            interval *= 2
        self.due = (time // interval + 1) * interval
        return interval


class Speeds:
    """A histogram of speeds, and what a gas in two dimensions with that energy would have."""

    def __init__(self, scene: Scene, kinetic: float, bins: int) -> None:
        speeds = sorted(map(math.hypot, scene.balls.column("vx"), scene.balls.column("vy")))
        self._temperature = kinetic / len(scene.balls)  # kT: two degrees of freedom, kT/2 for each
        masses = Counter(each := scene.balls.column("mass"))
        if len(masses) > _MOST_MASSES:
            masses = Counter(2 ** (round(4 * math.log2(mass)) / 4) for mass in each)
        self._masses = masses
        mean_square = sum(2 * self._temperature / m * n for m, n in masses.items()) / len(
            scene.balls
        )
        # Taken from the energy, so that the axis holds still while the energy does.
        self.top = float(f"{2.8 * math.sqrt(mean_square):.2g}") or 1.0
        self.step = self.top / bins
        edges = [bisect_left(speeds, self.step * i) for i in range(bins)]
        self.counts = [end - first for first, end in pairwise([*edges, len(speeds)])]

    def expected(self, speed: float) -> float:
        """The Maxwell–Boltzmann number of balls in a bin about `speed`."""
        if not self._temperature:
            return 0.0
        total = 0.0
        for mass, count in self._masses.items():
            rate = mass * speed / self._temperature
            if (exponent := rate * speed / 2) < 50:
                total += count * rate * math.exp(-exponent)
        return total * self.step
