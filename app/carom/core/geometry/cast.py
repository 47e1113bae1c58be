"""Where a circle on a straight course first touches a shape. `sweep` and `move` share this."""

from math import hypot, inf, sqrt
from typing import NamedTuple

from carom.core.checks import Vector
from carom.core.geometry.outline import Corner, Face, corners_of, faces_of, unit
from carom.core.geometry.shapes import Shape

ROUNDING = 2.0**-46  # the error to allow for, as a share of the lengths involved


class Course(NamedTuple):
    """A circle that travels `length` in the unit direction (ux, uy)."""

    x: float
    y: float
    r: float
    ux: float
    uy: float
    length: float
    slack: float  # a corner that would be cut by less than this is passed
    parallel: float  # a face that is approached at less than this angle is passed


class Touch(NamedTuple):
    distance: float  # along the course; exactly 0 if it touches already
    normal: Vector
    point: Vector
    rank: float  # the distance, but with corners just behind faces: a seam then reads as flat
    give: float  # from here, a course that heads in at less than this angle would be passed


def first_touch(course: Course, shape: Shape) -> Touch | None:
    """The course must start with its centre outside the shape."""
    touches = [_face_touch(course, face) for face in faces_of(shape)]
    touches += [_corner_touch(course, corner) for corner in corners_of(shape)]
    return min(filter(None, touches), key=lambda touch: touch.rank, default=None)


def half_chord(radius: float, offset: float) -> float:
    """Half of the chord that lies `offset` from a circle's centre."""
    if 1e-140 < radius < 1e140:
        return sqrt((radius - offset) * (radius + offset))
    return sqrt(radius - offset) * sqrt(radius + offset)


def _face_touch(course: Course, face: Face) -> Touch | None:
    x, y, r, ux, uy, length, slack, parallel = course
    x1, y1, x2, y2, nx, ny = face
    approach = -(ux * nx + uy * ny)
    if approach <= parallel:
        return None
    offset = face.offset(x, y)
    if offset < 0:
        return None

    # The stretch of the course on which the centre is between the face's two ends. The slack
    # bridges the crack that rounding can leave between two tiles.
    past_start = (x - x1) * ny - (y - y1) * nx + slack
    past_end = (x - x2) * ny - (y - y2) * nx - slack
    drift = ux * ny - uy * nx
    if drift:
        enter, leave = sorted((-past_start / drift, -past_end / drift))
    elif past_end <= 0 <= past_start:
        enter, leave = 0.0, inf
    else:
        return None

    # Coming in late, over a corner that was passed as a graze, still counts.
    distance = max((offset - r) / approach if offset - r > slack / 8 else 0.0, enter)
    if distance > leave or distance > length + slack / 8 or enter * approach > offset:
        return None
    point = face.foot(x + ux * distance, y + uy * distance)
    return Touch(distance, (nx, ny), point, distance, parallel / 2)


def _corner_touch(course: Course, corner: Corner) -> Touch | None:
    x, y, r, ux, uy, length, slack, _ = course
    cx, cy, corner_r = corner
    dx, dy, reach = x - cx, y - cy, r + corner_r
    ahead, aside = -(dx * ux + dy * uy), dy * ux - dx * uy
    if ahead <= 0 or abs(aside) >= reach:
        return None
    apart = hypot(dx, dy)
    # Far off, rounding may exceed the radius itself; a course through the middle still hits.
    slack = min(slack + ROUNDING * apart, reach / 4)
    if abs(aside) >= min(reach, apart) - slack:
        return None
    if apart - reach <= slack / 8:
        distance = 0.0
        nx, ny = unit(dx, dy)
    else:
        half = half_chord(reach, aside)
        distance = max(ahead - half, 0.0)
        if distance > length + slack / 8:
            return None
        nx, ny = unit(-half * ux - aside * uy, aside * ux - half * uy)
    point = cx + nx * corner_r, cy + ny * corner_r
    # Heading in at a small angle cuts the corner by reach * angle² / 2.
    give = sqrt(1.5 * min(course.slack, slack) / reach)
    return Touch(distance, (nx, ny), point, distance + slack, give)
