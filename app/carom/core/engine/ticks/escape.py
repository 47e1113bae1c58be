"""The way out for a body that has been put inside barriers."""

from heapq import heapreplace
from math import sqrt
from typing import Final

from carom.core.engine.body import Body
from carom.core.engine.events.index import BARRIER, Index
from carom.core.engine.supports import Support, project
from carom.core.engine.tolerances import DEPTH, ESCAPE_STEPS

# Up comes first. These need no sine, which rounds differently from one machine to the next.
_WAYS: Final = [
    (x / sqrt(x * x + y * y), y / sqrt(x * x + y * y))
    for y in range(-2, 3)
    for x in (0, -1, 1, -2, 2)
    if max(abs(x), abs(y)) == 2
]


def allowed_depth(index: Index, r: float) -> float:
    return DEPTH * r + index.thinnest / 1024


def way_out(index: Index, body: Body, r: float, supports: list[Support]) -> tuple[float, float]:
    """The nearest free place by those surfaces, or else in one of sixteen directions.

    `geometry.escape` finds the very nearest, but not with the same bits on every machine.
    """
    allowed = allowed_depth(index, r)

    def depth_at(x: float, y: float) -> float:
        solids = index.solids_at(body, x, y)
        index.overhead += BARRIER * len(solids)
        return max([r - b.separation(x, y, index.now)[0] for b in solids], default=0.0)

    for support in supports:
        support.least = -support.gap
    shift = project(0.0, 0.0, supports)
    if shift is not None and depth_at(body.x + shift[0], body.y + shift[1]) <= allowed:
        return body.x + shift[0], body.y + shift[1]
    probes = [(0.0, way) for way in range(len(_WAYS))]
    for _ in range(ESCAPE_STEPS):
        distance, way = probes[0]
        x, y = body.x + _WAYS[way][0] * distance, body.y + _WAYS[way][1] * distance
        depth = depth_at(x, y)
        if depth <= allowed:
            return x, y
        heapreplace(probes, (distance + max(depth, r / 16, distance / 64), way))
    return body.x, body.y
