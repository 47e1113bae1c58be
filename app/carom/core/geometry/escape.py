"""Getting a circle out of the shapes that it overlaps, by a long way or by a hair."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, product
from math import hypot, ulp

from carom.core.checks import Vector
from carom.core.geometry.convex import Convex, half_chord, outline_of, unit
from carom.core.geometry.overlap import overlaps
from carom.core.geometry.shapes import Box, Circle, Shape
from carom.core.geometry.tolerances import ROUNDING, SLACK

# Both are measured from the circle's centre.
_Line = tuple[float, float, float]  # the points p with p · (nx, ny) = c, as nx, ny, c
_Ring = tuple[float, float, float]  # x, y, radius


def slack_at(x: float, y: float, r: float) -> float:
    """How far a circle may seem to be inside something through rounding alone."""
    return max(r * SLACK, (abs(x) + abs(y)) * ROUNDING)


def within(boxes: Sequence[Box], among: Sequence[int], area: Box, margin: float) -> list[int]:
    """Which of the boxes come within `margin` of the area."""
    left, top = area[0] - margin, area[1] - margin
    right, bottom = area[2] + margin, area[3] + margin
    return [
        i
        for i in among
        if (box := boxes[i])[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top
    ]


def sunk(convex: Convex, x: float, y: float, r: float, allowed: float) -> bool:
    """Is the circle more than `allowed` into the shape?"""
    return convex.separation(x, y)[0] < r - allowed - convex.radius * ROUNDING


def nearest_free_place(
    x: float, y: float, r: float, shapes: Sequence[Shape], boxes: Sequence[Box], prefer: Vector
) -> Vector:
    """The nearest centre at which the circle is sunk in nothing.

    Grow every shape by r. The place is on the outline of one grown shape, straight out from
    (x, y), or else where two outlines cross. Places are tried nearest first, and a shape's
    outline is drawn only once the shape has been found in the way.
    """
    everything = range(len(shapes))
    convex = cache(lambda i: outline_of(shapes[i]))
    outlines: dict[int, tuple[list[_Line], list[_Ring]]] = {}
    neighbours = {-1: within(boxes, everything, (x, y, x, y), r)}
    places = [(0.0, x, y, -1)]
    slack = slack_at(x, y, r)

    def offer(shifts: Iterator[Vector], owner: int, other: int) -> None:
        for dx, dy in shifts:
            px, py = x + dx, y + dy
            margin = r + 4 * max(slack, slack_at(px, py, r))
            if len(within(boxes, (owner, other), (px, py, px, py), margin)) == 2:
                ux, uy = unit(dx, dy)
                cost = hypot(dx, dy) - slack * (ux * prefer[0] + uy * prefer[1])
                heappush(places, (cost, px, py, owner))

    while places:
        _, px, py, owner = heappop(places)
        near = within(boxes, neighbours[owner], (px, py, px, py), r)
        near.sort(key=outlines.__contains__, reverse=True)
        allowed = max(slack, slack_at(px, py, r)) / 2
        new = next((i for i in near if sunk(convex(i), px, py, r, allowed)), None)
        if new is None:
            return px, py
        if new in outlines:
            continue
        lines = [(f.nx, f.ny, r - f.offset(x, y)) for f in convex(new).faces]
        rings = [(cx - x, cy - y, convex(new).radius + r) for cx, cy in convex(new).corners()]
        neighbours[new] = within(boxes, everything, boxes[new], 2 * r + 8 * slack)
        offer(_straight_out(lines, rings, prefer), new, new)
        for other in neighbours[new]:
            if other in outlines:
                offer(_crossings(lines, rings, *outlines[other]), new, other)
        outlines[new] = lines, rings
    # Rounding spoiled every place, which takes sizes many powers of ten apart.
    return x, min(box[1] for box in boxes) - r


def _straight_out(lines: list[_Line], rings: list[_Ring], prefer: Vector) -> Iterator[Vector]:
    for nx, ny, c in lines:
        yield nx * c, ny * c
    for cx, cy, radius in rings:
        ux, uy = unit(-cx, -cy, prefer)
        yield cx + ux * radius, cy + uy * radius


def _crossings(
    lines: list[_Line], rings: list[_Ring], other_lines: list[_Line], other_rings: list[_Ring]
) -> Iterator[Vector]:
    for first, second in product(lines, other_lines):
        yield from _line_line(first, second)
    for line, ring in (*product(lines, other_rings), *product(other_lines, rings)):
        yield from _line_ring(line, ring)
    for first, second in product(rings, other_rings):
        small, big = (first, second) if first[2] < second[2] else (second, first)
        dx, dy = big[0] - small[0], big[1] - small[1]
        apart = hypot(dx, dy)
        if big[2] - small[2] < apart <= big[2] + small[2]:
            # They cross on a line at right angles to the one between their centres.
            ux, uy = unit(dx, dy)
            along = (apart - big[2]) / apart * (apart + big[2]) + small[2] / apart * small[2]
            yield from _line_ring((ux, uy, small[0] * ux + small[1] * uy + along / 2), small)


def _line_line(first: _Line, second: _Line) -> Iterator[Vector]:
    (ax, ay, a), (bx, by, b) = first, second
    sine = ax * by - ay * bx
    if abs(sine) > ROUNDING:
        along = (b - a * (ax * bx + ay * by)) / sine
        yield ax * a - ay * along, ay * a + ax * along


def _line_ring(line: _Line, ring: _Ring) -> Iterator[Vector]:
    (nx, ny, c), (cx, cy, radius) = line, ring
    offset = c - (cx * nx + cy * ny)
    if abs(offset) <= radius:
        half = half_chord(radius, offset)
        for along in (half, -half):
            yield cx + nx * offset - ny * along, cy + ny * offset + nx * along


def settled(circle: Circle, shapes: Sequence[Shape]) -> Circle:
    """Clear the last hair of overlap that rounding leaves, so that `overlaps` says no."""

    def clear(candidate: Circle) -> bool:
        return not any(overlaps(candidate, shape) for shape in shapes)

    if clear(circle):
        return circle
    x, y, r = circle.x, circle.y, circle.r
    hair = ulp(max(abs(x), abs(y), r))
    slack = slack_at(x, y, r)
    measures = [outline_of(shape).separation(x, y) for shape in shapes]
    walls = {(nx, ny, r - distance) for distance, nx, ny in measures}
    walls = {wall for wall in walls if wall[2] > -64 * slack}
    for margin in (0.0, hair / 2, hair, 2 * hair, 4 * hair, 16 * hair, slack / 16, slack):
        lines = [(nx, ny, depth + margin) for nx, ny, depth in sorted(walls)]
        shifts = [(nx * c, ny * c) for nx, ny, c in lines if c > 0]
        for first, second in combinations(lines, 2):
            shifts += _line_line(first, second)
        for dx, dy in sorted(shifts, key=lambda shift: hypot(*shift)):
            if hypot(dx, dy) > 4096 * slack:
                break
            if clear(nudged := Circle(x + dx, y + dy, r)):
                return nudged

    # A gap meant to be as wide as the circle can be a hair narrower in floats, and then no
    # centre fits. The radius gives way, which beats both jamming and overlapping.
    while hair < r:
        if clear(thinner := Circle(x, y, r - hair)):
            return thinner
        hair *= 2
    return circle
