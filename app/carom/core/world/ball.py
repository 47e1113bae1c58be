"""A ball of a `World`, as its user sees it."""

from typing import Any

from carom.core.engine.body import Body
from carom.core.engine.engine import Engine
from carom.core.world.limits import bounded, radius, sizeable
from carom.core.world.state import STRIDE, VX, VY, R, X, Y

_MASS = STRIDE  # the engine gives it after the columns of the state array


def color_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"color must be text or None, not {type(value).__name__}")


class Ball:
    """A ball, made by `World.add_ball`. Its attributes are always current, and can all be set.

    Once it is removed from its world, a ball keeps the values it had.
    """

    __slots__ = ("__weakref__", "_body", "_color", "_engine")

    _body: Body
    _color: str | None
    _engine: Engine

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("a Ball is made by World.add_ball(x, y, r)")

    def _set(self, column: int, value: float) -> None:
        values = list(self._engine.read(self._body))
        if value != values[column]:  # writing back what was read must not alter the future
            values[column] = value
            self._engine.write(self._body, *values)

    @property
    def x(self) -> float:
        return self._engine.read(self._body)[X]

    @x.setter
    def x(self, value: float) -> None:
        self._set(X, bounded("x", value))

    @property
    def y(self) -> float:
        return self._engine.read(self._body)[Y]

    @y.setter
    def y(self, value: float) -> None:
        self._set(Y, bounded("y", value))

    @property
    def r(self) -> float:
        return self._engine.read(self._body)[R]

    @r.setter
    def r(self, value: float) -> None:
        self._set(R, radius(value, self._engine.width, self._engine.height))

    @property
    def vx(self) -> float:
        return self._engine.read(self._body)[VX]

    @vx.setter
    def vx(self, value: float) -> None:
        self._set(VX, bounded("vx", value))

    @property
    def vy(self) -> float:
        return self._engine.read(self._body)[VY]

    @vy.setter
    def vy(self, value: float) -> None:
        self._set(VY, bounded("vy", value))

    @property
    def mass(self) -> float:
        return self._engine.read(self._body)[_MASS]

    @mass.setter
    def mass(self, value: float) -> None:
        self._set(_MASS, sizeable("mass", value))

    @property
    def color(self) -> str | None:
        """Any text, or None. The world only carries it along."""
        return self._color

    @color.setter
    def color(self, value: str | None) -> None:
        self._color = color_text(value)

    def __repr__(self) -> str:
        x, y, r, vx, vy, mass = self._engine.read(self._body)
        color = "" if self._color is None else f", color={self._color!r}"
        return f"Ball(x={x:g}, y={y:g}, r={r:g}, vx={vx:g}, vy={vy:g}, mass={mass:g}{color})"
