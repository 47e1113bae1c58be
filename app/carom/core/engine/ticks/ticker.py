"""Gravity: time is cut into fixed ticks, within which every body moves in a straight line.

Between ticks, gravity changes each velocity and resting contacts push back. Within a tick the
event loop finds every hit, as it does without gravity, so nothing tunnels. A body in free fall
follows the chord of its parabola, and is reported on the parabola itself.
"""

from math import floor
from typing import Any, Final

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import FLYING, FRESH, Body, Impulses, Island
from carom.core.engine.events.loop import EventLoop
from carom.core.engine.stepper import Stepper
from carom.core.engine.ticks.thresholds import Thresholds
from carom.core.engine.ticks.tick import Tick
from carom.core.engine.tolerances import LEAST_TICK_RATE

SLEEP_CHECK_TICKS: Final = 10


class Ticker(Stepper):
    def __init__(self, events: EventLoop, gx: float, gy: float) -> None:
        super().__init__(events)
        self.gx = events.impacts.gx = gx
        self.gy = events.impacts.gy = gy

        # Tick number `count` ends at origin + count / rate.
        self.origin = self.start = self.end = events.now
        self.count = 0
        self.rate = LEAST_TICK_RATE
        self.between_ticks = True

        self.awake = dict(events.bodies)
        self.islands: dict[Island, None] = {}
        self.impulses: Impulses = {}
        self.fresh: list[Body] = []  # edited during this tick
        self.thresholds: Thresholds | None = None  # for the next tick; None after an edit
        self.plan: Tick | None = None  # the next tick, half worked out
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
        self.thresholds = None

    def release(self, body: Body) -> None:
        self._abandon_plan()
        if body.island:
            self._wake(body.island)
        if body.motion != FRESH:
            self.fresh.append(body)
        super().release(body)
        self.thresholds = None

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
        self.thresholds = None

    def close(self) -> None:
        self._abandon_plan()

    def _abandon_plan(self) -> None:
        if self.plan:
            self.plan.abandon()
            self.plan = None
            self.abandoned_plans += 1

    def _wake(self, island: Island) -> None:
        del self.islands[island]
        self.impulses.update(island.impulses)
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
        settings = impacts.mid_tick, impacts.rest, events.skin
        return clock, settings, tuple(self.islands), dict(self.impulses)

    def load(self, saved: Any) -> None:
        events, impacts = self.events, self.events.impacts
        clock, settings, islands, impulses = saved
        impacts.mid_tick, impacts.rest, events.skin = settings
        self.origin, self.count, self.rate, self.start, self.end, self.between_ticks = clock
        events.horizon = self.end
        self.islands, self.impulses = dict.fromkeys(islands), dict(impulses)
        self.fresh = [body for body in events.bodies if body.motion == FRESH]
        for island in islands:
            self._put_to_sleep(island)

    # Time

    def advance(self, until: float, limit: float, just_one: bool) -> bool:
        events, struck = self.events, self.events.impacts.struck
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
            arrived = events.advance(min(until, self.end), limit, just_one)
            while struck:
                self._wake(struck.popitem()[0])
            if not arrived:
                return False
            self.between_ticks = events.now == self.end
            if events.now == until:
                return True

    def _next_tick(self, count: int) -> None:
        self.count = count
        self.start = self.origin + (count - 1) / self.rate
        self.end = self.events.horizon = self.origin + count / self.rate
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

    def _work_on_plan(self, limit: float) -> bool:
        events = self.events
        if not self.plan:
            thresholds = self.thresholds or self._choose_thresholds()
            if not events.prepare(limit):
                return False
            may_sleep = self.count % SLEEP_CHECK_TICKS == 0
            self.plan = Tick(events, thresholds, list(self.awake), self.impulses, may_sleep)
        # A caller who edits between all its small steps would never see a plan finished.
        hurry = self.abandoned_plans > 2
        for work in self.plan.steps:
            events.overhead += work
            if events.work >= limit and not hurry:
                return False
        self._begin(self.plan)
        self.plan = None
        self.abandoned_plans = 0
        return True

    def _choose_thresholds(self) -> Thresholds:
        events = self.events
        smallest = min([body.r for body in events.bodies if body.r], default=events.height / 100)
        self.thresholds = thresholds = Thresholds(
            self.gx, self.gy, smallest, events.impacts.restitution
        )
        if thresholds.skin != events.skin:
            events.skin = thresholds.skin
            events.forget()
        return thresholds

    def _begin(self, tick: Tick) -> None:
        for island in tick.woken:
            self._wake(island)
        tick.commit()
        self.impulses = tick.contacts.impulses
        self.fresh.clear()
        for island in tick.sleepers:
            self.islands[island] = None
            self._put_to_sleep(island)
        if tick.thresholds.rate != self.rate:
            self.origin, self.count, self.rate = self.events.now, 0, tick.thresholds.rate
        self._next_tick(self.count + 1)

    def _put_to_sleep(self, island: Island) -> None:
        for body in island.bodies:
            body.vx = body.vy = 0.0
            body.island = island
            body.rank = -1
            del self.awake[body]
