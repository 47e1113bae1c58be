"""A ball of a `World`, as its user sees it."""

from typing import TYPE_CHECKING, Any

from carom.core import checks
from carom.core.engine.body import Body
from carom.core.engine.tolerances import LARGEST

if TYPE_CHECKING:
    from carom.core.world.world import World


def bounded(name: str, value: Any) -> float:
    if type(value) is float and -LARGEST <= value <= LARGEST:
        return value
    number = checks.finite(name, value)
    if abs(number) > LARGEST:
        raise ValueError(f"{name} must be within ±{LARGEST:g}, not {number:g}")
    return number


def sizeable(name: str, value: Any) -> float:
    number = bounded(name, value)
    if number < 1 / LARGEST:
        checks.positive(name, number)
        raise ValueError(f"{name} must be at least {1 / LARGEST:g}, not {number:g}")
    return number


def radius(value: Any, width: float, height: float) -> float:
    r = checks.non_negative("r", value)
    if 2 * r > width or 2 * r > height:
        raise ValueError(
            f"r is too large: a ball of radius {r:g} does not fit {width:g}×{height:g}"
        )
    return r


def color_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"color must be text or None, not {type(value).__name__}")


class Ball:
    """A ball, made by `World.add_ball`. Its attributes are always current, and can all be set.

    Once it is removed from its world, a ball keeps the values it had.
    """

    __slots__ = ("__weakref__", "_body", "_color", "_present", "_world")

    _body: Body
    _color: str | None
    _present: bool
    _world: "World"

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("a Ball is made by World.add_ball(x, y, r)")

    def _state(self) -> tuple[float, float, float, float]:
        body = self._body
        if self._present:
            return self._world._solver.state(body)
        return body.x, body.y, body.vx, body.vy

    def _set(self, name: str, value: float) -> None:
        if value != getattr(self, name):  # writing back what was read must not alter the future
            if self._present:
                self._world._solver.release(self._body)
            setattr(self._body, name, value)

    @property
    def x(self) -> float:
        return self._state()[0]

    @x.setter
    def x(self, value: float) -> None:
        self._set("x", bounded("x", value))

    @property
    def y(self) -> float:
        return self._state()[1]

    @y.setter
    def y(self, value: float) -> None:
        self._set("y", bounded("y", value))

    @property
    def vx(self) -> float:
        return self._state()[2]

    @vx.setter
    def vx(self, value: float) -> None:
        self._set("vx", bounded("vx", value))

    @property
    def vy(self) -> float:
        return self._state()[3]

    @vy.setter
    def vy(self, value: float) -> None:
        self._set("vy", bounded("vy", value))

    @property
    def r(self) -> float:
        return self._body.r

    @r.setter
    def r(self, value: float) -> None:
        self._set("r", radius(value, self._world.width, self._world.height))

    @property
    def mass(self) -> float:
        return self._body.mass

    @mass.setter
    def mass(self, value: float) -> None:
        self._set("mass", sizeable("mass", value))

    @property
    def color(self) -> str | None:
        """Any text, or None. The world only carries it along."""
        return self._color

    @color.setter
    def color(self, value: str | None) -> None:
        self._color = color_text(value)

    def __repr__(self) -> str:
        x, y, vx, vy = self._state()
        color = "" if self._color is None else f", color={self._color!r}"
        return (
            f"Ball(x={x:g}, y={y:g}, r={self.r:g}, vx={vx:g}, vy={vy:g}, mass={self.mass:g}{color})"
        )
