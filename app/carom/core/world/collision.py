"""What a `World` reports of a hit."""

from typing import NamedTuple

from carom.core.geometry.shapes import Shape
from carom.core.world.ball import Ball


class Collision(NamedTuple):
    """One hit. `normal` is a unit vector that points from `other` towards `ball`."""

    time: float
    ball: Ball
    other: Ball | Shape | str
    normal: tuple[float, float]
    point: tuple[float, float]
