"""Resting contact: the impulses that keep slow, touching bodies apart for one tick.

Each step is a generator that yields the work it has done now and then, so that a budget can
interrupt it. They write only to the bodies' scratch values, so they can also be abandoned.
"""

from collections.abc import Collection, Iterator, Sequence
from math import sqrt
from typing import Any, Final, TypeVar

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import Body, Impulses, Island
from carom.core.engine.events.loop import EVENT, EventLoop
from carom.core.engine.ticks.thresholds import Thresholds
from carom.core.engine.tolerances import (
    AWAKE_OVERLAP,
    CONTACT_VISITS,
    FEWEST_ITERATIONS,
    ITERATIONS_PER_WEIGHT,
    LEAST_SHARE,
    MOST_ITERATIONS,
    MOST_SHIFT,
    OVER_RELAXATION,
    RECOVERY,
    STEEPEST_FOOTING,
)

_T = TypeVar("_T")

# [key, upper body, lower body, nx, ny, upper's share, lower's share, slack, impulse].
# The normal points to the upper body, `slack` is the approach speed that would just close the gap,
# and `impulse` is how much the contact has added to the pair's parting speed. Unpacking a list is
# much quicker than reading as many attributes.
Contact = list[Any]
IMPULSE: Final = 8

# What a body stands on.
NOTHING, BALLS, GROUND = 0, 1, 2


