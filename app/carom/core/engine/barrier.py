"""The engine's record of a wall or an obstacle."""

from math import inf
from typing import Any

from carom.core.engine.tolerances import ROUND_OFF, TOUCHING
from carom.core.geometry.convex import Convex, half_plane


class Barrier:
    """A fixed convex thing, there since time t."""

    __slots__ = ("convex", "id", "owner", "t", "version")

    def __init__(self, owner: Any, convex: Convex, t: float, id: int) -> None:
        self.owner = owner
        self.convex = convex
        self.t = t
        self.id = id
        self.version = 0

    def time_to_hit(self, x: float, y: float, vx: float, vy: float, r: float, rest: float) -> float:
        """How long until the ball hits at a normal speed above `rest`; inf if it never does."""
        distance, nx, ny = self.convex.separation(x, y)
        approach = -(vx * nx + vy * ny)
        if approach <= rest:  # beside a convex shape the approach can only get slower
            return inf
        if self.id >= 4:  # a wall's normal is exact, so touching needs no special care
            if distance - r > r * TOUCHING:
                return self.convex.time_of_impact(x, y, vx, vy, r, rest)
            if approach <= ROUND_OFF * (abs(vx) + abs(vy)):
                return inf
        return max(distance - r, 0.0) / approach


def walls(width: float, height: float) -> tuple[Barrier, ...]:
    sides = {
        "left": half_plane((0.0, 0.0), (1.0, 0.0), (-inf, -inf, 0.0, inf)),
        "right": half_plane((width, 0.0), (-1.0, 0.0), (width, -inf, inf, inf)),
        "top": half_plane((0.0, 0.0), (0.0, 1.0), (-inf, -inf, inf, 0.0)),
        "bottom": half_plane((0.0, height), (0.0, -1.0), (-inf, height, inf, inf)),
    }
    return tuple([Barrier(name, side, 0.0, id) for id, (name, side) in enumerate(sides.items())])
