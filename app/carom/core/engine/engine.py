"""The engine's whole interface. Its callers check the arguments, and keep its handles unopened."""

from math import fsum, inf
from typing import Any

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import RECORD, Body
from carom.core.engine.events.loop import UNIT, EventLoop
from carom.core.engine.stepper import Stepper
from carom.core.engine.tolerances import LARGEST
from carom.core.geometry.convex import Convex


class Engine:
    """Bodies and barriers in a box. Each has an `owner`, by which hits name it.

    A hit is reported as a `report`, a tuple of time, owner, other owner, normal and point.
    `cell_size` fixes the grid, to show that it has no effect on a run.
    """

    def __init__(self, width: float, height: float, report: Any, cell_size: float = 0.0) -> None:
        self.width, self.height = width, height
        self.gravity = 0.0, 0.0
        self.hit_count = 0
        self._events = EventLoop(width, height, report, cell_size)
        self._stepper = Stepper(self._events)
        self._time_remainder = 0.0
        self._last_id = len(self._events.walls)

    @property
    def time(self) -> float:
        return self._events.now

    @property
    def checks(self) -> int:
        return self._events.checks

    @property
    def restitution(self) -> float:
        return self._events.impacts.restitution

    def set_restitution(self, restitution: float) -> None:
        if restitution != self.restitution:
            self._stepper.set_restitution(restitution)

    def set_gravity(self, gravity: tuple[float, float]) -> None:
        if gravity != self.gravity:
            for body in self._events.bodies:
                self._stepper.pin(body)
            self.gravity = gravity
            self._choose_stepper()

    def _choose_stepper(self) -> None:
        self._stepper.close()
        gx, gy = self.gravity
        if max(abs(gx), abs(gy)) < 1 / LARGEST:
            self._stepper = Stepper(self._events)
        else:
            from carom.core.engine.ticks.ticker import Ticker  # loaded only when needed

            self._stepper = Ticker(self._events, gx, gy)

    # Contents

    def add_body(
        self, owner: Any, x: float, y: float, r: float, vx: float, vy: float, mass: float
    ) -> Body:
        self._last_id += 1
        body = Body(owner, self._last_id, x, y, r, vx, vy, mass, self.time)
        self._stepper.add(body)
        return body

    def add_barrier(self, owner: Any, convex: Convex) -> Barrier:
        self._last_id += 1
        barrier = Barrier(owner, convex, self.time, self._last_id)
        self._stepper.add_obstacle(barrier)
        return barrier

    def remove(self, handle: Body | Barrier) -> None:
        if isinstance(handle, Body):
            self._stepper.remove(handle)
        else:
            self._stepper.remove_obstacle(handle)

    def holds(self, body: Body) -> bool:
        return body in self._events.bodies

    def read(self, body: Body) -> tuple[float, float, float, float, float, float]:
        """The present x, y, r, vx, vy and mass. A removed body keeps its last ones."""
        if body not in self._events.bodies:
            return body.x, body.y, body.r, body.vx, body.vy, body.mass
        x, y, vx, vy = self._stepper.state(body)
        return x, y, body.r, vx, vy, body.mass

    def write(
        self, body: Body, x: float, y: float, r: float, vx: float, vy: float, mass: float
    ) -> None:
        if body in self._events.bodies:
            self._stepper.release(body)
        body.x, body.y, body.r, body.vx, body.vy, body.mass = x, y, r, vx, vy, mass

    def body_owners(self) -> list[Any]:
        return [body.owner for body in self._events.bodies]

    def states(self) -> list[float]:
        """x, y, r, vx and vy for each body in turn."""
        return self._stepper.states()

    def masses(self) -> list[float]:
        return [body.mass for body in self._events.bodies]

    # Time

    def after(self, seconds: float) -> tuple[float, float]:
        """A time to advance to, and what its sum rounds away: sixty steps of 1/60 end at 1."""
        terms = self.time, self._time_remainder, seconds
        until = max(fsum(terms), self.time)
        return until, fsum((*terms, -until))

    def advance(
        self, until: float, remainder: float = 0.0, budget: float = inf, just_one: bool = False
    ) -> list[Any]:
        """Go to `until`, or until the budget is spent or `just_one` hit has come."""
        events, start = self._events, self.time
        hits: list[Any] = []
        events.impacts.hits = hits
        try:
            self._stepper.advance(until, events.work + UNIT * budget, just_one)
        except BaseException:  # Ctrl-C, say: the search is half updated, so start it afresh
            self._stepper.close()
            events.forget()
            events.now = max([events.now, *[body.t for body in events.bodies]])
            raise
        finally:
            events.impacts.hits = []
            self.hit_count += len(hits)
        if events.now != start or start == until:
            self._time_remainder = remainder if events.now == until else 0.0
        return hits

    def save(self) -> Any:
        """All that the future depends on, for `load`."""
        events = self._events
        clock = events.now, self._time_remainder, events.checks, self.hit_count, self._last_id
        records = b"".join([body.record() for body in events.bodies])
        contents = tuple(events.bodies), records, tuple(events.obstacles)
        return clock, (self.gravity, self.restitution), contents, self._stepper.save()

    def load(self, saved: Any) -> None:
        events = self._events
        clock, settings, (bodies, records, obstacles), stepping = saved
        for body in events.bodies.keys() - bodies:
            self._stepper.pin(body)
        events.bodies.clear()
        for body, record in zip(bodies, RECORD.iter_unpack(records), strict=True):
            body.restore(record)
            events.bodies[body] = None
        events.obstacles = list(obstacles)
        events.now, self._time_remainder, events.checks, self.hit_count, self._last_id = clock
        self.gravity, events.impacts.restitution = settings
        self._choose_stepper()
        self._stepper.load(stepping)
