"""The first thing that a ray hits, among many that it is shown in any order."""

from collections.abc import Sequence
from math import inf
from typing import Any

from carom.core.checks import Vector
from carom.core.geometry.convex import unit
from carom.core.geometry.mover import Mover
from carom.core.geometry.obstacle import Obstacle
from carom.core.geometry.results import Hit
from carom.core.geometry.shapes import Circle, Rect
from carom.core.geometry.sweep import first_hit, ray_hits
from carom.core.geometry.tolerances import ROUNDING

# A stretch of the ray that touches an outline without entering: from, to, and on which hand.
_Graze = tuple[float, float, bool, Obstacle]


class Ray:
    """Each thing is hit as `sweep` would hit it, and so is a seam between two of them.

    Nothing beyond the fraction `limit` matters any more. `skip` is an item to pass through.
    """

    __slots__ = (
        "blur", "dx", "dy", "fraction", "grazes", "hit", "limit", "obstacle", "sideways", "skip",
        "tried", "x", "y",
    )  # fmt: skip

    def __init__(self, x: float, y: float, dx: float, dy: float, skip: Any) -> None:
        self.x, self.y, self.dx, self.dy, self.skip = x, y, dx, dy, skip
        self.blur = ROUNDING * (abs(x) + abs(y))  # a distance that rounding may add
        self.limit = 1.0
        self.fraction = inf
        self.obstacle: Obstacle | None = None
        self.hit: Hit | None = None  # for a plain hit on a Rect, made only at the end
        self.sideways = False  # that hit is on its left or right
        self.tried: list[Obstacle] = []
        self.grazes: list[_Graze] = []

    def meet(self, obstacles: Sequence[Obstacle]) -> None:
        x, y, dx, dy, blur = self.x, self.y, self.dx, self.dy, self.blur
        for o in obstacles:
            # The fractions at which it is between the box's sides, and between its ends.
            if dx > 0.0:
                x_in, x_out = (o.left - x) / dx, (o.right - x) / dx
            elif dx < 0.0:
                x_in, x_out = (o.right - x) / dx, (o.left - x) / dx
            elif o.left - blur <= x <= o.right + blur:
                x_in, x_out = -inf, inf
            else:
                continue
            if dy > 0.0:
                y_in, y_out = (o.top - y) / dy, (o.bottom - y) / dy
            elif dy < 0.0:
                y_in, y_out = (o.bottom - y) / dy, (o.top - y) / dy
            elif o.top - blur <= y <= o.bottom + blur:
                y_in, y_out = -inf, inf
            else:
                continue
            enter = x_in if x_in > y_in else y_in
            leave = x_out if x_out < y_out else y_out
            doubt = ROUNDING * enter
            if enter - doubt > leave or leave < 0.0 or enter - doubt > self.limit:
                continue
            if o.sensor or o.item is self.skip:
                continue
            if (
                0.0 < enter < 1.0 - doubt
                and enter + doubt < leave
                and abs(x_in - y_in) > doubt
                and (dx or o.left < x < o.right)
                and (dy or o.top < y < o.bottom)
                and isinstance(o.shape, Rect)
            ):
                if self._beats(enter, o) and not (o.one_way and (x_in > y_in or dy < 0.0)):
                    self.hit, self.sideways = None, x_in > y_in
                    self._take(enter, o)
            elif o not in self.tried:
                self._meet_closely(o)

    def result(self) -> Hit | None:
        if self.grazes:
            self._mind_seams()
        o, hit = self.obstacle, self.hit
        if o is None or hit is not None:
            return hit
        if self.sideways:
            normal = (-1.0, 0.0) if self.dx > 0.0 else (1.0, 0.0)
            point = o.left if self.dx > 0.0 else o.right, self.y + self.dy * self.fraction
        else:
            normal = (0.0, -1.0) if self.dy > 0.0 else (0.0, 1.0)
            point = self.x + self.dx * self.fraction, o.top if self.dy > 0.0 else o.bottom
        return Hit(self.fraction, normal, point, o.shape, o.order, o.item)

    def _beats(self, fraction: float, obstacle: Obstacle) -> bool:
        if fraction == self.fraction and self.obstacle is not None:
            return obstacle.order < self.obstacle.order
        return fraction < self.fraction

    def _take(self, fraction: float, obstacle: Obstacle) -> None:
        self.fraction, self.obstacle, self.limit = fraction, obstacle, fraction

    def _meet_closely(self, obstacle: Obstacle) -> None:
        self.tried.append(obstacle)
        shape, x, y, dx, dy = obstacle.shape, self.x, self.y, self.dx, self.dy
        corners, radius = shape._core()
        scale = abs(dx) + abs(dy)
        ux, uy = dx / scale, dy / scale
        asides = [(px - x) * uy - (py - y) * ux for px, py in corners]
        blur = self.blur + ROUNDING * (abs(corners[0][0]) + abs(corners[0][1]))
        blur += ROUNDING * (obstacle.right - obstacle.left + obstacle.bottom - obstacle.top)
        low, high = min(asides), max(asides)
        if low > radius + blur or high < -radius - blur:
            return
        hit = first_hit(Mover(Circle(x, y, 0.0)), dx, dy, obstacle)
        if hit is not None:
            if self._beats(hit.fraction, obstacle) and not (
                obstacle.one_way and hit.normal[1] >= 0
            ):
                self.hit = hit
                self._take(hit.fraction, obstacle)
        elif len(corners) > 2 and not obstacle.one_way and (low >= -blur or high <= blur):
            along = [
                ((px - x) * ux + (py - y) * uy) / (dx * ux + dy * uy)
                for (px, py), aside in zip(corners, asides, strict=True)
                if abs(aside) <= blur
            ]
            if max(along) > 0.0:
                self.grazes.append((max(min(along), 0.0), max(along), high > blur, obstacle))

    def _mind_seams(self) -> None:
        """A ray with a solid on each hand is stopped, and no ray hits the inside of a seam."""
        for start, _, hand, obstacle in self.grazes:
            if start <= 1.0 and self._beats(start, obstacle):
                for other_start, other_end, other_hand, _ in self.grazes:
                    if hand != other_hand and other_start <= start <= other_end * (1 + ROUNDING):
                        point: Vector = self.x + self.dx * start, self.y + self.dy * start
                        normal = unit(-self.dx, -self.dy)
                        self.hit = Hit(
                            start, normal, point, obstacle.shape, obstacle.order, obstacle.item
                        )
                        self._take(start, obstacle)
        if self.hit is None or self.obstacle is None:
            return
        faces = ray_hits(self.x, self.y, self.dx, self.dy, self.obstacle)
        for start, end, hand, _ in self.grazes:
            if start * (1 - ROUNDING) <= self.fraction <= end * (1 + ROUNDING) and len(faces) > 1:
                for hit in faces:
                    if (hit.normal[0] * self.dy - hit.normal[1] * self.dx > 0.0) != hand:
                        self.hit = hit
