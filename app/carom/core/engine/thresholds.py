"""The tick that suits a world's forces and balls, and which hits are too slow to bounce."""

from math import frexp, ldexp, sqrt
from typing import Any

from carom.core.engine import tolerances
from carom.core.engine.barrier import Barrier
from carom.core.engine.body import UNSET, Body
from carom.core.engine.flight import Flight, Forces
from carom.core.engine.tolerances import CHATTER_HITS, LEAST_TICK_RATE, MOST_TICK_RATE


class Thresholds:
    """Snapshots share it, so it never changes. `own` are the restitutions that things have."""

    def __init__(self, forces: Forces, radius: float, restitution: float, own: list[float]) -> None:
        self.forces, self.radius, self.restitution, self.own = forces, radius, restitution, own
        # In steps of a fifth, so that one ball more or less seldom changes it.
        square = 2 * forces.g / (tolerances.RESTING_DROP * max(radius, 1 / tolerances.LARGEST))
        ratio = square / (LEAST_TICK_RATE * LEAST_TICK_RATE)
        natural = LEAST_TICK_RATE * sqrt(sqrt(ldexp(1.0, frexp(ratio * ratio)[1])))
        rate = max(natural, forces.drag / tolerances.DRAG_PER_TICK, LEAST_TICK_RATE)
        self.rate = min(rate, MOST_TICK_RATE)
        self.tick = 1 / self.rate
        self.flight = Flight(forces, self.tick)
        self.weight = forces.g * self.tick  # as an impulse

        self.speed = speed = 2 * forces.g / min(self.rate, natural * sqrt(2.0))
        restitutions = [restitution, *own]
        self.least_rest = speed * _dullness(max(restitutions))
        self.rest = speed * _dullness(min(restitutions))
        self.least_rest_squared = self.least_rest * self.least_rest
        self.rest_squared = self.rest * self.rest
        self.margin = self.rest * self.tick  # a wider gap cannot close slowly within a tick
        self.wedged_speed = self.rest * tolerances.WEDGED_SPEEDS
        self.calm_speed = speed * tolerances.CALM_SHARE
        self.wedged_calm_speed = speed * tolerances.WEDGED_CALM_SHARE
        self.slop = tolerances.SLOP * speed * speed / (2 * forces.g) if forces.g else 0.0
        self.faint_impulse = tolerances.FAINT_IMPULSE * self.weight
        self.crushing_impulse = tolerances.CRUSHING_LOAD * speed / 2
        # Room in the grid for a contact's margin, and for a slow body to drift without crossing.
        self.skin = 1.5 * speed * self.tick

    def __reduce__(self) -> tuple[Any, ...]:
        return Thresholds, (self.forces, self.radius, self.restitution, self.own)

    def _resting_speed(self, own: float) -> float:
        if self.least_rest == self.rest:
            return self.rest
        speed = self.speed * _dullness(self.restitution if own == UNSET else own)
        return min(max(speed, self.least_rest), self.rest)

    def between(self, a: Body, b: Body, nx: float, ny: float) -> float:
        """The fastest approach that does not bounce. It follows what presses the two together."""
        speed = self._resting_speed(min(a.restitution, b.restitution))
        if a.heaped or b.heaped or a.close_hits > CHATTER_HITS or b.close_hits > CHATTER_HITS:
            return speed
        pressing = (b.ax - a.ax) * nx + (b.ay - a.ay) * ny
        return speed * sqrt(min(pressing, 1.0)) if pressing > 0.0 else 0.0

    def against(self, body: Body, barrier: Barrier, nx: float, ny: float) -> float:
        """The same for a barrier. Friction too presses a body against one that pushes it along."""
        forces = self.forces
        speed = self._resting_speed(min(body.restitution, barrier.restitution))
        if not body.heaped and body.close_hits <= CHATTER_HITS:
            falling = forces.down_x * nx + forces.down_y * ny
            speed *= sqrt(max(-falling, -(body.ax * nx + body.ay * ny), 0.0))
        if barrier.moving:
            pushing = max(barrier.vx * nx + barrier.vy * ny, 0.0)
            speed += min(2 * (forces.deceleration + forces.drag * pushing) * self.tick, 2 * pushing)
        return speed


def _dullness(restitution: float) -> float:
    """The share of the resting speed that applies."""
    dull = (1 - restitution) / (1 - tolerances.LIVELY_RESTITUTION)
    return min(tolerances.ELASTIC_RESTING_SHARE + dull, 1.0)
