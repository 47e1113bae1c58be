"""Resting contact: the pushes that keep slow, touching bodies apart for one tick.

Each step is a generator that yields the work it has done now and then, so that a budget can
interrupt it. They write only to the bodies' scratch values, so they can also be abandoned.
"""

from collections.abc import Collection, Iterator, Sequence
from math import sqrt
from typing import Any, TypeVar

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import Body
from carom.core.engine.events.loop import EVENT, Events
from carom.core.engine.ticks.islands import Island, Pushes
from carom.core.engine.ticks.thresholds import Scale
from carom.core.engine.tolerances import (
    AWAKE_OVERLAP,
    CONTACT_VISITS,
    FEWEST_SWEEPS,
    LEAST_SHARE,
    MOST_SHIFT,
    MOST_SWEEPS,
    OVERSHOOT,
    RECOVERY,
    STEEPEST_FOOTING,
    SWEEPS_PER_WEIGHT,
)

_T = TypeVar("_T")

# [key, upper body, lower body, nx, ny, upper's share, lower's share, slack, push].
# The normal points to the upper body, `slack` is the approach speed that would just close the gap,
# and `push` is how much the contact has added to the pair's parting speed. Unpacking a list is
# much quicker than reading as many attributes.
Contact = list[Any]
PUSH = 8

# What a body stands on.
NOTHING, BALLS, GROUND = 0, 1, 2


