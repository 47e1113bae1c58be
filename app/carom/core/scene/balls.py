"""A scene's balls, packed so that an edit copies a few arrays and no objects."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, overload

from carom.core.checks import finite, non_negative, positive
from carom.core.world.state import STRIDE


class SceneBall(NamedTuple):
    """A ball's values, in the order that `World.add_ball` takes them."""

    x: float
    y: float
    r: float
    vx: float = 0.0
    vy: float = 0.0
    mass: float = 1.0
    color: str | None = None


@dataclass(frozen=True, repr=False)
class Balls(Sequence[SceneBall]):
    """Read like a tuple of `Scene.Ball`: by index, by slice, and joined with +."""

    _state: "array[float]"
    _mass: tuple[float, ...]
    _color: tuple[str | None, ...]

    def __len__(self) -> int:
        return len(self._mass)

    @overload
    def __getitem__(self, index: int) -> SceneBall: ...
    @overload
    def __getitem__(self, index: slice) -> "Balls": ...
    def __getitem__(self, index: int | slice) -> "SceneBall | Balls":
        if isinstance(index, slice):
            state = self._state[: STRIDE * len(self._mass[index])]
            for column in range(STRIDE):
                state[column::STRIDE] = self._state[column::STRIDE][index]
            return Balls(state, self._mass[index], self._color[index])
        mass, at = self._mass[index], STRIDE * (index % len(self))
        return SceneBall._make([*self._state[at : at + STRIDE], mass, self._color[index]])

    def __add__(self, more: Iterable[Iterable[Any]]) -> "Balls":
        more = packed(more)
        return Balls(self._state + more._state, self._mass + more._mass, self._color + more._color)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self)} balls>"

    def column(self, name: str) -> Sequence[Any]:
        """One field of every ball, such as "vx" or "color"."""
        if name not in SceneBall._fields:
            raise ValueError(f"name must be one of {', '.join(SceneBall._fields)}, not {name!r}")
        whole = {"mass": self._mass, "color": self._color}
        return (
            whole[name] if name in whole else self._state[SceneBall._fields.index(name) :: STRIDE]
        )

    def state_array(self) -> "array[float]":
        """As `World.state_array`."""
        return self._state[:]


def packed(balls: Iterable[Iterable[Any]]) -> Balls:
    if isinstance(balls, Balls):
        return balls
    state, masses, colors = array("d"), [], []
    for index, values in enumerate(balls):
        try:
            x, y, r, vx, vy, mass, color = SceneBall(*values)
            state.extend((finite("x", x), finite("y", y), non_negative("r", r)))
            state.extend((finite("vx", vx), finite("vy", vy)))
            masses.append(positive("mass", mass))
            if not isinstance(color, str | None):
                raise TypeError(f"color must be text or None, not {type(color).__name__}")
        except (TypeError, ValueError) as error:
            raise type(error)(f"balls[{index}]: {error}") from None
        colors.append(color)
    return Balls(state, tuple(masses), tuple(colors))
