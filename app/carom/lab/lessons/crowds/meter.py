"""Runs a method a slice of time at once, and measures what its frames cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from carom.lab.lessons.crowds.methods import COUNTS, METHODS, State, new_gas

Clock = Callable[[], float]
ROUNDS = 3


class Cost(NamedTuple):
    """Of one frame, on average."""

    checks: float
    ms: float


@dataclass
class Tally:
    """Whole frames added up. A browser's clock is too coarse to time a quick one alone."""

    frames: int = 0
    checks: int = 0
    seconds: float = 0.0

    @property
    def cost(self) -> Cost:
        return Cost(self.checks / self.frames, 1000 * self.seconds / self.frames)


class Run:
    """One gas under one method. `state` is the gas to show, and `progress` the next frame's."""

    def __init__(self, name: str, state: State, now: Clock) -> None:
        self.name, self.state, self.count = name, state, len(state) // 5
        self.tally = Tally()
        self.progress = 0.0
        self._now = now
        self._method = METHODS[name](state)
        self._preparation: Iterator[None] | None = self._method.prepare()
        self._frame: Iterator[float] | None = None
        self._spent = 0.0  # on the frame under way
        self._counted = 0
        self._placed: dict[int, tuple[float, float]] = {}

    @property
    def ready(self) -> bool:
        return self._preparation is None

    def place(self, index: int, x: float, y: float) -> None:
        """Shown at once; the method hears of it when its next frame starts."""
        self._placed[index] = x, y
        self.state[5 * index], self.state[5 * index + 1] = x, y

    def work(self, frames: int, deadline: float) -> int:
        """Work on that many frames until the clock reads `deadline`. Says how many it finished."""
        if self._preparation is not None:
            if any(self._now() >= deadline for _ in self._preparation):
                return 0
            self._preparation = None
        for done in range(frames):
            if not self._finish_frame(deadline):
                return done
        return frames

    def _finish_frame(self, deadline: float) -> bool:
        method, start = self._method, self._now()
        if start >= deadline:
            return False
        if self._frame is None:
            while self._placed:
                index, (x, y) = self._placed.popitem()
                method.place(index, x, y)
            self._frame = method.frame()
        for progress in self._frame:
            self.progress = progress
            if (now := self._now()) >= deadline:
                self._spent += now - start
                return False
        self.tally.frames += 1
        self.tally.seconds += self._spent + self._now() - start
        self.tally.checks += method.checks - self._counted
        self._frame, self._spent, self._counted, self.progress = None, 0.0, method.checks, 0.0
        self.state = method.state
        for index, (x, y) in self._placed.items():
            self.place(index, x, y)
        return True


class Survey:
    """Times every method on every size of gas, out of sight, to fill in `costs`.

    It goes round several times and keeps the quickest reading: a busy machine only adds time.
    """

    def __init__(self, now: Clock) -> None:
        self.costs: dict[tuple[str, int], Cost] = {}
        self._now = now
        self._readings = {(name, count): 0 for count in COUNTS for name in reversed(METHODS)}
        self._run: Run | None = None
        self._to_skip = 0

    @property
    def rounds(self) -> int:
        """How many are finished."""
        return min(self._readings.values())

    def work(self, first_count: int, deadline: float) -> None:
        while self.rounds < ROUNDS and self._now() < deadline:
            if self._run is None:
                self._run = self._next_run(first_count)
                self._to_skip = METHODS[self._run.name].untypical_frames
            run = self._run
            if self._to_skip:
                self._to_skip -= run.work(self._to_skip, deadline)
                run.tally = Tally()
                continue
            run.work(1, deadline)
            tally, key = run.tally, (run.name, run.count)
            # Long enough for the clock, and for the luck of single frames to even out.
            if tally.seconds >= (0.02 if tally.frames >= 12 else 0.1):
                self.note(key, tally.cost)
                self._readings[key] += 1
                self._run = None

    def note(self, key: tuple[str, int], cost: Cost) -> None:
        self.costs[key] = min(cost, self.costs.get(key, cost), key=lambda each: each.ms)

    def _next_run(self, first_count: int) -> Run:
        readings = self._readings
        name, count = min(readings, key=lambda key: (readings[key], key[1] != first_count))
        return Run(name, new_gas(count), self._now)
