"""Gravity: time is cut into fixed ticks, within which every body moves in a straight line.

Between ticks, gravity changes each velocity and resting contacts push back. Within a tick the
event loop finds every hit, as it does without gravity, so nothing tunnels. A body in free fall
follows the chord of its parabola, and is reported on the parabola itself.
"""

from collections.abc import Generator
from math import floor, sqrt
from operator import attrgetter
from typing import Any

from carom.core._engine.barriers import Barrier
from carom.core._engine.body import FLYING, FRESH, HELD, WEDGED, Body, Collision
from carom.core._engine.contacts import BALLS, NOTHING, Contacts, chunks
from carom.core._engine.events import Events
from carom.core._engine.scale import Scale
from carom.core._engine.sleep import Island, Pushes, find_islands
from carom.core._engine.solver import Solver
from carom.core._engine.tolerances import CALM_TICKS, TICK_RATE, WEDGED_LOSS

SLEEP_CHECK_TICKS = 10


class GravitySolver(Solver):
    def __init__(self, events: Events, gx: float, gy: float) -> None:
        super().__init__(events)
        self.gx = events.impacts.gx = gx
        self.gy = events.impacts.gy = gy
        self.g = sqrt(gx * gx + gy * gy)

        # Tick number `count` ends at origin + count / rate.
        self.origin = self.start = self.end = events.now
        self.count = 0
        self.rate = TICK_RATE
        self.between_ticks = True

        self.awake = dict(events.bodies)
        self.islands: dict[Island, None] = {}
        self.pushes: Pushes = {}
        self.fresh: list[Body] = []  # edited during this tick
        self.scale: Scale | None = None  # for the next tick; None after an edit
        self.plan: Generator[int, None, None] | None = None  # the next tick, half worked out
        self.abandoned_plans = 0

    # Reading

    def state(self, body: Body) -> tuple[float, float, float, float]:
        x, y, vx, vy = super().state(body)
        if body.motion != FLYING:
            return x, y, vx, vy
        sag_x, sag_y, gain_x, gain_y = self._off_chord()
        return x - sag_x, y - sag_y, vx + gain_x, vy + gain_y

    def states(self) -> list[float]:
        now = self.events.now
        sag_x, sag_y, gain_x, gain_y = self._off_chord()
        values: list[float] = []
        for body in self.events.bodies:
            since = now - body.t
            vx = body.vx
            vy = body.vy
            x = body.x + vx * since
            y = body.y + vy * since
            if body.motion == FLYING:
                values += (x - sag_x, y - sag_y, body.r, vx + gain_x, vy + gain_y)
            else:
                values += (x, y, body.r, vx, vy)
        return values

    def _off_chord(self) -> tuple[float, float, float, float]:
        """How a parabola differs from its chord at present, in position and in velocity."""
        now = self.events.now
        sag = (now - self.start) * (self.end - now) / 2
        late = now - self.events.impacts.mid_tick
        return self.gx * sag, self.gy * sag, self.gx * late, self.gy * late

    # Edits

    def add(self, body: Body) -> None:
        self._abandon_plan()
        super().add(body)
        self.awake[body] = None
        self.fresh.append(body)
        self.scale = None

    def release(self, body: Body) -> None:
        self._abandon_plan()
        if body.island:
            self._wake(body.island)
        if body.motion != FRESH:
            self.fresh.append(body)
        super().release(body)
        self.scale = None

    def remove(self, body: Body) -> None:
        super().remove(body)
        del self.awake[body]

    def add_obstacle(self, barrier: Barrier) -> None:
        self._wake_all()
        super().add_obstacle(barrier)

    def remove_obstacle(self, barrier: Barrier) -> None:
        self._wake_all()
        super().remove_obstacle(barrier)

    def set_restitution(self, restitution: float) -> None:
        self._abandon_plan()
        super().set_restitution(restitution)
        self.scale = None

    def _abandon_plan(self) -> None:
        if self.plan:
            self.plan.close()
            self.plan = None
            self.abandoned_plans += 1

    def _wake(self, island: Island) -> None:
        del self.islands[island]
        self.pushes.update(island.pushes)
        for body in island.bodies:
            body.island = None
            self.awake[body] = None

    def _wake_all(self) -> None:
        self._abandon_plan()
        for island in list(self.islands):
            self._wake(island)

    def save(self) -> Any:
        events, impacts = self.events, self.events.impacts
        clock = self.origin, self.count, self.rate, self.start, self.end, self.between_ticks
        settings = impacts.mid_tick, impacts.rest, events.skin, impacts.wedged_keep
        return clock, settings, tuple(self.islands), dict(self.pushes)

    def load(self, saved: Any) -> None:
        events, impacts = self.events, self.events.impacts
        clock, settings, islands, pushes = saved
        impacts.mid_tick, impacts.rest, events.skin, impacts.wedged_keep = settings
        self.origin, self.count, self.rate, self.start, self.end, self.between_ticks = clock
        self.islands, self.pushes = dict.fromkeys(islands), dict(pushes)
        self.fresh = [body for body in events.bodies if body.motion == FRESH]
        for island in islands:
            self._put_to_sleep(island)

    # Time

    def advance(self, until: float, limit: float, just_one: bool) -> bool:
        events, hits = self.events, self.events.impacts.hits
        if events.now == until and (self.between_ticks or self.fresh):
            return True  # so that what the user has just set reads back unchanged
        while True:
            if self.between_ticks:
                if not self.awake:
                    self._skip_to(until)
                elif not self._work_on_plan(limit):
                    return False
            elif self.fresh:
                self._launch_fresh()
            first = len(hits)
            arrived = events.advance(min(until, self.end), limit, just_one)
            if self.islands:
                self._wake_those_hit(hits[first:])
            if not arrived:
                return False
            self.between_ticks = events.now == self.end
            if events.now == until:
                return True

    def _next_tick(self, count: int) -> None:
        self.count = count
        self.start = self.origin + (count - 1) / self.rate
        self.end = self.origin + count / self.rate
        self.events.impacts.mid_tick = (self.start + self.end) / 2
        self.between_ticks = False

    def _skip_to(self, until: float) -> None:
        """With everything asleep, go straight to the tick that holds `until`."""
        count = max(floor((until - self.origin) * self.rate) - 1, self.count + 1)
        while self.origin + count / self.rate < until:
            count += 1 + (count >> 50)
        self._next_tick(count)
        self.fresh.clear()

    def _launch_fresh(self) -> None:
        """Put the bodies that were edited in mid-tick on their chords."""
        sag_x, sag_y, gain_x, gain_y = self._off_chord()
        for body in self.fresh:
            if body.motion == FRESH and body in self.awake:
                body.motion = FLYING
                body.x += sag_x
                body.y += sag_y
                body.vx -= gain_x
                body.vy -= gain_y
        self.fresh.clear()

    def _wake_those_hit(self, hits: list[Collision]) -> None:
        for hit in hits:
            for thing in hit.ball, hit.other:
                body = getattr(thing, "_body", None)
                if body and body.island:
                    self._wake(body.island)

    def _work_on_plan(self, limit: float) -> bool:
        events = self.events
        if not self.plan:
            scale = self.scale or self._choose_scale()
            if not events.prepare(limit):
                return False
            self.plan = self._plan_tick(scale)
        # A caller who edits between all its small steps would never see a plan finished.
        hurry = self.abandoned_plans > 2
        for work in self.plan:
            events.overhead += work
            if events.work >= limit and not hurry:
                return False
        self.plan = None
        self.abandoned_plans = 0
        return True

    def _choose_scale(self) -> Scale:
        events = self.events
        smallest = min([body.r for body in events.bodies if body.r], default=events.height / 100)
        self.scale = scale = Scale(self.g, smallest, events.impacts.restitution)
        if scale.skin != events.skin:
            events.skin = scale.skin
            events.forget()
        return scale

    def _plan_tick(self, scale: Scale) -> Generator[int, None, None]:
        events = self.events
        bodies = list(self.awake)
        yield from self._land(bodies)
        pushes = self.pushes
        woken: list[Island] = []
        sleepers: list[Island] = []
        try:
            while True:
                yield from self._line_up(bodies, scale.tick)
                contacts = Contacts(events, scale)
                yield from contacts.find(bodies, pushes)
                if not contacts.touched:
                    break
                pushes = dict(pushes)
                for island in contacts.touched:
                    woken.append(island)
                    bodies += island.bodies
                    pushes.update(island.pushes)
            if contacts.all:
                yield from contacts.solve()
                yield from contacts.tally(self.gx / self.g, self.gy / self.g)
            if self.count % SLEEP_CHECK_TICKS == 0:
                restless = [
                    body.calm_ticks < CALM_TICKS or not _is_calm(body, scale) for body in bodies
                ]
                if not all(restless):
                    yield from find_islands(bodies, contacts.all, restless, sleepers)
        except GeneratorExit:
            for island in woken:
                for body in island.bodies:
                    body.rank = -1
            raise

        # From here on nothing yields: a snapshot sees the tick either not begun or begun.
        for island in woken:
            self._wake(island)
        self.pushes = contacts.pushes
        events.impacts.rest, events.impacts.wedged_keep = scale.rest, scale.wedged_keep
        self._commit(bodies, contacts.shifts, scale)
        for island in sleepers:
            self.islands[island] = None
            self._put_to_sleep(island)
        if scale.rate != self.rate:
            self.origin, self.count, self.rate = events.now, 0, scale.rate
        self._next_tick(self.count + 1)

    def _land(self, bodies: list[Body]) -> Generator[int, None, None]:
        """Bring each record up to the end of the last tick. Doing so twice changes nothing."""
        now = self.events.now
        _, _, gain_x, gain_y = self._off_chord()
        for part in chunks(bodies):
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

    def _line_up(self, bodies: list[Body], tick: float) -> Generator[int, None, None]:
        """Rank the bodies from the bottom up, and give each the velocity that gravity would."""
        gx, gy = self.gx, self.gy
        bodies.sort(key=attrgetter("id"))
        bodies.sort(key=lambda body: body.x * gx + body.y * gy, reverse=True)
        gain_x, gain_y = gx * tick, gy * tick
        rank = 0
        for part in chunks(bodies):
            for body in part:
                if body.motion == FRESH:
                    body.ux = body.vx + gain_x / 2
                    body.uy = body.vy + gain_y / 2
                else:  # its velocity belongs to the middle of the last tick
                    keep = 1.0 - WEDGED_LOSS if body.motion == WEDGED else 1.0
                    body.ux = body.vx * keep + gain_x
                    body.uy = body.vy * keep + gain_y
                body.grips = 0
                body.footing = NOTHING
                body.rank = rank
                rank += 1
            yield 3 * len(part)

    def _commit(
        self, bodies: list[Body], shifts: dict[Body, tuple[float, float]], scale: Scale
    ) -> None:
        events, grid, now = self.events, self.events.grid, self.events.now
        lefts, rights, tops, bottoms = grid.lefts, grid.rights, grid.tops, grid.bottoms
        events.queue.clear()
        self.fresh.clear()
        for body, (dx, dy) in shifts.items():
            body.x += dx
            body.y += dy
            if abs(dx) + abs(dy) > scale.slop / 4:
                body.calm_ticks = 0
        # Two bodies that are both this slow cannot hit, so only faster ones need a prediction.
        slow = 0.49 * scale.rest
        for body in bodies:
            body.vx = vx = body.ux
            body.vy = vy = body.uy
            body.t = now
            speed = sqrt(vx * vx + vy * vy)
            if speed > slow:
                events.unpredicted.append(body)
            if body.footing == BALLS and body.grips > 1 and speed < scale.wedged_speed:
                body.motion = WEDGED
            else:
                body.motion = HELD if body.grips else FLYING
            body.calm_ticks = body.calm_ticks + 1 if _is_calm(body, scale) else 0
            x, y, cell = body.x, body.y, body.cell
            if not (lefts[cell] <= x <= rights[cell] and tops[cell] <= y <= bottoms[cell]):
                grid.remove(body)
                grid.insert(body, x, y)
        events.overhead += 4 * len(bodies)

    def _put_to_sleep(self, island: Island) -> None:
        for body in island.bodies:
            body.vx = body.vy = 0.0
            body.island = island
            body.rank = -1
            del self.awake[body]


def _is_calm(body: Body, scale: Scale) -> bool:
    if not body.grips:
        return False
    limit = scale.wedged_calm_speed if body.footing == BALLS else scale.calm_speed
    return body.ux * body.ux + body.uy * body.uy < limit * limit
