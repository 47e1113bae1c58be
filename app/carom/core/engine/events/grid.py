"""A uniform grid that answers: what can this body touch before it leaves its cell?"""

from math import ceil, inf
from typing import Final

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import Body
from carom.core.engine.events.layout import SLACK, Layout
from carom.core.geometry.shapes import Box

_EMPTY: Final[tuple[Body, ...]] = ()


class Grid:
    """Cells in one flat list, row by row, with a ring of empty ones around them.

    A body is listed in the cell of its centre and looks at the 3 by 3 cells around that. A wide
    body is listed in every third cell that it covers, so the same look finds it, and one huge ball
    does not make every cell huge. The outermost cells reach to infinity.

    Where cells are wider than bodies, a body may stray past its cell's edge by the room to spare
    before it moves on. One that soon bounces back is saved two crossings.
    """

    def __init__(self, layout: Layout, skin: float) -> None:
        self.layout = layout
        left, top, right, bottom, size, usual = layout
        self.left, self.top, self.size, self.usual = left, top, size, usual
        stray = max(size / SLACK / 2 - usual - skin, size * (SLACK - 1) / 8)
        self.padding = skin + stray
        self.columns = columns = max(1, ceil((right - left) / size))
        self.rows = rows = max(1, ceil((bottom - top) / size))
        self.stride = stride = columns + 2
        # From a cell to the 3 by 3 around it, and to the three of those that lie ahead of a step.
        self.block = tuple([row + column for row in (-stride, 0, stride) for column in (-1, 0, 1)])
        self.left_side, self.right_side = self.block[::3], self.block[2::3]
        self.top_side, self.bottom_side = self.block[:3], self.block[6:]
        # Tuples, because the empty one is shared and the others are read in one go from memory.
        self.cells: list[tuple[Body, ...]] = [()] * (stride * (rows + 2))
        self.barriers: list[tuple[Barrier, ...]] = [()] * len(self.cells)
        self.wide: dict[Body, None] = {}

        # For each cell, where a body leaves it.
        edges = [left + size * i for i in range(1, columns)]
        self.lefts = [-inf, -inf, *[x - stray for x in edges], inf] * (rows + 2)
        self.rights = [-inf, *[x + stray for x in edges], inf, inf] * (rows + 2)
        self.tops = [-inf] * (2 * stride)
        self.bottoms = [-inf] * stride
        for j in range(1, rows):
            self.tops += [top + size * j - stray] * stride
            self.bottoms += [top + size * j + stray] * stride
        self.tops += [inf] * stride
        self.bottoms += [inf] * (2 * stride)

    def _column(self, x: float) -> int:
        index = (x - self.left) / self.size
        return 1 if index < 1.0 else self.columns if index >= self.columns else int(index) + 1

    def _row(self, y: float) -> int:
        index = (y - self.top) / self.size
        return 1 if index < 1.0 else self.rows if index >= self.rows else int(index) + 1

    def insert(self, body: Body, x: float, y: float) -> None:
        body.cell = self._row(y) * self.stride + self._column(x)
        if body.r <= self.usual:
            body.span = 0
            self.cells[body.cell] += (body,)
        else:
            body.span = ceil((body.r + self.padding) * SLACK / self.size + 0.5)
            self.wide[body] = None
            for cell in self._posts(body):
                self.cells[cell] += (body,)

    def remove(self, body: Body) -> None:
        if body.span:
            del self.wide[body]
            for cell in self._posts(body):
                self.cells[cell] = without(self.cells[cell], body)
        else:
            self.cells[body.cell] = without(self.cells[body.cell], body)
        body.cell = 0

    def cross(self, body: Body, step: int) -> tuple[int, ...] | None:
        """Move it on by a cell, and give the side that is new to it: None if all may be."""
        cells, cell = self.cells, body.cell
        if body.span:
            for post in self._posts(body):
                cells[post] = without(cells[post], body)
            body.cell += step
            for post in self._posts(body):
                cells[post] += (body,)
            return None
        listed = cells[cell]
        cells[cell] = _EMPTY if len(listed) == 1 else without(listed, body)
        body.cell = cell = cell + step
        cells[cell] += (body,)
        if step > 0:
            return self.right_side if step == 1 else self.bottom_side
        return self.left_side if step == -1 else self.top_side

    def _posts(self, body: Body) -> list[int]:
        """The cells that list a wide body."""
        row, column = divmod(body.cell, self.stride)
        columns = _every_third(column, body.span - 1, self.columns)
        rows = _every_third(row, body.span - 1, self.rows)
        return [j * self.stride + i for j in rows for i in columns]

    def around(self, body: Body) -> tuple[list[Body], tuple[Barrier, ...]]:
        """The other bodies (wide ones perhaps twice) and the barriers within its reach."""
        cells, cell, stride = self.cells, body.cell, self.stride
        if not body.span:
            up, down = cell - stride, cell + stride
            others = [
                *cells[cell], *cells[cell - 1], *cells[cell + 1],
                *cells[up - 1], *cells[up], *cells[up + 1],
                *cells[down - 1], *cells[down], *cells[down + 1],
            ]  # fmt: skip
            others.remove(body)
            return others, self.barriers[cell]
        row, column = divmod(cell, stride)
        span = body.span
        bodies, barriers = self._listed(column - span, row - span, column + span, row + span)
        return list(bodies - {body}), tuple(barriers)

    def cells_near(self, barrier: Barrier, start: float, end: float) -> list[int]:
        """The cells from which a body that is not wide could touch the barrier in that time."""
        (x1, y1), (x2, y2) = barrier.shift_at(start), barrier.shift_at(end)
        pad, convex = self.size / 2, barrier.convex
        left, right = min(x1, x2) - pad, max(x1, x2) + pad
        up, down = min(y1, y2) - pad, max(y1, y2) + pad
        cells: list[int] = []
        for row in range(self._row(convex.box[1] + up), self._row(convex.box[3] + down) + 1):
            at = row * self.stride
            low, high = convex.extent(self.tops[at] - down, self.bottoms[at] - up)
            cells += range(at + self._column(low + left), at + self._column(high + right) + 1)
        return cells

    def near(self, box: Box) -> tuple[set[Body], set[Barrier]]:
        """At least the bodies and barriers that reach into the box."""
        left, top, right, bottom = box
        first, last = self._column(left) - 1, self._column(right) + 1
        return self._listed(first, self._row(top) - 1, last, self._row(bottom) + 1)

    def barriers_near(self, x: float, y: float, r: float) -> tuple[Barrier, ...]:
        """At least those that a circle could touch."""
        if r <= self.usual:
            return self.barriers[self._row(y) * self.stride + self._column(x)]
        return tuple(self.near((x - r, y - r, x + r, y + r))[1])

    def _listed(
        self, left: int, top: int, right: int, bottom: int
    ) -> tuple[set[Body], set[Barrier]]:
        bodies: set[Body] = set()
        barriers: set[Barrier] = set()
        first, last = max(left, 1), min(right, self.columns)
        for row in range(max(top, 1), min(bottom, self.rows) + 1):
            part = slice(row * self.stride + first, row * self.stride + last + 1)
            bodies.update(*filter(None, self.cells[part]))
            barriers.update(*filter(None, self.barriers[part]))
        return bodies, barriers


def without(listed: tuple[Body, ...], body: Body) -> tuple[Body, ...]:
    if listed[-1] is body:
        return listed[:-1]
    at = listed.index(body)
    return listed[:at] + listed[at + 1 :]


def _every_third(middle: int, reach: int, count: int) -> list[int]:
    last = min(middle + reach, count)
    return [*range(max(middle - reach, 1), last, 3), last]
