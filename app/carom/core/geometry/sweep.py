"""When a moving circle first hits a shape."""

from dataclasses import dataclass
from math import hypot

from carom.core.checks import Vector, VectorLike, vector
from carom.core.geometry.cast import first_touch
from carom.core.geometry.convex import outline_of, unit
from carom.core.geometry.exact import integers
from carom.core.geometry.overlap import overlaps
from carom.core.geometry.shapes import Circle, Shape, checked_shape, magnitude, reject
from carom.core.geometry.tolerances import LAST_DIGITS, ROUNDING


@dataclass(frozen=True, slots=True)
class Hit:
    """A moving circle meets `obstacle` at `point`, after `fraction` (0 to 1) of its move.

    `normal` points towards the circle. `index` is the obstacle's place in the list that
    `move` was given, and 0 from `sweep`.
    """

    fraction: float
    normal: Vector
    point: Vector
    obstacle: Shape
    index: int = 0


def sweep(circle: Circle, displacement: VectorLike, shape: Shape) -> Hit | None:
    """Where a circle moving by (dx, dy) first hits a shape, or None. Radius 0 casts a ray.

    A graze is no hit. A circle that touches or overlaps the shape at the start hits it at
    fraction 0 if it is heading further in, and otherwise not at all.

    >>> hit = sweep(Circle(-14, -3, 5), (20, 0), Rect(0, 0, 20, 20))
    >>> hit.fraction, hit.normal, hit.point
    (0.5, (-0.8, -0.6), (0.0, 0.0))
    """
    dx, dy = checked_motion(circle, displacement)
    magnitude("shape", *checked_shape("shape", shape)._box())
    return first_hit(circle, dx, dy, shape, 0)


def checked_motion(circle: Circle, displacement: VectorLike) -> Vector:
    if not isinstance(circle, Circle):
        reject("circle", circle, "a Circle")
    dx, dy = vector("displacement", displacement)
    magnitude("circle", circle.x, circle.y, circle.r)
    magnitude("displacement", dx, dy)
    return dx, dy


def first_hit(circle: Circle, dx: float, dy: float, shape: Shape, index: int) -> Hit | None:
    x, y, r = circle.x, circle.y, circle.r
    left, top, right, bottom = shape._box()
    length = hypot(dx, dy)
    if (
        not length
        or x + (max(dx, 0.0) + r) < left
        or x + (min(dx, 0.0) - r) > right
        or y + (max(dy, 0.0) + r) < top
        or y + (min(dy, 0.0) - r) > bottom
    ):
        return None
    ux, uy = unit(dx, dy)
    convex = outline_of(shape)
    if overlaps(circle, shape):
        _, normal, point = convex.nearest(x, y, prefer=(ux, uy))
        deeper = ux * normal[0] + uy * normal[1] < -ROUNDING
        return Hit(0.0, normal, point, shape, index) if deeper else None
    slack = ROUNDING * r + LAST_DIGITS * (abs(x) + abs(y))
    if (r or convex.radius) and (
        touch := first_touch(convex, x, y, r, (ux, uy), length, slack, ROUNDING / 16)
    ):
        return Hit(min(touch.distance / length, 1.0), touch.normal, touch.point, shape, index)
    # A circle so small that rounding could hide it still hits whatever its centre hits.
    if r <= ROUNDING * length + 4 * slack:
        return _ray_hit(x, y, dx, dy, shape, index)
    return None


def _ray_hit(x: float, y: float, dx: float, dy: float, shape: Shape, index: int) -> Hit | None:
    """Worked in whole numbers, so that no ray slips between two segments that share an end."""
    corners = shape._core()[0]
    for i, start in enumerate(corners):
        end = corners[i - 1]
        px, py, rx, ry, x1, y1, x2, y2, one = integers(x, y, dx, dy, *start, *end, 1.0)
        ex, ey = x2 - x1, y2 - y1
        approach = ey * rx - ex * ry
        ahead = ex * (py - y1) - ey * (px - x1)  # the fraction is ahead / approach
        along = ry * (x1 - px) - rx * (y1 - py)  # and the place on the face, along / approach
        if approach <= 0 or not (0 <= ahead <= approach and 0 <= along <= approach):
            continue
        if len(corners) > 2:
            inwards = rx * ex + ry * ey
            if (along == 0 and inwards <= 0) or (along == approach and inwards >= 0):
                continue  # it only brushes a corner, or runs along the next side
        elif not ahead:
            continue  # a ray that starts on a line is leaving it, whichever way it goes
        point = (
            (px * approach + rx * ahead) / (approach * one),
            (py * approach + ry * ahead) / (approach * one),
        )
        return Hit(
            ahead / approach, unit(start[1] - end[1], end[0] - start[0]), point, shape, index
        )
    return None
