"""What a `World` reports of a hit."""

from typing import Any, Literal, NamedTuple

from carom.core.world.ball import Ball


class _Fields(NamedTuple):
    time: float
    ball: Ball
    other: Any  # a Ball, an Item, a shape or a wall's name: the program knows which to expect
    normal: tuple[float, float]
    point: tuple[float, float]


class Collision(_Fields):
    """One hit. `normal` is a unit vector that points from `other` towards `ball`.

    It unpacks to five fields. The rest are attributes only: `speed` is how fast the two were
    closing along the normal, and `impulse` the momentum that `ball` was given along it.
    """

    kind: Literal["hit", "enter", "leave", "blocked"] = "hit"
    speed = 0.0
    impulse = 0.0