def chunks(items: Sequence[_T], size: int = 128) -> Iterator[Sequence[_T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


class Contacts:
    def __init__(self, events: EventLoop, thresholds: Thresholds) -> None:
        self.events = events
        self.thresholds = thresholds
        self.all: list[Contact] = []
        self.fixed: list[Contact] = []  # those with a barrier
        self.shifts: dict[Body, tuple[float, float]] = {}  # the way out, for those in a barrier
        self.squeezed: list[Body] = []  # too deep in another body to sleep
        self.touched: dict[Island, None] = {}  # sleepers that have to join in
        self.impulses: Impulses = {}
        # Stands in for every barrier: its share of each impulse is 0.
        self.ground = ground = Body(None, 0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0)
        ground.ux = ground.uy = ground.next_load = 0.0
        ground.grips, ground.footing = 0, GROUND

    def find(self, bodies: list[Body], impulses: Impulses) -> Iterator[int]:
        """List contacts from the bottom up, each starting from the impulse it needed last time."""
        events, thresholds, contacts = self.events, self.thresholds, self.all
        around, wide, last_impulse = events.grid.around, events.grid.wide, impulses.get
        rest, rate, slop = thresholds.rest, float(thresholds.rate), thresholds.slop
        margin, most_share = rest * thresholds.tick, 1.0 - LEAST_SHARE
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
                    if approach > rest and (gap > 0.0 or approach > thresholds.sinking_speed):
                        continue  # a real hit, which is the event loop's business
                    if other.island and other.rank < 0:
                        self.touched[other.island] = None
                    a, b = body.id, other.id
                    key = a * a + b if a > b else b * b + a
                    impulse = last_impulse(key, 0.0)
                    if gap > 0.0:
                        # Snapping a loaded contact shut would keep a deep heap ringing.
                        slack = gap * rate * RECOVERY if impulse else gap * rate
                    elif gap > -slop or impulse > thresholds.crushing_impulse:
                        slack = 0.0
                    else:
                        slack = max((gap + slop) * RECOVERY * rate, -rest / 2)
                        if gap < -AWAKE_OVERLAP * min(body.r, other.r):
                            self.squeezed.append(body)
                    share = other.mass / (body.mass + other.mass)
                    if not LEAST_SHARE < share < most_share:
                        share = LEAST_SHARE if share < 0.5 else most_share
                    found.append([key, body, other, nx, ny, share, 1.0 - share, slack, impulse])
                if barriers:
                    found += self._find_fixed(body, barriers, impulses)
                if len(found) > 1:
                    if wide:  # those can be listed twice
                        found = list({contact[0]: contact for contact in found}.values())
                    found.sort()  # the order within a cell must not matter
                contacts += found
            events.checks += checks
            yield 2 * EVENT * len(part)

    def _find_fixed(
        self, body: Body, barriers: Collection[Barrier], impulses: Impulses
    ) -> list[Contact]:
        thresholds = self.thresholds
        r = max(body.r, self.events.thinnest)
        found = []
        sunk = []
        for barrier in barriers:
            distance, nx, ny = barrier.convex.separation(body.x, body.y)
            slack = (distance - r) * thresholds.rate
            fastest = thresholds.rest if slack > 0.0 else thresholds.sinking_speed
            if slack < thresholds.rest and body.vx * nx + body.vy * ny >= -fastest:
                low, high = sorted((barrier.id, body.id))
                key = -(high * high + low)
                impulse = impulses.get(key, 0.0)
                found.append([key, body, self.ground, nx, ny, 1.0, 0.0, max(slack, 0.0), impulse])
                if distance < r - thresholds.slop:
                    sunk.append((key, r - distance - thresholds.slop / 2, nx, ny))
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
            for _, a, b, nx, ny, share_a, share_b, _, impulse in part:
                if impulse:
                    load += impulse
                    nx *= impulse
                    ny *= impulse
                    a.ux += nx * share_a
                    a.uy += ny * share_a
                    b.ux -= nx * share_b
                    b.uy -= ny * share_b
            yield len(part)
        depth = load / 2 / len(self.all) / self.thresholds.weight
        needed = max(int(min(depth * ITERATIONS_PER_WEIGHT, MOST_ITERATIONS)), FEWEST_ITERATIONS)
        iterations = min(max(CONTACT_VISITS // len(self.all), needed), MOST_ITERATIONS)
        tolerance = self.thresholds.calm_speed * 1e-6
        for left in range(iterations, 0, -1):
            # With iterations to spare, plain ones leave a simple stack exactly at rest.
            relaxation = OVER_RELAXATION if left > 1 + (iterations - needed) // 2 else 1.0
            before = [contact[IMPULSE] for contact in self.all] if iterations > needed else []
            for part in parts:
                _iterate(part, relaxation)
                yield 2 * len(part)
            if before and all(
                abs(c[IMPULSE] - p) <= tolerance for c, p in zip(self.all, before, strict=True)
            ):
                break
        # Whatever error is left must not carry a ball into a barrier.
        for part in chunks(self.fixed):
            _iterate(part, 1.0)
            yield 2 * len(part)

    def tally(self) -> Iterator[int]:
        """Note each impulse, and for each body how many grip it and what it stands on."""
        impulses, ground, thresholds = self.impulses, self.ground, self.thresholds
        up_x, up_y = -thresholds.gx / thresholds.g, -thresholds.gy / thresholds.g
        for part in chunks(self.all, 512):
            for key, a, b, nx, ny, share_a, share_b, _, impulse in part:
                if impulse:
                    impulses[key] = impulse
                    a.grips += 1
                    b.grips += 1
                    a.next_load += impulse * share_a
                    b.next_load += impulse * share_b
                    if (
                        b.footing
                        and a.footing != GROUND
                        and nx * up_x + ny * up_y > STEEPEST_FOOTING
                    ):
                        a.footing = GROUND if b is ground else BALLS
            yield len(part)


def _iterate(contacts: Sequence[Contact], relaxation: float) -> None:
    """Put each contact right in turn."""
    for contact in contacts:
        _, a, b, nx, ny, share_a, share_b, slack, impulse = contact
        extra = ((b.ux - a.ux) * nx + (b.uy - a.uy) * ny - slack) * relaxation
        total = impulse + extra
        if total > 0.0:
            contact[IMPULSE] = total
        elif impulse:  # a contact can only push
            contact[IMPULSE] = 0.0
            extra = -impulse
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
