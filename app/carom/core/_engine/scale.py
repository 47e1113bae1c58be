"""The tick length and thresholds that suit a world's gravity, smallest ball and restitution."""

from math import ceil, sqrt

from carom.core._engine import tolerances


class Scale:
    def __init__(self, gravity: float, smallest_radius: float, restitution: float) -> None:
        drop = min(tolerances.RESTING_DROP, tolerances.RESTING_DROP_PER_RADIUS * smallest_radius)
        speed = sqrt(2 * gravity * drop)
        multiple = max(ceil(sqrt(2 * gravity / drop) / tolerances.TICK_RATE), 1)
        self.rate = min(multiple * tolerances.TICK_RATE, tolerances.MOST_TICK_RATE)
        self.tick = 1 / self.rate
        speed = max(speed, 2 * gravity * self.tick)

        dullness = min((1 - restitution) / (1 - tolerances.LIVELY_RESTITUTION), 1.0)
        self.rest = speed * min(tolerances.ELASTIC_RESTING_SHARE + dullness, 1.0)
        self.wedged_keep = 1 - tolerances.WEDGED_LOSS * dullness
        self.wedged_speed = self.rest * tolerances.WEDGED_SPEEDS
        self.calm_speed = speed * tolerances.CALM_SHARE
        self.wedged_calm_speed = speed * tolerances.WEDGED_CALM_SHARE
        self.slop = drop * tolerances.SLOP
        self.crushing_push = tolerances.CRUSHING_LOAD * speed / 2
        # Room in the grid for a contact's margin, and for a slow body to drift without crossing.
        self.skin = 1.5 * speed * self.tick
