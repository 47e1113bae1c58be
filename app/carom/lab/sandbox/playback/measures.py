"""Energy, momentum and speeds of a scene, and their record over a run."""

import copy
import math
from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from operator import attrgetter, mul
from typing import NamedTuple

from carom import Scene
from carom.lab.kit.canvas import Point
from carom.lab.sandbox.model.things import in_play

MOST_SPANS = 192
_READINGS_IN_A_SPAN = 8  # where there are no curves to follow
# Up to so many balls, readings are so many seconds apart: powers of two, so that sums are exact.
_INTERVALS = ((300, 1 / 16), (1000, 1 / 4), (math.inf, 1 / 2))
_MOST_MASSES = 16
SERIES = ("kinetic", "energy", "px", "py")  # the fields of a Reading that are plotted
_KEYS = [attrgetter(name) for name in SERIES]


class Reading(NamedTuple):
    time: float
    kinetic: float
    energy: float  # with potential energy, which is 0 at the lowest point of the box
    px: float
    py: float
    falling: bool = False  # with gravity, the values change between collisions too


def read(scene: Scene, time: float) -> Reading:
    scene = in_play(scene)
    kinetic, falling = scene.kinetic_energy, any(scene.gravity)
    return Reading(time, kinetic, scene.energy if falling else kinetic, *scene.momentum, falling)


def centre_of_mass(scene: Scene, columns: tuple[str, str] = ("x", "y")) -> Point:
    """Its place, or with other `columns` its velocity. The scene must have balls."""
    masses = scene.balls.column("mass")
    x, y = (sum(map(mul, masses, scene.balls.column(name))) for name in columns)
    return x / (mass := sum(masses)), y / mass


class Span(NamedTuple):
    """The readings with the least and the most of each series, over a stretch of time."""

    last: float
    least: tuple[Reading, ...]
    most: tuple[Reading, ...]

    @staticmethod
    def of(reading: Reading) -> "Span":
        return Span(reading.time, (reading,) * len(SERIES), (reading,) * len(SERIES))

    def joined(self, later: "Span") -> "Span":
        least = map(lambda key, a, b: min(a, b, key=key), _KEYS, self.least, later.least)
        most = map(lambda key, a, b: max(a, b, key=key), _KEYS, self.most, later.most)
        return Span(later.last, tuple(least), tuple(most))


class Log:
    """The whole run in spans of equal length, which are joined in pairs as it grows.

    Keeping extremes, and not samples, is what stops a long plot from showing a false beat.
    """

    def __init__(self, count: int) -> None:
        self.spans: list[Span] = []
        self.finest = self._length = next(step for most, step in _INTERVALS if count <= most)
        self.latest, self.due = -1.0, 0.0

    def add(self, reading: Reading) -> None:
        self._append(Span.of(reading))
        while reading.time >= self._length * MOST_SPANS:
            self._length, spans, self.spans = 2 * self._length, self.spans, []
            for span in spans:
                self._append(span)
        step = max(self.finest, 0 if reading.falling else self._length / _READINGS_IN_A_SPAN)
        self.latest, self.due = reading.time, (reading.time // step + 1) * step

    def _append(self, span: Span) -> None:
        spans = self.spans
        same = spans and spans[-1].last // self._length == span.last // self._length
        spans.append(spans.pop().joined(span) if same else span)

    def up_to(self, time: float) -> "Log":
        log = copy.copy(self)
        log.spans = [span for span in self.spans if span.last <= time]
        if time < self.due and self.latest >= 0:
            log.latest, log.due = time, (time // self.finest + 1) * self.finest
        return log

    def extremes(self, name: str, end: float) -> tuple[list[Point], list[Point]]:
        """The lower and the upper edge of a series, up to the time `end`."""
        n = SERIES.index(name)
        edges = [s.least[n] for s in self.spans], [s.most[n] for s in self.spans]
        low, high = ([(r.time, _KEYS[n](r)) for r in edge if r.time <= end] for edge in edges)
        return low, high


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
