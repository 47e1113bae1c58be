"""What a hit does to velocities, and the two ways out of endless hits: collapse and jams."""

from collections.abc import Collection
from math import sqrt
from typing import Any

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import Body, Island
from carom.core.engine.tolerances import (
    CLOSE_GAP,
    CLOSE_HITS,
    COLLAPSE_SPEEDS,
    JAMMED_HITS,
    TIGHT_GAP,
    TIGHT_HITS,
    TIGHT_HITS_PER_ROOT,
)

_new = tuple.__new__  # skips the constructor of the named tuple, which is written in Python


class Impacts:
    def __init__(self, bodies: Collection[Body], thinnest: float, report: Any) -> None:
        self.restitution = 1.0
        self.report = report
        self.thinnest = thinnest
        self.hits: list[Any] = []
        self.struck: dict[Island, None] = {}  # sleepers that a hit has disturbed
        self.bodies = bodies
        self.tight_limit = 0  # worked out from the bodies' masses when first needed

        # Set under gravity: hits no faster than `rest` are left to the contact solver, and a
        # flying body's true velocity is its recorded one plus gravity * (time - mid_tick).
        self.rest = 0.0
        self.gx = self.gy = self.mid_tick = 0.0

    def collide(self, a: Body, b: Body, time: float) -> None:
        if b.id < a.id:
            a, b = b, a
        avx, avy, flight_a = a.vx, a.vy, time - a.t
        bvx, bvy, flight_b = b.vx, b.vy, time - b.t
        a.x = x = a.x + avx * flight_a
        a.y = y = a.y + avy * flight_a
        b.x += bvx * flight_b
        b.y += bvy * flight_b
        a.t = b.t = time
        a.version += 1
        b.version += 1

        dx, dy = x - b.x, y - b.y
        distance = sqrt(dx * dx + dy * dy)
        if not distance:
            return
        nx, ny = dx / distance, dy / distance
        approach = (bvx - avx) * nx + (bvy - avy) * ny
        if approach <= 0.0:  # a graze that rounding has turned into a miss
            return
        point = (x - nx * a.r, y - ny * a.r)
        self.hits.append(_new(self.report, (time, a.owner, b.owner, (nx, ny), point)))
        if self.rest:
            self.struck |= {body.island: None for body in (a, b) if body.island}

        restitution = self.restitution
        if approach * (flight_a if flight_a < flight_b else flight_b) > CLOSE_GAP * distance:
            a.close_hits = b.close_hits = a.tight_hits = b.tight_hits = 0
        else:
            _count_hit(a, approach * flight_a, distance)
            _count_hit(b, approach * flight_b, distance)
            tight_hits = max(a.tight_hits, b.tight_hits)
            if self._is_jam(tight_hits):
                self._jam(a, nx, ny, tight_hits)
                self._jam(b, nx, ny, tight_hits)
                return
            if self._is_collapse(max(a.close_hits, b.close_hits), approach):
                restitution = 1.0

        change = (1.0 + restitution) * approach
        mass = a.mass + b.mass
        kick = change * (b.mass / mass)
        a.vx = avx + kick * nx
        a.vy = avy + kick * ny
        kick = change * (a.mass / mass)
        b.vx = bvx - kick * nx
        b.vy = bvy - kick * ny

    def bounce(self, body: Body, barrier: Barrier, time: float) -> None:
        flight = time - body.t
        body.x = x = body.x + body.vx * flight
        body.y = y = body.y + body.vy * flight
        body.t = time
        body.version += 1

        distance, nx, ny = barrier.convex.separation(x, y)
        approach = -(body.vx * nx + body.vy * ny)
        if approach <= 0.0:
            return
        point = (x - nx * distance, y - ny * distance)
        self.hits.append(_new(self.report, (time, body.owner, barrier.owner, (nx, ny), point)))

        _count_hit(body, approach * flight, 2.0 * max(body.r, self.thinnest))
        if self._is_jam(body.tight_hits):
            self._jam(body, nx, ny, body.tight_hits)
            return
        restitution = 1.0 if self._is_collapse(body.close_hits, approach) else self.restitution
        # Under gravity it is the true velocity that is turned round, which keeps the energy.
        true_approach = approach - (self.gx * nx + self.gy * ny) * (time - self.mid_tick)
        kick = max((1.0 + restitution) * true_approach, approach)
        body.vx += kick * nx
        body.vy += kick * ny

    def _is_collapse(self, close_hits: int, approach: float) -> bool:
        return close_hits > CLOSE_HITS and approach > COLLAPSE_SPEEDS * self.rest

    def _is_jam(self, tight_hits: int) -> bool:
        if tight_hits <= TIGHT_HITS:
            return False
        if not self.tight_limit:
            masses = [body.mass for body in self.bodies]
            root = sqrt(max(masses) / min(masses))
            self.tight_limit = TIGHT_HITS + int(TIGHT_HITS_PER_ROOT * root)
        return tight_hits > self.tight_limit

    def _jam(self, body: Body, nx: float, ny: float, tight_hits: int) -> None:
        body.tight_hits = tight_hits  # a jam spreads, so that a large one ends quickly
        if tight_hits > self.tight_limit + JAMMED_HITS:
            body.vx = body.vy = 0.0
        else:
            along = body.vx * nx + body.vy * ny
            body.vx -= along * nx
            body.vy -= along * ny


def _count_hit(body: Body, gap: float, size: float) -> None:
    """Keep count of a body's run of hits that closed next to no gap."""
    body.close_hits = body.close_hits + 1 if gap <= CLOSE_GAP * size else 0
    body.tight_hits = body.tight_hits + 1 if gap <= TIGHT_GAP * size else 0
