"""A shape's outline as flat faces and round corners, and distances from a point to it."""

from math import hypot
from typing import NamedTuple

from carom.core.checks import Vector
from carom.core.geometry.exact import UNDERFLOW, line_offset
from carom.core.geometry.shapes import Circle, Rect, Segment, Shape, box_of

LARGEST = 1e300  # leaves room to add lengths without overflow
UP = (0.0, -1.0)

Corner = tuple[float, float, float]  # x, y, radius: a circle is one big corner


def magnitude(name: str, *values: float) -> float:
    """The largest of the values in size, which must be small enough to measure with."""
    largest = max(map(abs, values))
    if largest > LARGEST:
        raise ValueError(f"{name} is too large: it must stay within {LARGEST:g} of the origin")
    return largest


def unit(dx: float, dy: float, otherwise: Vector = UP) -> Vector:
    length = hypot(dx, dy)
    if length < UNDERFLOW:
        return unit(dx * 2.0**200, dy * 2.0**200) if length else otherwise
    return dx / length + 0.0, dy / length + 0.0  # adding 0.0 turns -0.0 into 0.0


class Face(NamedTuple):
    """A flat side with outward normal (nx, ny). From end 1 to end 2 is the way (ny, -nx)."""

    x1: float
    y1: float
    x2: float
    y2: float
    nx: float
    ny: float

    def offset(self, x: float, y: float) -> float:
        """How far (x, y) is in front of the face's line."""
        x1, y1, x2, y2, nx, ny = self
        across, down = (x - x1) * nx, (y - y1) * ny
        if abs(across) > 1024 * abs(across + down):  # cancellation has eaten ten bits
            return line_offset(x1, y1, x2, y2, x, y)
        return across + down

    def foot(self, x: float, y: float) -> Vector:
        """The point of the face's line that is nearest to (x, y)."""
        if self.x1 == self.x2 and not self.ny:
            return self.x1, y
        if self.y1 == self.y2 and not self.nx:
            return x, self.y1
        offset = self.offset(x, y)
        return x - self.nx * offset, y - self.ny * offset


def faces_of(shape: Shape) -> tuple[Face, ...]:
    if isinstance(shape, Rect):
        left, top, right, bottom = box_of(shape)
        return (
            Face(right, top, left, top, 0.0, -1.0),
            Face(left, top, left, bottom, -1.0, 0.0),
            Face(right, bottom, right, top, 1.0, 0.0),
            Face(left, bottom, right, bottom, 0.0, 1.0),
        )
    if isinstance(shape, Segment):
        x1, y1, x2, y2 = shape.x1, shape.y1, shape.x2, shape.y2
        if x1 != x2 or y1 != y2:
            nx, ny = unit(y1 - y2, x2 - x1)
            return Face(x1, y1, x2, y2, nx, ny), Face(x2, y2, x1, y1, 0.0 - nx, 0.0 - ny)
    return ()


def corners_of(shape: Shape) -> tuple[Corner, ...]:
    if isinstance(shape, Circle):
        return ((shape.x, shape.y, shape.r),)
    if isinstance(shape, Segment):
        return (shape.x1, shape.y1, 0.0), (shape.x2, shape.y2, 0.0)
    left, top, right, bottom = box_of(shape)
    return (left, top, 0.0), (right, top, 0.0), (left, bottom, 0.0), (right, bottom, 0.0)


def nearest(shape: Shape, x: float, y: float, prefer: Vector = UP) -> tuple[float, Vector, Vector]:
    """From the outline to (x, y): the distance (negative inside), the normal and the point.

    Where several ways out are equally short, the one most like `prefer` is taken.
    """
    if isinstance(shape, Circle):
        return _from_corner(shape.x, shape.y, shape.r, x, y, prefer)
    if isinstance(shape, Rect):
        left, top, right, bottom = box_of(shape)
        if not (left <= x <= right and top <= y <= bottom):
            px, py = min(max(x, left), right), min(max(y, top), bottom)
            return _from_corner(px, py, 0.0, x, y, prefer)
    faces = faces_of(shape)
    if isinstance(shape, Segment):
        nx, ny = faces[0][4:] if faces else (0.0, 0.0)
        if not faces or (x - shape.x1) * ny - (y - shape.y1) * nx < 0:
            return _from_corner(shape.x1, shape.y1, 0.0, x, y, prefer)
        if (x - shape.x2) * ny - (y - shape.y2) * nx > 0:
            return _from_corner(shape.x2, shape.y2, 0.0, x, y, prefer)
    face = max(faces, key=lambda f: (f.offset(x, y), f.nx * prefer[0] + f.ny * prefer[1]))
    return face.offset(x, y), (face.nx, face.ny), face.foot(x, y)


def _from_corner(
    cx: float, cy: float, r: float, x: float, y: float, prefer: Vector
) -> tuple[float, Vector, Vector]:
    nx, ny = unit(x - cx, y - cy, prefer)
    return hypot(x - cx, y - cy) - r, (nx, ny), (cx + nx * r, cy + ny * r)
