"""Draws the gas, with what the method does for one marked ball."""

import math
from array import array
from collections.abc import Iterable
from typing import NamedTuple

from carom import Circle, Segment, sweep
from carom.lab.kit.canvas import Canvas, Point
from carom.lab.kit.host import Host
from carom.lab.kit.texts import number
from carom.lab.lessons.crowds.charts import color_of
from carom.lab.lessons.crowds.methods import CELL, HEIGHT, SPEED, WIDTH, State

STRIP = 32
_MOST_LINES = 200  # more would hide the gas, and cost more to draw than to check
_HORIZON = 2.0  # seconds
_CORNERS = ((0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT))
_WALLS = [Segment(*_CORNERS[i - 1], *_CORNERS[i]) for i in range(4)]


class Forecast(NamedTuple):
    seconds: float
    partner: int | None  # None for a wall


def within(state: State, left: float, top: float, size: float) -> list[int]:
    """The balls with their centres in a square."""
    right, bottom = left + size, top + size
    column = [i for i, x in enumerate(state[0::5]) if left <= x < right]
    return [i for i in column if top <= state[5 * i + 1] < bottom]


def forecast(state: State, index: int) -> Forecast | None:
    """The ball's next hit, if every ball keeps its course."""
    x, y, r, vx, vy = state[5 * index : 5 * index + 5]
    ball, reach = Circle(x, y, r), (math.hypot(vx, vy) + 3 * SPEED * r) * _HORIZON
    hits = [(sweep(ball, (vx * _HORIZON, vy * _HORIZON), wall), None) for wall in _WALLS]
    found = [Forecast(hit.fraction * _HORIZON, wall) for hit, wall in hits if hit]
    for other in within(state, x - reach, y - reach, 2 * reach):
        ox, oy, _, ovx, ovy = state[5 * other : 5 * other + 5]
        dx, dy = (vx - ovx) * _HORIZON, (vy - ovy) * _HORIZON
        # Most pass too far to one side to be worth a sweep.
        in_line = abs((ox - x) * dy - (oy - y) * dx) < 2 * r * math.hypot(dx, dy)
        if in_line and (hit := sweep(ball, (dx, dy), Circle(ox, oy, r))):
            found.append(Forecast(hit.fraction * _HORIZON, other))
    return min(found, key=lambda hit: hit.seconds, default=None)


class Spotlight:
    def __init__(self, host: Host, canvas: Canvas, state: State, index: int, method: str) -> None:
        self._t, self._canvas, self._state, self._index = host.text, canvas, state, index
        self._color = color_of(method, canvas.theme)
        self._x, self._y, self._r = state[5 * index : 5 * index + 3]
        self._shades = array("I", [0]) * (len(state) // 5)
        self._explain = {"pairs": self._pairs, "grid": self._grid, "events": self._events}[method]

    def draw(self) -> None:
        canvas, x, y, r = self._canvas, self._x, self._y, self._r
        theme, px = canvas.theme, canvas.px
        caption = self._explain()
        canvas.balls(self._state, [theme.solid, self._color], self._shades)
        # The words keep to a strip under the gas, because words that move cannot be read.
        canvas.rect(0, HEIGHT, WIDTH, STRIP, fill=theme.grid)
        middle = HEIGHT + STRIP / 2
        self._mark(x, y, r, 5 * px)
        self._mark(14 * px, middle, 3.5 * px, 3 * px)
        canvas.text(caption, 27 * px, middle, align="left", bold=True, halo=False)

    def _mark(self, x: float, y: float, r: float, gap: float) -> None:
        self._canvas.circle(x, y, r, fill=self._canvas.theme.ink)
        self._canvas.circle(x, y, r + gap, stroke=self._canvas.theme.ink)

    def _centre(self, index: int, seconds: float = 0) -> Point:
        x, y, _, vx, vy = self._state[5 * index : 5 * index + 5]
        return x + vx * seconds, y + vy * seconds

    def _lines_to(self, others: Iterable[int], width: float, alpha: float) -> None:
        points = [end for other in others for end in ((self._x, self._y), self._centre(other))]
        self._canvas.line(points, self._color, width=width, alpha=alpha)

    def _pairs(self) -> str:
        count = len(self._shades)
        self._shades = array("I", [1]) * count
        self._lines_to(range(0, count, math.ceil(count / _MOST_LINES)), 0.6, 0.3)
        return self._t("crowds.marked.pairs", others=number(count - 1))

    def _grid(self) -> str:
        canvas, size = self._canvas, CELL * self._r
        across = [size * i for i in range(1, math.ceil(WIDTH / size))]
        down = [size * i for i in range(1, math.ceil(HEIGHT / size))]
        # Each set of lines is one path, which doubles back outside the canvas.
        columns = [(x, y) for x in across for y in (-9, HEIGHT + 9, -9)]
        rows = [(x, y) for y in down for x in (-9, WIDTH + 9, -9)]
        canvas.line(columns, canvas.theme.grid, width=0.8)
        canvas.line(rows, canvas.theme.grid, width=0.8)

        left, top = (self._x // size - 1) * size, (self._y // size - 1) * size
        canvas.rect(left, top, 3 * size, 3 * size, fill=self._color, stroke=self._color, alpha=0.14)
        near = [i for i in within(self._state, left, top, 3 * size) if i != self._index]
        for other in near:
            self._shades[other] = 1
        self._lines_to(near, 1.5, 1)
        return self._t("crowds.marked.grid", others=len(near))

    def _events(self) -> str:
        hit = forecast(self._state, self._index)
        if hit is None:
            return self._t("crowds.marked.clear", seconds=number(_HORIZON))
        for index in (self._index, hit.partner):
            if index is not None:
                self._shades[index] = 1
                end = self._centre(index, hit.seconds)
                self._canvas.line([self._centre(index), end], self._color, dash=4)
                self._canvas.circle(*end, self._r, fill=self._color, stroke=self._color, alpha=0.2)
        return self._t("crowds.marked.events", seconds=f"{hit.seconds:.1f}")
