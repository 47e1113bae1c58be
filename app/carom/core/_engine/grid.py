"""A uniform grid that answers: what can this body touch before it leaves its cell?"""

from collections.abc import Collection, Iterator
from math import ceil, inf, sqrt

from carom.core._engine.barriers import Barrier
from carom.core._engine.body import Body

BODIES_PER_CELL = 0.7  # balances pair tests against cell crossings
SLACK = 1.001  # cells are a little wider than needed, so that rounding cannot hide a pair


def cell_size(width: float, height: float, bodies: Collection[Body], skin: float) -> float:
    """Wide enough for all but the few outsized bodies, and no wider than the crowd calls for."""
    radii = sorted([body.r for body in bodies]) or [0.0]
    usual = radii[len(radii) * 9 // 10]
    widest = radii[-1] if radii[-1] <= 1.5 * usual else usual
    room = width * height / len(radii)
    fit = 2 * (widest + skin) * SLACK * SLACK
    return max(fit, sqrt(room * BODIES_PER_CELL), max(width, height) / (4 * len(radii) + 16))


class Grid:
    """Cells in one flat list, row by row, with a ring of empty ones around them.

    A body is listed in the cell of its centre and looks at the 3 by 3 cells around that. A wide
    body is listed in every third cell that it covers, so the same look finds it, and one huge ball
    does not make every cell huge. The outermost cells reach to infinity.
    """

    def __init__(self, width: float, height: float, size: float, skin: float) -> None:
        self.size = size
        self.skin = skin  # how much every body is taken to be wider than it is
        self.columns = columns = max(1, ceil(width / size))
        self.rows = rows = max(1, ceil(height / size))
        self.stride = stride = columns + 2
        self.cells: list[list[Body]] = [[] for _ in range(stride * (rows + 2))]
        self.barriers: list[tuple[Barrier, ...]] = [()] * len(self.cells)
        self.wide: dict[Body, None] = {}

        xs = [-inf, -inf, *[size * i for i in range(1, columns)], inf, inf]
        ys = [-inf, -inf, *[size * i for i in range(1, rows)], inf, inf]
        self.lefts = xs[:-1] * (rows + 2)
        self.rights = xs[1:] * (rows + 2)
        self.tops: list[float] = []
        for y in ys[:-1]:
            self.tops += [y] * stride
        self.bottoms = self.tops[stride:] + [inf] * stride

    def _index(self, position: float, count: int) -> int:
        index = position / self.size
        return 1 if index < 1.0 else count if index >= count else int(index) + 1

    def insert(self, body: Body, x: float, y: float) -> None:
        body.cell = self._index(y, self.rows) * self.stride + self._index(x, self.columns)
        reach = (body.r + self.skin) * SLACK / self.size
        if reach <= 0.5:
            body.span = 0
            self.cells[body.cell].append(body)
        else:
            body.span = ceil(reach + 0.5)
            self.wide[body] = None
            for cell in self._posts(body):
                self.cells[cell].append(body)

    def remove(self, body: Body) -> None:
        if body.span:
            del self.wide[body]
            for cell in self._posts(body):
                self.cells[cell].remove(body)
        else:
            self.cells[body.cell].remove(body)
        body.cell = 0

    def shift_wide(self, body: Body, step: int) -> None:
        for cell in self._posts(body):
            self.cells[cell].remove(body)
        body.cell += step
        for cell in self._posts(body):
            self.cells[cell].append(body)

    def _posts(self, body: Body) -> list[int]:
        """The cells that list a wide body."""
        row, column = divmod(body.cell, self.stride)
        columns = _every_third(column, body.span - 1, self.columns)
        rows = _every_third(row, body.span - 1, self.rows)
        return [j * self.stride + i for j in rows for i in columns]

    def around(self, body: Body) -> tuple[list[Body], Collection[Barrier]]:
        """The bodies (itself included, wide ones perhaps twice) and barriers within its reach."""
        cells, cell, stride = self.cells, body.cell, self.stride
        if not body.span:
            up, down = cell - stride, cell + stride
            return [
                *cells[up - 1], *cells[up], *cells[up + 1],
                *cells[cell - 1], *cells[cell], *cells[cell + 1],
                *cells[down - 1], *cells[down], *cells[down + 1],
            ], self.barriers[cell]  # fmt: skip
        row, column = divmod(cell, stride)
        first, last = max(column - body.span, 1), min(column + body.span, self.columns)
        bodies: set[Body] = set()
        barriers: set[Barrier] = set()
        for j in range(max(row - body.span, 1), min(row + body.span, self.rows) + 1):
            part = slice(j * stride + first, j * stride + last + 1)
            bodies.update(*filter(None, cells[part]))
            barriers.update(*filter(None, self.barriers[part]))
        return list(bodies), barriers

    def cells_near(self, barrier: Barrier) -> Iterator[int]:
        """The cells from which a body that is not wide could touch the barrier."""
        pad = self.size / 2
        first = self._index(barrier.top - pad, self.rows)
        for row in range(first, self._index(barrier.bottom + pad, self.rows) + 1):
            start = row * self.stride
            left, right = barrier.extent(self.tops[start] - pad, self.bottoms[start] + pad)
            yield from range(
                start + self._index(left - pad, self.columns),
                start + self._index(right + pad, self.columns) + 1,
            )


def _every_third(middle: int, reach: int, count: int) -> list[int]:
    last = min(middle + reach, count)
    return [*range(max(middle - reach, 1), last, 3), last]
