"""A scene's balls, packed so that an edit copies a few arrays and no objects."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import add
from typing import Any, NamedTuple, overload

from carom.core.checks import finite, non_negative, positive
from carom.core.space.item import checked_layer
from carom.core.world.ball import color_text
from carom.core.world.limits import own_restitution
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
    restitution: float | None = None
    layer: str = "default"


@dataclass(frozen=True, repr=False)
class Balls(Sequence[SceneBall]):
    """Read like a tuple of `Scene.Ball`: by index, by slice, and joined with +."""

    _state: "array[float]"
    _others: tuple[tuple[Any, ...], ...]  # a column for each field that the state lacks

    @property
    def _mass(self) -> tuple[float, ...]:
        return self._others[0]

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
            return Balls(state, tuple([column[index] for column in self._others]))
        others, at = [column[index] for column in self._others], STRIDE * (index % len(self))
        return SceneBall._make([*self._state[at : at + STRIDE], *others])

    def __add__(self, more: Iterable[Iterable[Any]]) -> "Balls":
        more = packed(more)
        return Balls(self._state + more._state, tuple(map(add, self._others, more._others)))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self)} balls>"

    def column(self, name: str) -> Sequence[Any]:
        """One field of every ball, such as "vx" or "color"."""
        if name not in SceneBall._fields:
            raise ValueError(f"name must be one of {', '.join(SceneBall._fields)}, not {name!r}")
        at = SceneBall._fields.index(name)
        return self._state[at::STRIDE] if at < STRIDE else self._others[at - STRIDE]

    def where(self, flags: Iterable[object]) -> "Balls":
        """Those whose flag is true, with one flag for each ball."""
        kept = list(map(bool, flags))
        if len(kept) != len(self):
            raise ValueError(f"flags must have {len(self)} values, not {len(kept)}")
        state = self._state[: STRIDE * sum(kept)]
        for column in range(STRIDE):
            state[column::STRIDE] = array("d", compress(self._state[column::STRIDE], kept))
        return Balls(state, tuple([tuple(compress(column, kept)) for column in self._others]))

    def state_array(self) -> "array[float]":
        """As `World.state_array`."""
        return self._state[:]


def packed(balls: Iterable[Iterable[Any]]) -> Balls:
    if isinstance(balls, Balls):
        return balls
    state, others = array("d"), []
    for index, values in enumerate(balls):
        try:
            x, y, r, vx, vy, mass, color, restitution, layer = SceneBall(*values)
            state.extend((finite("x", x), finite("y", y), non_negative("r", r)))
            state.extend((finite("vx", vx), finite("vy", vy)))
            material = own_restitution(restitution), checked_layer(layer)
            others.append((positive("mass", mass), color_text(color), *material))
        except (TypeError, ValueError) as error:
            raise type(error)(f"balls[{index}]: {error}") from None
    return Balls(state, columns(others))


def columns(rows: Sequence[tuple[Any, ...]]) -> tuple[tuple[Any, ...], ...]:
    """From each ball's mass, colour, restitution and layer."""
    return tuple(zip(*rows, strict=True)) or ((),) * (len(SceneBall._fields) - STRIDE)
