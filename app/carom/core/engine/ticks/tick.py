"""Working out every awake body's velocity for the next tick under gravity."""

from collections.abc import Iterator
from math import sqrt
from operator import attrgetter

from carom.core.engine.body import FLYING, FRESH, HELD, WEDGED, Body, Impulses, Island
from carom.core.engine.events.loop import EventLoop
from carom.core.engine.events.queue import EventQueue
from carom.core.engine.ticks.contacts import BALLS, NOTHING, Contacts, chunks
from carom.core.engine.ticks.islands import find_islands
from carom.core.engine.ticks.thresholds import Thresholds
from carom.core.engine.tolerances import CALM_TICKS, WEDGED_FRICTION, WEDGED_LOSS


class Tick:
    """A plan for one tick. `steps` makes it a little at a time, yielding the work of each part.

    Until `commit`, nothing that a reader or a snapshot can see has changed.
    """

    def __init__(
        self,
        events: EventLoop,
        thresholds: Thresholds,
        bodies: list[Body],
        impulses: Impulses,
        may_sleep: bool,
    ) -> None:
        self.events = events
        self.thresholds = thresholds
        self.bodies = bodies
        self.contacts = Contacts(events, thresholds)
        self.woken: list[Island] = []
        self.sleepers: list[Island] = []
        self.steps = self._plan(impulses, may_sleep)

    def abandon(self) -> None:
        for island in self.woken:
            for body in island.bodies:
                body.rank = -1

    def _plan(self, impulses: Impulses, may_sleep: bool) -> Iterator[int]:
        yield from self._land()
        while True:
            yield from self._line_up()
            yield from self.contacts.find(self.bodies, impulses)
            if not self.contacts.touched:
                break
            impulses = dict(impulses)
            for island in self.contacts.touched:
                self.woken.append(island)
                self.bodies += island.bodies
                impulses.update(island.impulses)
            self.contacts = Contacts(self.events, self.thresholds)
        if self.contacts.all:
            yield from self.contacts.solve()
            yield from self.contacts.tally()
            if may_sleep:
                yield from self._find_sleepers()

    def _land(self) -> Iterator[int]:
        """Bring each record up to the end of the last tick. Doing so twice changes nothing."""
        now, thresholds = self.events.now, self.thresholds
        late = now - self.events.impacts.mid_tick
        gain_x, gain_y = thresholds.gx * late, thresholds.gy * late
        for part in chunks(self.bodies):
            for body in part:
                since = now - body.t
                body.x += body.vx * since
                body.y += body.vy * since
                body.t = now
                if body.motion == FLYING:
                    body.motion = FRESH
                    body.vx += gain_x
                    body.vy += gain_y
            yield 2 * len(part)

    def _line_up(self) -> Iterator[int]:
        """Rank the bodies from the bottom up, and give each the velocity that gravity would."""
        bodies, gx, gy = self.bodies, self.thresholds.gx, self.thresholds.gy
        bodies.sort(key=attrgetter("id"))
        bodies.sort(key=lambda body: body.x * gx + body.y * gy, reverse=True)
        yield 2 * len(bodies)
        gain_x, gain_y = gx * self.thresholds.tick, gy * self.thresholds.tick
        rank = 0
        for part in chunks(bodies):
            for body in part:
                vx, vy = body.vx, body.vy
                if body.motion == FRESH:
                    body.ux = vx + gain_x / 2.0
                    body.uy = vy + gain_y / 2.0
                else:  # its velocity belongs to the middle of the last tick
                    if body.motion == WEDGED:
                        loss, friction = WEDGED_LOSS, WEDGED_FRICTION * body.load
                        speed = sqrt(vx * vx + vy * vy)
                        if loss * speed > friction and vx * gx + vy * gy > 0.0:
                            loss = friction / speed
                        vx -= vx * loss
                        vy -= vy * loss
                    body.ux = vx + gain_x
                    body.uy = vy + gain_y
                body.grips = 0
                body.next_load = 0.0
                body.footing = NOTHING
                body.rank = rank
                rank += 1
            yield 2 * len(part)

    def _find_sleepers(self) -> Iterator[int]:
        restless = [b.calm_ticks < CALM_TICKS or not self._is_calm(b) for b in self.bodies]
        for body in self.contacts.squeezed:
            restless[body.rank] = True
        yield len(restless)
        if not all(restless):
            yield from find_islands(self.bodies, self.contacts.all, restless, self.sleepers)

    def _is_calm(self, body: Body) -> bool:
        in_heap = body.grips > 1 or body.footing == BALLS
        limit = self.thresholds.wedged_calm_speed if in_heap else self.thresholds.calm_speed
        return body.grips > 0 and body.ux * body.ux + body.uy * body.uy < limit * limit

    def commit(self) -> None:
        """Set every body on its way. This happens at once, so a snapshot sees all of it or none."""
        events, thresholds, grid, now = (
            self.events,
            self.thresholds,
            self.events.grid,
            self.events.now,
        )
        lefts, rights, tops, bottoms = grid.lefts, grid.rights, grid.tops, grid.bottoms
        events.impacts.rest = thresholds.rest
        events.queue = EventQueue(events.queue.rate)
        for body, (dx, dy) in self.contacts.shifts.items():
            body.x += dx
            body.y += dy
            if abs(dx) + abs(dy) > thresholds.slop / 4:
                body.calm_ticks = 0
        # Two bodies that are both this slow cannot hit, so only faster ones need a prediction.
        slow = 0.49 * thresholds.rest
        for body in self.bodies:
            body.vx = vx = body.ux
            body.vy = vy = body.uy
            body.t = now
            speed = sqrt(vx * vx + vy * vy)
            if speed > slow or body.r <= thresholds.skin:
                events.unpredicted.append(body)
            if body.footing == BALLS and body.grips > 1 and speed < thresholds.wedged_speed:
                body.motion = WEDGED
                body.load = body.next_load
                calm = speed < thresholds.wedged_calm_speed
            elif body.grips:
                body.motion = HELD
                calm = self._is_calm(body)
            else:
                body.motion = FLYING
                calm = False
            body.calm_ticks = body.calm_ticks + 1 if calm else 0
            x, y, cell = body.x, body.y, body.cell
            if not (lefts[cell] <= x <= rights[cell] and tops[cell] <= y <= bottoms[cell]):
                grid.remove(body)
                grid.insert(body, x, y)
        events.overhead += 3 * len(self.bodies)
