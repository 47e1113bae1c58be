"""Resting contact: the pushes that keep slow, touching bodies apart for one tick.

Each step is a generator that yields the work it has done now and then, so that a budget can
interrupt it. They write only to the bodies' scratch values, so they can also be abandoned.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Any, TypeVar

from carom.core._engine.body import Body
from carom.core._engine.events import OVERHEAD, Events
from carom.core._engine.sleep import Island, Pushes
from carom.core._engine.tolerances import CONTACT_VISITS, FEWEST_SWEEPS, MOST_SHIFT, MOST_SWEEPS

_T = TypeVar("_T")

# [key, upper body, lower body, nx, ny, upper's share, lower's share, slack, push, gap].
# The normal points to the upper body, `slack` is the approach speed that would just close the gap,
# and `push` is how much the contact has added to the pair's parting speed. Unpacking a list is
# much quicker than reading as many attributes.
Contact = list[Any]
PUSH = 8

OVER = 1.0
SHOCK = 0.5


def chunks(items: Sequence[_T], size: int = 128) -> Iterator[Sequence[_T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


class Contacts:
    def __init__(self, events: Events, tick: float, slop: float) -> None:
        self.events = events
        self.tick = tick
        self.slop = slop
        self.all: list[Contact] = []
        self.fixed: list[Contact] = []  # those with a barrier
        self.touched: dict[Island, None] = {}  # sleepers that have to join in
        # Stands in for every barrier: its share of each push is 0.
        self.ground = ground = Body(0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0)
        ground.ux = ground.uy = ground.shift_x = ground.shift_y = 0.0

    def find(self, bodies: list[Body], pushes: Pushes) -> Iterator[int]:
        """List contacts from the bottom up, each starting from the push it needed last time."""
        events, contacts, tick, ground = self.events, self.all, self.tick, self.ground
        around, rest, last_push = events.grid.around, events.rest, pushes.get
        margin = rest * tick
        for part in chunks(bodies, 32):
            checks = 0
            for body in part:
                x, y, r, rank = body.x, body.y, body.r, body.rank
                others, barriers = around(body)
                checks += len(others) - 1
                found = []
                for other in others:
                    if other.rank < rank:
                        dx = x - other.x
                        dy = y - other.y
                        reach = r + other.r + margin
                        apart = dx * dx + dy * dy
                        if apart < reach * reach:
                            distance = sqrt(apart)
                            if distance:
                                nx = dx / distance
                                ny = dy / distance
                            else:
                                nx, ny = _any_direction(body.id + other.id)
                            if (other.vx - body.vx) * nx + (other.vy - body.vy) * ny > rest:
                                continue  # a real hit, which is the event loop's business
                            if other.rank < 0 and other.island:
                                self.touched[other.island] = None
                            a, b = body.id, other.id
                            key = (a, b) if a < b else (b, a)
                            gap = distance - r - other.r
                            share = other.mass / (body.mass + other.mass)
                            slack = gap / tick if gap > 0.0 else 0.0
                            push = last_push(key, 0.0)
                            found.append(
                                [key, body, other, nx, ny, share, 1.0 - share, slack, push, gap]
                            )
                if barriers:
                    r = max(r, events.thinnest)
                    for barrier in barriers:
                        distance, nx, ny = barrier.separation(x, y)
                        gap = distance - r
                        if gap < margin and body.vx * nx + body.vy * ny >= -rest:
                            key = (-barrier.id - 1, body.id)
                            slack = gap / tick if gap > 0.0 else 0.0
                            push = last_push(key, 0.0)
                            found.append([key, body, ground, nx, ny, 1.0, 0.0, slack, push, gap])
                if found:
                    found.sort()  # the order within a cell must not matter
                    contacts += found
            events.checks += checks
            yield 2 * OVERHEAD * len(part)
        self.fixed = [contact for contact in contacts if contact[2] is ground]

    def solve(self, tolerance: float) -> Iterator[int]:
        """Change ux and uy until no contact closes by more than its gap."""
        parts = list(chunks(self.all))
        for part in parts:
            for _, a, b, nx, ny, share_a, share_b, _, push, _ in part:
                if push:
                    nx *= push
                    ny *= push
                    a.ux += nx * share_a
                    a.uy += ny * share_a
                    b.ux -= nx * share_b
                    b.uy -= ny * share_b
            yield len(part)
        sweeps = min(max(CONTACT_VISITS // len(self.all), FEWEST_SWEEPS), MOST_SWEEPS)
        for _ in range(sweeps):
            changed = False
            for part in parts:
                changed |= _sweep(part, tolerance, OVER)
                yield 2 * len(part)
            if not changed:
                break
        # Whatever error is left must not carry a ball into a barrier.
        for part in chunks(self.fixed):
            _sweep(part, tolerance, 1.0)
            yield 2 * len(part)

    def separate(self) -> Iterator[int]:
        """Set shift_x and shift_y so as to undo overlap. That changes no velocity."""
        slop = self.slop
        for part in (*chunks(self.all), *chunks(self.fixed)):
            for _, a, b, nx, ny, share_a, share_b, _, _, gap in part:
                depth = (b.shift_x - a.shift_x) * nx + (b.shift_y - a.shift_y) * ny - gap - slop
                if depth > 0.0:
                    if share_b:
                        depth = min(depth, MOST_SHIFT * min(a.r, b.r))
                        # The upper body gives way more, so that one pass can lift a whole heap.
                        share_b *= SHOCK
                        b.shift_x -= nx * depth * share_b
                        b.shift_y -= ny * depth * share_b
                        depth *= 1.0 - share_b
                    a.shift_x += nx * depth
                    a.shift_y += ny * depth
            yield len(part)


def _sweep(contacts: Sequence[Contact], tolerance: float, over: float) -> bool:
    """Put each contact right in turn. True if any was off by more than `tolerance`."""
    changed = False
    for contact in contacts:
        _, a, b, nx, ny, share_a, share_b, slack, push, _ = contact
        extra = ((b.ux - a.ux) * nx + (b.uy - a.uy) * ny - slack) * over
        if extra < -push:  # a contact can only push
            if not push:
                continue
            extra = -push
        contact[PUSH] = push + extra
        nx *= extra
        ny *= extra
        a.ux += nx * share_a
        a.uy += ny * share_a
        b.ux -= nx * share_b
        b.uy -= ny * share_b
        if not changed and abs(extra) > tolerance:
            changed = True
    return changed


def _any_direction(seed: int) -> tuple[float, float]:
    """A normal for two bodies with the same centre. It varies, so that a stack fans out."""
    slope = seed * 0.6180339887 % 2.0 - 1.0
    return (1 - slope * slope) / (1 + slope * slope), 2 * slope / (1 + slope * slope)
