"""The gas, and three ways to take it through a frame.

Long jobs are generators that yield every so often, so that a caller can break off and go on
later. A frame yields how much of it is done, from 0 to 1.
"""

import math
from array import array
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import TypeAlias

from carom import World

State: TypeAlias = "array[float]"  # x, y, r, vx and vy for each ball

WIDTH, HEIGHT = 640.0, 368.0
FRAME = 1 / 60
COUNTS = (50, 100, 200, 400, 800, 1600, 3200)

# Sizes go by the radius, so a larger crowd is the same gas seen from further off.
FILL = 0.1
SPEED = 10  # radii a second, root mean square
CELL = 4  # radii

# Between two yields: each about half a millisecond in a browser.
_CHECKS_AT_ONCE = 2000
_BALLS_AT_ONCE = 100
_WORLD_BUDGET = 50


def new_gas(count: int) -> State:
    """The same balls every time."""
    return _scattered(count)[:]


@cache
def _scattered(count: int) -> State:
    """As mixed as it will ever be. From a lattice, the first frames would cost too little."""
    random = Random(count)
    r = math.sqrt(FILL * WIDTH * HEIGHT / (math.pi * count))
    spread = SPEED * r / math.sqrt(2)
    state = array("d")
    nearby: dict[tuple[float, float], list[tuple[float, float]]] = {}
    while len(state) < 5 * count:
        x, y = spot = random.uniform(r, WIDTH - r), random.uniform(r, HEIGHT - r)
        # Two balls that overlap both reach into some cell.
        columns, rows = ({(at - r) // (8 * r), (at + r) // (8 * r)} for at in spot)
        cells = [nearby.setdefault((column, row), []) for column in columns for row in rows]
        if all(math.dist(spot, other) >= 2 * r for cell in cells for other in cell):
            state.extend((x, y, r, random.gauss(0, spread), random.gauss(0, spread)))
            for cell in cells:
                cell.append(spot)
    return state


class Method:
    """`state` is the gas after the last whole frame; `checks` counts every pair looked at."""

    untypical_frames = 0  # at the start

    def __init__(self, state: State) -> None:
        self.state = state
        self.checks = 0

    def prepare(self) -> Iterator[None]:
        """Whatever is done once, before the first frame."""
        yield

    def place(self, index: int, x: float, y: float) -> None:
        """Move a ball, between two frames."""
        raise NotImplementedError

    def frame(self) -> Iterator[float]:
        raise NotImplementedError


_Spot = tuple[float, float, int]  # x, y, index


class Stepping(Method):
    """Move every ball, then bounce the pairs that overlap. Subclasses choose which to check."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.r = state[2]
        self._values = state.tolist()
        self._overlapping: list[tuple[int, int]] = []

    def place(self, index: int, x: float, y: float) -> None:
        self._values[5 * index : 5 * index + 2] = x, y

    def frame(self) -> Iterator[float]:
        yield from self.search(self._move())
        # In a fixed order, so that the result does not depend on how the pairs were found.
        for i, j in sorted(self._overlapping):
            self._bounce(5 * i, 5 * j)
        self._overlapping.clear()
        self.state = array("d", self._values)

    def search(self, spots: list[_Spot]) -> Iterator[float]:
        raise NotImplementedError

    def check(self, spot: _Spot, others: list[_Spot]) -> None:
        """`is_collision`, written out as `World` writes out its own test: a fair race."""
        x, y, j = spot
        reach = 4 * self.r * self.r
        self.checks += len(others)
        for other_x, other_y, i in others:
            dx = x - other_x
            dy = y - other_y
            if dx * dx + dy * dy < reach:
                self._overlapping.append((i, j))

    def _move(self) -> list[_Spot]:
        values, r = self._values, self.r
        for axis, far in enumerate((WIDTH - r, HEIGHT - r)):
            speeds = values[axis + 3 :: 5]
            places = [at + v * FRAME for at, v in zip(values[axis::5], speeds, strict=True)]
            for i in [i for i, at in enumerate(places) if not r <= at <= far]:
                wall, inwards = (r, 1) if places[i] < r else (far, -1)
                places[i] = 2 * wall - places[i]
                values[5 * i + axis + 3] = inwards * abs(speeds[i])
            values[axis::5] = places
        return list(zip(values[0::5], values[1::5], range(len(values) // 5), strict=True))

    def _bounce(self, a: int, b: int) -> None:
        """Equal masses swap their velocities along the line of centres, if they are closing."""
        values = self._values
        dx, dy = values[a] - values[b], values[a + 1] - values[b + 1]
        closing = (values[b + 3] - values[a + 3]) * dx + (values[b + 4] - values[a + 4]) * dy
        if closing > 0:
            push = closing / (dx * dx + dy * dy)
            values[a + 3] += push * dx
            values[a + 4] += push * dy
            values[b + 3] -= push * dx
            values[b + 4] -= push * dy


class AllPairs(Stepping):
    def search(self, spots: list[_Spot]) -> Iterator[float]:
        pause_at = self.checks + _CHECKS_AT_ONCE
        for index, spot in enumerate(spots):
            self.check(spot, spots[:index])
            if self.checks >= pause_at:
                pause_at = self.checks + _CHECKS_AT_ONCE
                yield (index / len(spots)) ** 2


class Grid(Stepping):
    def search(self, spots: list[_Spot]) -> Iterator[float]:
        """Each ball is checked against those already in its nine cells, and then joins them."""
        size = CELL * self.r
        stride = int(WIDTH / size) + 3  # with an empty cell at each end of a row
        cells: list[tuple[_Spot, ...]] = [()] * (stride * (int(HEIGHT / size) + 3))
        for index, spot in enumerate(spots):
            cell = (int(spot[1] / size) + 1) * stride + int(spot[0] / size) + 1
            up, down = cell - stride, cell + stride
            near = [
                *cells[up - 1], *cells[up], *cells[up + 1],
                *cells[cell - 1], *cells[cell], *cells[cell + 1],
                *cells[down - 1], *cells[down], *cells[down + 1],
            ]  # fmt: skip
            if near:
                self.check(spot, near)
            cells[cell] += (spot,)
            if index % _BALLS_AT_ONCE == _BALLS_AT_ONCE - 1:
                yield index / len(spots)


class Events(Method):
    """The library's own `World`."""

    untypical_frames = 20  # fresh predictions are all good, so few need doing again

    def prepare(self) -> Iterator[None]:
        self._world = World(WIDTH, HEIGHT)
        for at in range(0, len(self.state), 5):
            x, y, r, vx, vy = self.state[at : at + 5]
            self._world.add_ball(x, y, r, vx, vy)
            if at % _BALLS_AT_ONCE == 0:
                yield
        for _ in self._advance(1e-9):  # long enough to make it predict every ball's first event
            yield

    def place(self, index: int, x: float, y: float) -> None:
        ball = self._world.balls[index]
        ball.x, ball.y = x, y

    def _advance(self, seconds: float) -> Iterator[float]:
        world = self._world
        until = world.time + seconds
        world.advance(seconds, _WORLD_BUDGET)
        while (left := until - world.time) > 1e-10:
            yield 1 - left / seconds
            world.advance(left, _WORLD_BUDGET)

    def frame(self) -> Iterator[float]:
        before = self._world.checks
        yield from self._advance(FRAME)
        self.checks += self._world.checks - before
        self.state = self._world.state_array()


METHODS: dict[str, type[Method]] = {"pairs": AllPairs, "grid": Grid, "events": Events}
