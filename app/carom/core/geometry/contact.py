"""How deep, which way and where two shapes overlap."""

from dataclasses import dataclass
from math import hypot, ulp

from carom.core.checks import Vector
from carom.core.geometry.exact import integers
from carom.core.geometry.outline import corners_of, faces_of, magnitude, nearest, unit
from carom.core.geometry.overlap import overlaps
from carom.core.geometry.shapes import Circle, Rect, Segment, Shape, box_of

_Measures = tuple[float, Vector, Vector]  # depth, normal, point


@dataclass(frozen=True, slots=True)
class Contact:
    """An overlap: moving the first shape by `normal * depth` is the shortest way to part them."""

    depth: float
    normal: Vector
    point: Vector


def contact(a: Shape, b: Shape) -> Contact | None:
    """How two shapes overlap, or None if they do not. The normal points towards `a`.

    >>> contact(Circle(38, 20, 5), Rect(0, 0, 40, 40))
    Contact(depth=7.0, normal=(1.0, 0.0), point=(40.0, 20.0))
    """
    if not overlaps(a, b):
        return None
    size_a, size_b = magnitude("a", *box_of(a)), magnitude("b", *box_of(b))
    # Measuring in one fixed order makes contact(b, a) the mirror of contact(a, b).
    if _rank(a) <= _rank(b):
        depth, (nx, ny), point = _measure(a, b)
    else:
        depth, (nx, ny), point = _measure(b, a)
        nx, ny = 0.0 - nx, 0.0 - ny

    # Rounding can leave the push a hair short, so lengthen it until it works. It should work
    # for `b` too, unless `b` is so vast that its own rounding would swamp the depth.
    both = size_b <= 2.0**20 * max(size_a, depth)
    hair = ulp(max(min(size_a, size_b), depth))
    depth = depth if depth > 0 else hair
    while overlaps(a.moved((nx * depth, ny * depth)), b) or (
        both and overlaps(a, b.moved((-nx * depth, -ny * depth)))
    ):
        depth += hair
        hair *= 2
    return Contact(depth, (nx, ny), point)


def _rank(shape: Shape) -> tuple[float, ...]:
    if isinstance(shape, Circle):
        return 0, shape.r, shape.x, shape.y
    if isinstance(shape, Rect):
        return 1, shape.x, shape.y, shape.width, shape.height
    return 2, shape.x1, shape.y1, shape.x2, shape.y2


def _measure(a: Shape, b: Shape) -> _Measures:
    if not isinstance(a, Circle):
        return *_shortest_push(a, b), _middle_of_overlap(a, b)
    if isinstance(b, Circle):
        nx, ny = unit(a.x - b.x, a.y - b.y)
        depth = a.r + b.r - hypot(a.x - b.x, a.y - b.y)
        inset = max(a.r - depth / 2, 0.0)  # `a` is the smaller, and may lie wholly inside
        return depth, (nx, ny), (a.x - nx * inset, a.y - ny * inset)
    distance, normal, point = nearest(b, a.x, a.y)
    return a.r - distance, normal, point


def _shortest_push(a: Shape, b: Shape) -> tuple[float, Vector]:
    """Shapes with flat sides part soonest along the normal of one of those sides."""
    pushes = [
        (
            max(-face.offset(x, y) for x, y, _ in corners_of(other)),
            (sign * face.nx + 0.0, sign * face.ny + 0.0),
        )
        for owner, other, sign in ((b, a, 1), (a, b, -1))
        for face in faces_of(owner)
    ]
    return min(pushes, key=lambda push: push[0])


def _middle_of_overlap(a: Shape, b: Shape) -> Vector:
    if isinstance(b, Segment):
        return _crossing(a, b) if isinstance(a, Segment) else _middle_within(a, b)
    lefts, tops, rights, bottoms = zip(box_of(a), box_of(b), strict=True)
    return (max(lefts) + min(rights)) / 2, (max(tops) + min(bottoms)) / 2


def _crossing(a: Segment, b: Segment) -> Vector:
    x1, y1, x2, y2, x3, y3, x4, y4, one = integers(
        a.x1, a.y1, a.x2, a.y2, b.x1, b.y1, b.x2, b.y2, 1.0
    )
    first = (x4 - x3) * (y1 - y3) - (y4 - y3) * (x1 - x3)
    second = (x4 - x3) * (y2 - y3) - (y4 - y3) * (x2 - x3)
    divisor = (first - second) * one
    return (first * x2 - second * x1) / divisor + 0.0, (first * y2 - second * y1) / divisor + 0.0


def _middle_within(rect: Shape, segment: Segment) -> Vector:
    """The middle of the part of the segment that is inside the rectangle."""
    left, top, right, bottom, x1, y1, x2, y2, one = integers(
        *box_of(rect), segment.x1, segment.y1, segment.x2, segment.y2, 1.0
    )
    dx, dy = x2 - x1, y2 - y1
    whole = abs((dx or 1) * (dy or 1))  # shares of the segment are counted out of this
    enter, leave = 0, whole
    for low, high, start, step in ((left, right, x1, dx), (top, bottom, y1, dy)):
        if step:
            ends = (low - start) * whole // step, (high - start) * whole // step
            enter, leave = max(enter, min(ends)), min(leave, max(ends))
    divisor = 2 * whole * one
    return (
        (2 * whole * x1 + (enter + leave) * dx) / divisor,
        (2 * whole * y1 + (enter + leave) * dy) / divisor,
    )
