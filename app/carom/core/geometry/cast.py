"""A time of impact as `sweep` and `move` need it: a graze is no hit, and a seam reads as flat.

A slightly thinner circle finds out whether there is a hit, and on which face or corner.
The whole circle is then stood against that.
"""

from math import hypot, inf, sqrt

from carom.core.checks import Vector
from carom.core.geometry.convex import Convex, half_chord, unit
from carom.core.geometry.tolerances import ROUNDING


class Touch:
    __slots__ = ("distance", "give", "normal", "point", "rank")

    def __init__(
        self, distance: float, normal: Vector, point: Vector, rank: float, give: float
    ) -> None:
        self.distance = distance  # along the course; exactly 0 if it touches already
        self.normal = normal
        self.point = point
        self.rank = rank  # the distance, but with corners just behind faces
        self.give = give  # from here, a course that heads in at less than this angle is passed


def first_touch(
    convex: Convex,
    x: float,
    y: float,
    r: float,
    direction: Vector,
    length: float,
    slack: float,
    parallel: float,
) -> Touch | None:
    """Where a circle that travels `length` first touches. Its centre must start outside.

    It passes what it would cut by less than `slack`, or approach at an angle under `parallel`.
    """
    (ux, uy), radius = direction, convex.radius
    reach, clear = r + radius, convex.separation(x, y)[0]
    # Far off, rounding may exceed the radius itself; a course through the middle still hits.
    margin = min(slack + ROUNDING * (abs(clear) + radius), reach / 4)
    time, face = convex.impact(x, y, ux, uy, min(r, clear) - margin, parallel)
    if time == inf:
        return None
    cx, cy = convex.corner
    if face is not None:
        along = (x - face.x) * face.tx + (y - face.y) * face.ty
        drift, approach = ux * face.tx + uy * face.ty, -(ux * face.nx + uy * face.ny)
        # The slack bridges the crack that rounding can leave between two tiles.
        low, high = face.low - slack, face.high + slack
        if approach > parallel:
            gap = face.offset(x, y) - reach
            distance = gap / approach if gap > slack / 8 else 0.0
            beside = low <= along + drift * distance <= high
            if not beside and low <= along + drift * time <= high:
                # It comes in late, over a corner that was passed as a graze.
                beside, distance = True, max(((low if drift > 0.0 else high) - along) / drift, 0.0)
            if beside:
                if distance > length + slack / 8:
                    return None
                px, py = face.foot(x + ux * distance, y + uy * distance)
                point = px + face.nx * radius, py + face.ny * radius
                return Touch(distance, (face.nx, face.ny), point, distance, parallel / 2)
        along += drift * time
        cx, cy = face.start if along - low < high - along else face.end

    dx, dy = x - cx, y - cy
    if hypot(dx, dy) - reach <= margin / 8:
        distance = 0.0
        nx, ny = unit(dx, dy)
    else:
        aside = min(max(dy * ux - dx * uy, -reach), reach)
        half = half_chord(reach, aside)
        distance = max(-(dx * ux + dy * uy) - half, 0.0)
        if distance > length + margin / 8:
            return None
        nx, ny = unit(-half * ux - aside * uy, aside * ux - half * uy)
    # Heading in at a small angle cuts the corner by reach * angle² / 2.
    give = sqrt(1.5 * min(slack, margin) / reach)
    return Touch(distance, (nx, ny), (cx + nx * radius, cy + ny * radius), time, give)