def chunks(items: Sequence[_T], size: int = 128) -> Iterator[Sequence[_T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


class Contacts:
    def __init__(self, events: Events, scale: Scale) -> None:
        self.events = events
        self.scale = scale
        self.all: list[Contact] = []
        self.fixed: list[Contact] = []  # those with a barrier
        self.shifts: dict[Body, tuple[float, float]] = {}  # the way out, for those in a barrier
        self.squeezed: list[Body] = []  # too deep in another body to sleep
        self.touched: dict[Island, None] = {}  # sleepers that have to join in
        self.pushes: Pushes = {}
        # Stands in for every barrier: its share of each push is 0.
        self.ground = ground = Body(0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0)
        ground.ux = ground.uy = ground.next_load = 0.0
        ground.grips, ground.footing = 0, GROUND

    def find(self, bodies: list[Body], pushes: Pushes) -> Iterator[int]:
        """List contacts from the bottom up, each starting from the push it needed last time."""
        events, scale, contacts = self.events, self.scale, self.all
        around, wide, last_push = events.grid.around, events.grid.wide, pushes.get
        rest, rate, slop = scale.rest, float(scale.rate), scale.slop
        margin, most_share = rest * scale.tick, 1.0 - LEAST_SHARE
        for part in chunks(bodies, 32):
            checks = 0
            for body in part:
                x, y, rank = body.x, body.y, body.rank
                r = body.r + margin
                others, barriers = around(body)
                checks += len(others)
                found = []
                for other in others:
                    if other.rank >= rank:
                        continue
                    dx = x - other.x
                    dy = y - other.y
                    reach = r + other.r
                    apart = dx * dx + dy * dy
                    if apart >= reach * reach:
                        continue
                    if distance := sqrt(apart):
                        nx = dx / distance
                        ny = dy / distance
                    else:
                        nx, ny = _any_direction(body.id + other.id)
                    gap = distance - reach + margin
                    approach = (other.vx - body.vx) * nx + (other.vy - body.vy) * ny
                    if approach > rest and (gap > 0.0 or approach > scale.sinking_speed):
                        continue  # a real hit, which is the event loop's business
                    if other.island and other.rank < 0:
                        self.touched[other.island] = None
                    a, b = body.id, other.id
                    key = a * a + b if a > b else b * b + a
                    push = last_push(key, 0.0)
                    if gap > 0.0:
                        # Snapping a loaded contact shut would keep a deep heap ringing.
                        slack = gap * rate * RECOVERY if push else gap * rate
                    elif gap > -slop or push > scale.crushing_push:
                        slack = 0.0
                    else:
                        slack = max((gap + slop) * RECOVERY * rate, -rest / 2)
                        if gap < -AWAKE_OVERLAP * min(body.r, other.r):
                            self.squeezed.append(body)
                    share = other.mass / (body.mass + other.mass)
                    if not LEAST_SHARE < share < most_share:
                        share = LEAST_SHARE if share < 0.5 else most_share
                    found.append([key, body, other, nx, ny, share, 1.0 - share, slack, push])
                if barriers:
                    found += self._find_fixed(body, barriers, pushes)
                if len(found) > 1:
                    if wide:  # those can be listed twice
                        found = list({contact[0]: contact for contact in found}.values())
                    found.sort()  # the order within a cell must not matter
                contacts += found
            events.checks += checks
            yield 2 * EVENT * len(part)

    def _find_fixed(
        self, body: Body, barriers: Collection[Barrier], pushes: Pushes
    ) -> list[Contact]:
        scale = self.scale
        r = max(body.r, self.events.thinnest)
        found = []
        sunk = []
        for barrier in barriers:
            distance, nx, ny = barrier.convex.separation(body.x, body.y)
            slack = (distance - r) * scale.rate
            fastest = scale.rest if slack > 0.0 else scale.sinking_speed
            if slack < scale.rest and body.vx * nx + body.vy * ny >= -fastest:
                low, high = sorted((barrier.id, body.id))
                key = -(high * high + low)
                push = pushes.get(key, 0.0)
                found.append([key, body, self.ground, nx, ny, 1.0, 0.0, max(slack, 0.0), push])
                if distance < r - scale.slop:
                    sunk.append((key, r - distance - scale.slop / 2, nx, ny))
        if sunk:
            x = y = 0.0
            for _, depth, nx, ny in sorted(sunk):
                step = min(depth, MOST_SHIFT * max(r, depth))
                x += nx * step
                y += ny * step
            self.shifts[body] = x, y
        found.sort()
        self.fixed += found
        return found

    def solve(self) -> Iterator[int]:
        """Change ux and uy until no contact closes by more than its gap."""
        parts = list(chunks(self.all))
        load = 0.0
        for part in parts:
            for _, a, b, nx, ny, share_a, share_b, _, push in part:
                if push:
                    load += push
                    nx *= push
                    ny *= push
                    a.ux += nx * share_a
                    a.uy += ny * share_a
                    b.ux -= nx * share_b
                    b.uy -= ny * share_b
            yield len(part)
        depth = load / 2 / len(self.all) / self.scale.weight
        needed = max(int(min(depth * SWEEPS_PER_WEIGHT, MOST_SWEEPS)), FEWEST_SWEEPS)
        sweeps = min(max(CONTACT_VISITS // len(self.all), needed), MOST_SWEEPS)
        tolerance = self.scale.calm_speed * 1e-6
        for left in range(sweeps, 0, -1):
            # With sweeps to spare, plain ones leave a simple stack exactly at rest.
            overshoot = OVERSHOOT if left > 1 + (sweeps - needed) // 2 else 1.0
            before = [contact[PUSH] for contact in self.all] if sweeps > needed else []
            for part in parts:
                _sweep(part, overshoot)
                yield 2 * len(part)
            if before and all(
                abs(c[PUSH] - p) <= tolerance for c, p in zip(self.all, before, strict=True)
            ):
                break
        # Whatever error is left must not carry a ball into a barrier.
        for part in chunks(self.fixed):
            _sweep(part, 1.0)
            yield 2 * len(part)

    def tally(self) -> Iterator[int]:
        """Note each push, and for each body how many grip it and what it stands on."""
        pushes, ground, scale = self.pushes, self.ground, self.scale
        up_x, up_y = -scale.gx / scale.g, -scale.gy / scale.g
        for part in chunks(self.all, 512):
            for key, a, b, nx, ny, share_a, share_b, _, push in part:
                if push:
                    pushes[key] = push
                    a.grips += 1
                    b.grips += 1
                    a.next_load += push * share_a
                    b.next_load += push * share_b
                    if (
                        b.footing
                        and a.footing != GROUND
                        and nx * up_x + ny * up_y > STEEPEST_FOOTING
                    ):
                        a.footing = GROUND if b is ground else BALLS
            yield len(part)


def _sweep(contacts: Sequence[Contact], overshoot: float) -> None:
    """Put each contact right in turn."""
    for contact in contacts:
        _, a, b, nx, ny, share_a, share_b, slack, push = contact
        extra = ((b.ux - a.ux) * nx + (b.uy - a.uy) * ny - slack) * overshoot
        total = push + extra
        if total > 0.0:
            contact[PUSH] = total
        elif push:  # a contact can only push
            contact[PUSH] = 0.0
            extra = -push
        else:
            continue
        nx *= extra
        ny *= extra
        a.ux += nx * share_a
        a.uy += ny * share_a
        b.ux -= nx * share_b
        b.uy -= ny * share_b


def _any_direction(seed: int) -> tuple[float, float]:
    """A normal for two bodies with the same centre. It varies, so that a stack fans out."""
    slope = seed * 0.6180339887 % 2.0 - 1.0
    return (1 - slope * slope) / (1 + slope * slope), 2 * slope / (1 + slope * slope)
