"""A uniform grid that answers: what can this body touch before it leaves its cell?"""

from collections.abc import Collection, Iterator
from math import ceil, inf

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import Body
from carom.core.engine.events.layout import SLACK, Layout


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

    def shift_wide(self, body: Body, step: int) -> None:
        for cell in self._posts(body):
            self.cells[cell] = without(self.cells[cell], body)
        body.cell += step
        for cell in self._posts(body):
            self.cells[cell] += (body,)

    def _posts(self, body: Body) -> list[int]:
        """The cells that list a wide body."""
        row, column = divmod(body.cell, self.stride)
        columns = _every_third(column, body.span - 1, self.columns)
        rows = _every_third(row, body.span - 1, self.rows)
        return [j * self.stride + i for j in rows for i in columns]

    def around(self, body: Body) -> tuple[list[Body], Collection[Barrier]]:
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
        first, last = max(column - body.span, 1), min(column + body.span, self.columns)
        bodies: set[Body] = set()
        barriers: set[Barrier] = set()
        for j in range(max(row - body.span, 1), min(row + body.span, self.rows) + 1):
            part = slice(j * stride + first, j * stride + last + 1)
            bodies.update(*filter(None, cells[part]))
            barriers.update(*filter(None, self.barriers[part]))
        return list(bodies - {body}), barriers

    def cells_near(self, barrier: Barrier) -> Iterator[int]:
        """The cells from which a body that is not wide could touch the barrier."""
        pad = self.size / 2
        _, top, _, bottom = barrier.convex.box
        for row in range(self._row(top - pad), self._row(bottom + pad) + 1):
            start = row * self.stride
            left, right = barrier.convex.extent(self.tops[start] - pad, self.bottoms[start] + pad)
            yield from range(
                start + self._column(left - pad),
                start + self._column(right + pad) + 1,
            )


def without(listed: tuple[Body, ...], body: Body) -> tuple[Body, ...]:
    if listed[-1] is body:
        return listed[:-1]
    at = listed.index(body)
    return listed[:at] + listed[at + 1 :]


def _every_third(middle: int, reach: int, count: int) -> list[int]:
    last = min(middle + reach, count)
    return [*range(max(middle - reach, 1), last, 3), last]
