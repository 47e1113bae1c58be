"""The three shapes: immutable, hashable, with float fields."""

from dataclasses import dataclass

from carom.core._checks import finite, non_negative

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


Shape = Circle | Rect | Segment
