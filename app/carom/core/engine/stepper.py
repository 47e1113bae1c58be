"""A world without gravity, and the interface that `Ticker` shares."""

from typing import Any

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import FRESH, Body
from carom.core.engine.events.loop import FOR_EVER, EventLoop


class Stepper:
    """Every body moves in a straight line between hits, so its record tells the whole truth."""

    def __init__(self, events: EventLoop) -> None:
        self.events = events
        impacts = events.impacts
        events.skin = impacts.rest = impacts.gx = impacts.gy = 0.0
        events.horizon = FOR_EVER
        events.forget()

    def advance(self, until: float, limit: float, just_one: bool) -> bool:
        return self.events.advance(until, limit, just_one)

    def state(self, body: Body) -> tuple[float, float, float, float]:
        """The body's x, y, vx and vy at the present time."""
        since = self.events.now - body.t
        return body.x + body.vx * since, body.y + body.vy * since, body.vx, body.vy

    def states(self) -> list[float]:
        """x, y, r, vx and vy for each body in turn."""
        now = self.events.now
        values: list[float] = []
        for body in self.events.bodies:
            since = now - body.t
            vx = body.vx
            vy = body.vy
            values += (body.x + vx * since, body.y + vy * since, body.r, vx, vy)
        return values

    def pin(self, body: Body) -> None:
        """Rewrite the body's record as of the present."""
        body.x, body.y, body.vx, body.vy = self.state(body)
        body.t = self.events.now
        body.close_hits = body.tight_hits = body.calm_ticks = 0
        body.motion = FRESH
        body.island = None

    def add(self, body: Body) -> None:
        self.events.add(body)

    def release(self, body: Body) -> None:
        """Make the body's record safe to change."""
        self.events.lift(body)
        self.pin(body)

    def remove(self, body: Body) -> None:
        self.release(body)
        self.events.remove(body)

    def add_obstacle(self, barrier: Barrier) -> None:
        self.events.add_obstacle(barrier)

    def remove_obstacle(self, barrier: Barrier) -> None:
        self.events.remove_obstacle(barrier)

    def set_restitution(self, restitution: float) -> None:
        self.events.impacts.restitution = restitution

    def close(self) -> None:
        """Drop any half-done work."""

    def save(self) -> Any:
        """Whatever the future depends on besides the bodies' records."""

    def load(self, saved: Any) -> None:
        """Take up what `save` returned."""
