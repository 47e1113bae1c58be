"""A body's next tick while it is worked out. Until it is copied over, nobody can see it."""

from typing import Final

from carom.core.engine.body import FLYING, Body
from carom.core.engine.supports import Support

# What a body stands on.
NOTHING: Final = 0
BALLS: Final = 1
GROUND: Final = 2


class Draft:
    """Fields named as a body's are its next values."""

    __slots__ = (
        *("vx", "vy", "rank", "grips", "footing", "load", "body", "loss", "supports", "overlap"),
        *("ax", "ay", "ground_vx", "ground_vy", "heaped", "creeping", "crushed"),
        *("motion", "calm_ticks"),
    )

    def __init__(self, body: Body) -> None:
        self.body = body
        self.rank = -1
        self.vx = self.vy = 0.0
        self.loss = 0.0  # what deceleration will take from its speed
        self.ax = self.ay = 0.0
        self.motion = FLYING
        self.calm_ticks = 0
        self.clear()

    def clear(self) -> None:
        """Forget what contacts have done to it."""
        self.supports: list[Support] | None = None
        self.overlap = 0.0  # its deepest with a lower body, as a share of the smaller radius
        self.grips = 0  # how many contacts push on it
        self.footing = NOTHING
        self.load = self.ground_vx = self.ground_vy = 0.0
        self.heaped = self.creeping = self.crushed = False
