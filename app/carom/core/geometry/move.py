"""Moving a circle among obstacles.

A move is a series of straight legs, each ending at the first thing in the way.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import dist, frexp, hypot, ldexp
from typing import Literal, get_args

from carom.core.checks import Vector, VectorLike, vector
from carom.core.geometry import tolerances
from carom.core.geometry.cast import Touch, first_touch
from carom.core.geometry.convex import outline_of, unit
from carom.core.geometry.escape import nearest_free_place, settled, slack_at, sunk, within
from carom.core.geometry.overlap import overlaps
from carom.core.geometry.shapes import Circle, Shape, checked_shapes, magnitude
from carom.core.geometry.sweep import Hit, checked_motion, first_hit

Response = Literal["slide", "stop", "bounce", "cross"]
_RESPONSES = get_args(Response)


@dataclass(frozen=True, slots=True)
class Movement:
    """What `move` did.

    `circle` is where it ended, `hits` what it met in order, and `path` the points that its
    centre went through. `cut_short` is true if it gave up after 1,000 turns.
    """

    circle: Circle
    hits: tuple[Hit, ...]
    path: tuple[Vector, ...]
    cut_short: bool = False
    _response: Response = field(default="cross", repr=False)
    _walls: tuple[Touch, ...] = field(default=(), repr=False)

    def deflect(self, velocity: VectorLike) -> Vector:
        """The velocity to carry on with: turned by a bounce, flattened by a slide, 0 after a stop.

        >>> moved = move(Circle(0, 0, 5), (10, 10), [Rect(-50, 10, 100, 10)], "bounce")
        >>> moved.deflect((600, 600))
        (600.0, -600.0)
        """
        result = vector("velocity", velocity)
        if self._response == "slide":
            return _slid(result, self._walls)
        for wall in self._walls:
            result = _bounced(result, wall.normal) if self._response == "bounce" else (0.0, 0.0)
        return result


def move(
    circle: Circle,
    displacement: VectorLike,
    obstacles: Iterable[Shape],
    response: Response = "slide",
) -> Movement:
    """Move a circle by (dx, dy), and "slide", "stop", "bounce" or "cross" at each obstacle.

    Except with "cross", a circle that starts inside something is first put at the nearest free
    place, and the circle that comes back overlaps no obstacle.

    >>> floor = [Rect(0, 0, 20, 20), Rect(20, 0, 20, 20)]
    >>> move(Circle(5, -5, 5), (30, 3), floor).circle
    Circle(x=35.0, y=-5.0, r=5.0)
    """
    dx, dy = checked_motion(circle, displacement)
    shapes = checked_shapes("obstacles", obstacles)
    if response not in _RESPONSES:
        choices = ", ".join(map(repr, _RESPONSES))
        raise ValueError(f"response must be one of {choices}, not {response!r:.60}")
    mover = _Mover(circle, (dx, dy), shapes, response)
    return mover.cross() if response == "cross" else mover.travel()


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1]


def _slid(wish: Vector, walls: Sequence[Touch]) -> Vector:
    """The vector most like `wish` that goes into none of the walls."""
    if all(_dot(wish, wall.normal) >= 0 for wall in walls):
        return wish
    best, longest = (0.0, 0.0), tolerances.ROUNDING * hypot(*wish)
    for wall in walls:
        nx, ny = wall.normal
        along = wish[0] * ny - wish[1] * nx
        tx, ty = (ny, -nx) if along > 0 else (-ny, nx)
        if abs(along) > longest and all(_dot((tx, ty), w.normal) > -w.give for w in walls):
            longest = abs(along)
            best = tx * longest + 0.0, ty * longest + 0.0
    return best


def _bounced(velocity: Vector, normal: Vector) -> Vector:
    (vx, vy), (nx, ny) = velocity, normal
    into = min(_dot(velocity, normal), 0.0)
    return vx - 2 * into * nx, vy - 2 * into * ny


class _Mover:
    """One call of `move`."""

    def __init__(self, circle: Circle, wish: Vector, shapes: list[Shape], response: Response):
        self.start = circle
        self.x, self.y = circle.x, circle.y
        self.wish = wish  # what is left of the displacement, before any sliding
        self.spent = 0.0  # the share of the move that is behind it
        self.shapes = shapes
        self.boxes = [shape._box() for shape in shapes]
        self.convex = cache(lambda i: outline_of(shapes[i]))
        self.response = response
        self.hits: list[Hit] = []
        self.path = [(self.x, self.y)]
        self.walls: list[Touch] = []  # slide: those that hold it now; otherwise all so far
        self.turned_at = (self.x, self.y)
        self.in_range = self._in_range()

    def cross(self) -> Movement:
        circle = self.start
        for i in self.in_range:
            shape = self.shapes[i]
            if overlaps(circle, shape):
                self.hits.append(Hit(0.0, *self.convex(i).nearest(self.x, self.y)[1:], shape, i))
            elif hit := first_hit(circle, *self.wish, shape, i):
                self.hits.append(hit)
        self.hits.sort(key=lambda hit: hit.fraction)
        end = circle.moved(self.wish)
        self._go_to(end.x, end.y)
        return Movement(end, tuple(self.hits), tuple(self.path))

    def travel(self) -> Movement:
        inside = self._get_out()
        # A point on the seam between two tiles is buried, though it overlaps neither.
        buried = dist(self.path[0], self.path[-1]) > 4 * self._radius()
        for i in inside:
            shape = self.shapes[i]
            if buried or overlaps(self.start, shape):
                self.hits.append(Hit(0.0, *self.convex(i).nearest(self.x, self.y)[1:], shape, i))
        finished = any(self._leg() for _ in range(tolerances.MOST_LEGS))
        self._get_out()
        near = [self.shapes[i] for i in self._around(2 * self._radius())]
        end = settled(Circle(self.x, self.y, self.start.r), near)
        if len(self.path) > 1:
            self.path.pop()
        self._go_to(end.x, end.y)
        hits, path = tuple(self.hits), tuple(self.path)
        return Movement(end, hits, path, not finished, self.response, tuple(self.walls))

    def _radius(self) -> float:
        """The radius to work with here. It changes in rare steps, or a point would never rest."""
        smallest = max((abs(self.x) + abs(self.y)) * tolerances.THINNEST, tolerances.LEAST_RADIUS)
        radius = self.start.r or tolerances.POINT_RADIUS
        return radius if radius >= smallest else ldexp(1.0, frexp(smallest)[1])

    def _in_range(self) -> list[int]:
        """The obstacles that the rest of the move could reach."""
        reach = 1.01 * hypot(*self.wish) + 4 * self._radius()
        here = self.x, self.y, self.x, self.y
        found = within(self.boxes, range(len(self.boxes)), here, reach)
        for i in found:
            magnitude(f"obstacles[{i}]", *self.boxes[i])
        return found

    def _around(self, margin: float, dx: float = 0.0, dy: float = 0.0) -> list[int]:
        x, y = self.x, self.y
        area = min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy)
        return within(self.boxes, self.in_range, area, margin)

    def _go_to(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        if self.path[-1] != (x, y):
            self.path.append((x, y))

    def _get_out(self) -> list[int]:
        """Leave whatever the circle is sunk in, and say what that was."""
        x, y, radius = self.x, self.y, self._radius()
        allowed = 4 * slack_at(x, y, radius)  # more than passing a corner can account for
        inside = [i for i in self._around(radius) if sunk(self.convex(i), x, y, radius, allowed)]
        if inside:
            back = unit(-self.wish[0], -self.wish[1])
            self._go_to(*nearest_free_place(x, y, radius, self.shapes, self.boxes, back))
            self.in_range = self._in_range()
            if self._radius() > radius:
                self._get_out()
        return inside

    def _leg(self) -> bool:
        """Go straight on to the next obstacle, and respond. True when the move is over."""
        dx, dy = _slid(self.wish, self.walls) if self.response == "slide" else self.wish
        length = hypot(dx, dy)
        if not length:
            return True
        x, y, radius = self.x, self.y, self._radius()
        ux, uy = unit(dx, dy)
        near = self._around(2 * radius, dx, dy)
        reach = min(length, radius * tolerances.LONGEST_LEG) if near else length
        if reach < length:
            room = min(self.convex(i).separation(x, y)[0] for i in near) - radius
            reach = min(length, max(reach, room * (1 - 2.0**-20)))

        course = x, y, radius, (ux, uy), reach, slack_at(x, y, radius), tolerances.PARALLEL
        touches = [(touch, i) for i in near if (touch := first_touch(self.convex(i), *course))]
        if not touches:
            if reach == length:
                self._go_to(x + dx, y + dy)
                return True
            self._spend(reach, length)
            self.x, self.y = x + ux * reach, y + uy * reach
            self._get_out()
            return False

        touch, index = min(touches, key=lambda found: found[0].rank)
        if touch.distance:
            self._spend(min(touch.distance, length), length)
            # Standing it on the surface sheds the rounding error of the way there.
            (px, py), (nx, ny) = touch.point, touch.normal
            self.x, self.y = px + nx * radius, py + ny * radius
            if self._radius() != radius:
                self._get_out()
                return False  # look again, with the radius that suits this place
        self._go_to(self.x, self.y)
        self._report(touch, index)
        self._respond(touch, radius)
        return self.response == "stop"

    def _spend(self, distance: float, length: float) -> None:
        wx, wy = self.wish
        done = distance == length
        self.wish = (
            (0.0, 0.0) if done else (wx - wx / length * distance, wy - wy / length * distance)
        )
        self.spent += (1 - self.spent) * (distance / length)

    def _report(self, touch: Touch, index: int) -> None:
        """Add the hit, unless it only repeats one: closing in on a corner takes many."""
        if self.response == "slide" or not self.spent:
            for hit in self.hits:
                if hit.index == index and _dot(hit.normal, touch.normal) > tolerances.SAME_WAY:
                    return
        self.hits.append(Hit(self.spent, touch.normal, touch.point, self.shapes[index], index))

    def _respond(self, touch: Touch, radius: float) -> None:
        leg = self.x - self.turned_at[0], self.y - self.turned_at[1]
        self.turned_at = self.x, self.y
        if self.response == "slide" and any(leg):
            self.walls.clear()
        elif self.response == "bounce":
            facing = self.walls and _dot(self.walls[-1].normal, touch.normal) < tolerances.FACING
            if facing and abs(_dot(leg, touch.normal)) < radius * tolerances.RATTLE:
                self.wish = _slid(self.wish, [touch])
            else:
                self.wish = _bounced(self.wish, touch.normal)
        self.walls.append(touch)
