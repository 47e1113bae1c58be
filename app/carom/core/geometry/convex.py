"""Every shape as a convex core and a radius, under one distance and one time of impact.

`World` promises the same bits in every release, so the order of the operations here is fixed.
"""

from collections.abc import Sequence
from math import inf, sqrt

from carom.core.checks import Vector
from carom.core.geometry.shapes import Box, Circle, Rect, Shape, box_of

Separation = tuple[float, float, float]  # distance from the surface (negative inside), normal


class Face:
    """A flat side from `start` to `end`, with outward normal (nx, ny) and direction (tx, ty).

    Measured from (x, y), it lies at `level` along the normal, and from `low` to `high` along
    itself. An upright side is measured from the origin, which leaves nothing to round.
    """

    __slots__ = ("end", "high", "level", "low", "nx", "ny", "start", "tx", "ty", "x", "y")

    def __init__(
        self, origin: Vector, normal: Vector, direction: Vector, start: Vector, end: Vector
    ) -> None:
        self.x, self.y = origin
        self.nx, self.ny = normal
        self.tx, self.ty = direction
        self.start, self.end = start, end
        dx, dy = start[0] - self.x, start[1] - self.y
        self.level = dx * self.nx + dy * self.ny
        self.low = dx * self.tx + dy * self.ty
        self.high = (end[0] - self.x) * self.tx + (end[1] - self.y) * self.ty


class Convex:
    """What lies behind all of `faces`, or else the point `corner`, grown by `radius`."""

    __slots__ = ("box", "corner", "faces", "radius")

    def __init__(
        self, box: Box, faces: Sequence[Face], corner: Vector = (0.0, 0.0), radius: float = 0.0
    ) -> None:
        self.box = box
        self.faces = tuple(faces)
        self.corner = corner
        self.radius = radius

    def separation(self, x: float, y: float) -> Separation:
        """How far (x, y) is from the surface, and the way out."""
        furthest, front = -inf, None
        for face in self.faces:
            offset = (x - face.x) * face.nx + (y - face.y) * face.ny - face.level
            if offset > furthest:
                furthest, front = offset, face
        corner = self.corner
        if front is not None:
            along = (x - front.x) * front.tx + (y - front.y) * front.ty
            if furthest < 0.0 or front.low <= along <= front.high:
                return furthest - self.radius, front.nx, front.ny
            corner = front.start if along < front.low else front.end
        distance, nx, ny = from_point(x - corner[0], y - corner[1])
        return distance - self.radius, nx, ny

    def time_of_impact(
        self, x: float, y: float, vx: float, vy: float, r: float, slowest: float
    ) -> float:
        """When a circle that is clear of it first hits, at a normal speed above `slowest`."""
        r += self.radius
        # Go to the core with its faces moved out by r. Beside a face that is a hit already.
        wait, furthest, closing, front = 0.0, -inf, 0.0, None
        for face in self.faces:
            gap = (x - face.x) * face.nx + (y - face.y) * face.ny - (face.level + r)
            if gap > 0.0:
                approach = -(vx * face.nx + vy * face.ny)
                if approach <= 0.0:
                    return inf
                if not closing or gap / approach > wait:
                    wait, closing, front = gap / approach, approach, face
            elif not closing and gap > furthest:
                furthest, front = gap, face
        corner = self.corner
        if front is not None:
            along = (x - front.x) * front.tx + (y - front.y) * front.ty
            along += (vx * front.tx + vy * front.ty) * wait
            if closing and front.low <= along <= front.high:
                return wait if closing > slowest else inf
            corner = front.start if along - front.low < front.high - along else front.end
        return _time_to_point(x - corner[0], y - corner[1], vx, vy, r, slowest)

    def extent(self, top: float, bottom: float) -> tuple[float, float]:
        """A range of x that holds all of it between two heights."""
        left, _, right, _ = self.box
        for face in self.faces:
            if face.nx and face.ny:
                x, y = face.start
                slope = face.ny / face.nx
                ends = x - (top - y) * slope, x - (bottom - y) * slope
                if face.nx > 0.0:
                    right = min(right, max(ends) + self.radius / face.nx)
                else:
                    left = max(left, min(ends) + self.radius / face.nx)
        return left, right


def from_point(dx: float, dy: float) -> Separation:
    distance = sqrt(dx * dx + dy * dy)  # hypot rounds differently from one Python to the next
    return (distance, dx / distance, dy / distance) if distance else (0.0, 0.0, -1.0)


def _time_to_point(
    dx: float, dy: float, vx: float, vy: float, reach: float, slowest: float
) -> float:
    """When something at (dx, dy) from a point comes within `reach` of it."""
    closing = -(dx * vx + dy * vy)
    miss = dx * vy - dy * vx
    square = (vx * vx + vy * vy) * reach * reach - miss * miss
    if closing <= 0.0 or square <= slowest * reach * slowest * reach:
        return inf
    return max(dx * dx + dy * dy - reach * reach, 0.0) / (closing + sqrt(square))


def half_plane(point: Vector, normal: Vector, box: Box) -> Convex:
    """Everything behind a line through `point`. `box` holds it."""
    face = Face(point, normal, (normal[1], normal[0]), point, point)
    face.low, face.high = -inf, inf
    return Convex(box, [face])


def convex_of(shape: Shape) -> Convex:
    box = box_of(shape)
    if isinstance(shape, Circle):
        return Convex(box, (), (shape.x, shape.y), shape.r)
    if isinstance(shape, Rect):
        left, top, right, bottom = box
        origin, across, down = (0.0, 0.0), (1.0, 0.0), (0.0, 1.0)
        faces = [
            Face(origin, (0.0, -1.0), across, (left, top), (right, top)),
            Face(origin, (0.0, 1.0), across, (left, bottom), (right, bottom)),
            Face(origin, (-1.0, 0.0), down, (left, top), (left, bottom)),
            Face(origin, (1.0, 0.0), down, (right, top), (right, bottom)),
        ]
        return Convex(box, faces)
    start, end = (shape.x1, shape.y1), (shape.x2, shape.y2)
    length, tx, ty = from_point(shape.x2 - shape.x1, shape.y2 - shape.y1)
    faces = [Face(start, n, (tx, ty), start, end) for n in ((ty, 0.0 - tx), (0.0 - ty, tx))]
    for face in faces:
        face.high = length
    return Convex(box, faces)
