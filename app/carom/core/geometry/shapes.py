"""The shapes: immutable, hashable, with float fields.

Each gives its `_box`, and its `_core`: the corners of a convex outline, clockwise on the screen,
and a radius to grow that by. The rest of the geometry needs nothing else of a new shape.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NoReturn, get_args

from carom.core.checks import Vector, VectorLike, finite, non_negative, vector
from carom.core.geometry.tolerances import LARGEST

Box = tuple[float, float, float, float]  # left, top, right, bottom
Core = tuple[tuple[Vector, ...], float]

_set = object.__setattr__


@dataclass(frozen=True, slots=True, init=False)
class Circle:
    """A circle with its centre at (x, y)."""

    x: float
    y: float
    r: float

    def __init__(self, x: float, y: float, r: float) -> None:
        _set(self, "x", finite("x", x))
        _set(self, "y", finite("y", y))
        _set(self, "r", non_negative("r", r))

    def moved(self, displacement: VectorLike) -> "Circle":
        """The same circle, shifted by (dx, dy).

        >>> Circle(1, 2, 5).moved((10, 0))
        Circle(x=11.0, y=2.0, r=5.0)
        """
        dx, dy = vector("displacement", displacement)
        return Circle(self.x + dx, self.y + dy, self.r)

    def _box(self) -> Box:
        x, y, r = self.x, self.y, self.r
        return x - r, y - r, x + r, y + r

    def _core(self) -> Core:
        return ((self.x, self.y),), self.r


@dataclass(frozen=True, slots=True, init=False)
class Rect:
    """An upright rectangle with its top left corner at (x, y)."""

    x: float
    y: float
    width: float
    height: float

    def __init__(self, x: float, y: float, width: float, height: float) -> None:
        _set(self, "x", finite("x", x))
        _set(self, "y", finite("y", y))
        _set(self, "width", non_negative("width", width))
        _set(self, "height", non_negative("height", height))
        if self.x + self.width == math.inf:
            raise ValueError("x + width is too large")
        if self.y + self.height == math.inf:
            raise ValueError("y + height is too large")

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def moved(self, displacement: VectorLike) -> "Rect":
        """The same rectangle, shifted by (dx, dy)."""
        dx, dy = vector("displacement", displacement)
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def _box(self) -> Box:
        x, y = self.x, self.y
        return x, y, x + self.width, y + self.height

    def _core(self) -> Core:
        x, y, right, bottom = self._box()
        return tuple(dict.fromkeys([(x, y), (right, y), (right, bottom), (x, bottom)])), 0.0


@dataclass(frozen=True, slots=True, init=False)
class Segment:
    """A line of no thickness from (x1, y1) to (x2, y2)."""

    x1: float
    y1: float
    x2: float
    y2: float

    def __init__(self, x1: float, y1: float, x2: float, y2: float) -> None:
        _set(self, "x1", finite("x1", x1))
        _set(self, "y1", finite("y1", y1))
        _set(self, "x2", finite("x2", x2))
        _set(self, "y2", finite("y2", y2))

    def moved(self, displacement: VectorLike) -> "Segment":
        """The same segment, shifted by (dx, dy)."""
        dx, dy = vector("displacement", displacement)
        return Segment(self.x1 + dx, self.y1 + dy, self.x2 + dx, self.y2 + dy)

    def _box(self) -> Box:
        x1, y1, x2, y2 = self.x1, self.y1, self.x2, self.y2
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)

    def _core(self) -> Core:
        return tuple(dict.fromkeys([(self.x1, self.y1), (self.x2, self.y2)])), 0.0


Shape = Circle | Rect | Segment


def magnitude(name: str, *values: float) -> float:
    """The largest of the values in size, which must be small enough to measure with."""
    largest = max(map(abs, values))
    if largest > LARGEST:
        raise ValueError(f"{name} is too large: it must stay within {LARGEST:g} of the origin")
    return largest


def reject(name: str, value: object, wanted: str = "a Circle, Rect or Segment") -> NoReturn:
    kind = type(value)
    if kind.__name__ in ("Rect", "FRect") and not isinstance(value, Rect):
        raise TypeError(
            f"{name} must be {wanted} from carom, not {kind.__module__}.{kind.__name__}: "
            "convert it with carom.Rect(*rect)"
        )
    raise TypeError(f"{name} must be {wanted}, not {kind.__name__}")


def checked_shape(name: str, value: object) -> Shape:
    if not isinstance(value, Shape):
        reject(name, value)
    return value


def checked_shapes(name: str, values: Iterable[Shape]) -> list[Shape]:
    try:
        each = iter(values)
    except TypeError:
        raise TypeError(f"{name} must be a list of shapes, not {type(values).__name__}") from None
    shapes = list(each)
    if not set(map(type, shapes)) <= set(get_args(Shape)):
        for index, shape in enumerate(shapes):
            checked_shape(f"{name}[{index}]", shape)
    return shapes
