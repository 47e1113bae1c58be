"""The tick length and thresholds that suit a world's gravity, smallest ball and restitution."""

from math import ceil, sqrt

from carom.core.engine import tolerances


class Thresholds:
    def __init__(self, gx: float, gy: float, smallest_radius: float, restitution: float) -> None:
        self.gx, self.gy = gx, gy
        self.g = gravity = sqrt(gx * gx + gy * gy)
        drop = min(tolerances.RESTING_DROP, tolerances.RESTING_DROP_PER_RADIUS * smallest_radius)
        drop = max(drop, 1 / tolerances.LARGEST)
        speed = sqrt(2 * gravity * drop)
        step = tolerances.TICK_RATE_STEP
        rate = step * ceil(sqrt(2 * gravity / drop) / step)
        self.rate = min(max(rate, tolerances.LEAST_TICK_RATE), tolerances.MOST_TICK_RATE)
        self.tick = 1 / self.rate
        self.weight = gravity * self.tick  # as a impulse
        speed = max(speed, 2 * gravity * self.tick)

        dullness = min((1 - restitution) / (1 - tolerances.LIVELY_RESTITUTION), 1.0)
        self.rest = speed * min(tolerances.ELASTIC_RESTING_SHARE + dullness, 1.0)
        # The fastest that a pair can be sinking together after the event loop has let it pass.
        self.sinking_speed = self.rest + 0.51 * self.weight
        self.wedged_speed = self.rest * tolerances.WEDGED_SPEEDS
        self.calm_speed = speed * tolerances.CALM_SHARE
        self.wedged_calm_speed = speed * tolerances.WEDGED_CALM_SHARE
        self.slop = drop * tolerances.SLOP
        self.crushing_impulse = tolerances.CRUSHING_LOAD * speed / 2
        # Room in the grid for a contact's margin, and for a slow body to drift without crossing.
        self.skin = 1.5 * speed * self.tick
