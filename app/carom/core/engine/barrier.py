"""Walls and obstacles: how far a point is from each, and when a moving ball first touches it."""

from abc import ABC, abstractmethod
from math import inf, sqrt

from carom.core.engine.tolerances import ROUND_OFF, TOUCHING
from carom.core.geometry.shapes import Circle, Rect, Segment, Shape

Separation = tuple[float, float, float]  # distance from the surface (negative inside), normal


class Barrier(ABC):
    """A fixed convex thing, there since time t. `subject` is what a Collision calls it."""

    __slots__ = ("bottom", "id", "left", "right", "subject", "t", "top", "version")

    left: float
    top: float
    right: float
    bottom: float

    def __init__(self, subject: Shape | str, t: float, id: int) -> None:
        self.subject = subject
        self.t = t
        self.id = id
        self.version = 0

    @abstractmethod
    def separation(self, x: float, y: float) -> Separation: ...

    @abstractmethod
    def entry(self, x: float, y: float, vx: float, vy: float, r: float, rest: float) -> float:
        """`time_to_hit` for a ball that is clear of the barrier."""

    def time_to_hit(self, x: float, y: float, vx: float, vy: float, r: float, rest: float) -> float:
        """How long until the ball hits at a normal speed above `rest`; inf if it never does."""
        distance, nx, ny = self.separation(x, y)
        approach = -(vx * nx + vy * ny)
        if approach <= rest:  # beside a convex shape the approach can only get slower
            return inf
        if distance - r > r * TOUCHING:
            return self.entry(x, y, vx, vy, r, rest)
        if approach <= ROUND_OFF * (abs(vx) + abs(vy)):
            return inf
        return max(distance - r, 0.0) / approach

    def extent(self, top: float, bottom: float) -> tuple[float, float]:
        """A range of x that holds all of the barrier between two heights."""
        return self.left, self.right


def _from_point(dx: float, dy: float) -> Separation:
    distance = sqrt(dx * dx + dy * dy)  # hypot rounds differently from one Python to the next
    return (distance, dx / distance, dy / distance) if distance else (0.0, 0.0, -1.0)


def _time_to_point(dx: float, dy: float, vx: float, vy: float, reach: float, rest: float) -> float:
    """When something at (dx, dy) from a point comes within `reach` of it."""
    closing = -(dx * vx + dy * vy)
    miss = dx * vy - dy * vx
    square = (vx * vx + vy * vy) * reach * reach - miss * miss
    if closing <= 0.0 or square <= rest * reach * rest * reach:
        return inf
    return max(dx * dx + dy * dy - reach * reach, 0.0) / (closing + sqrt(square))


class Wall(Barrier):
    """Everything behind one side of the box."""

    __slots__ = ("nx", "ny", "offset")

    def __init__(self, name: str, id: int, nx: float, ny: float, offset: float) -> None:
        super().__init__(name, 0.0, id)
        self.nx, self.ny, self.offset = nx, ny, offset
        self.left, self.right = (offset if nx < 0 else -inf), (0.0 if nx > 0 else inf)
        self.top, self.bottom = (offset if ny < 0 else -inf), (0.0 if ny > 0 else inf)

    def separation(self, x: float, y: float) -> Separation:
        return x * self.nx + y * self.ny + self.offset, self.nx, self.ny

    def entry(self, x: float, y: float, vx: float, vy: float, r: float, rest: float) -> float:
        approach = -(vx * self.nx + vy * self.ny)
        if approach <= rest:
            return inf
        gap = x * self.nx + y * self.ny + self.offset - r
        return gap / approach if gap > 0.0 else 0.0

    time_to_hit = entry  # a wall's normal is exact, so touching needs no special care


class Disc(Barrier):
    __slots__ = ("r", "x", "y")

    def __init__(self, shape: Shape, t: float, id: int, x: float, y: float, r: float) -> None:
        super().__init__(shape, t, id)
        self.x, self.y, self.r = x, y, r
        self.left, self.top, self.right, self.bottom = x - r, y - r, x + r, y + r

    def separation(self, x: float, y: float) -> Separation:
        distance, nx, ny = _from_point(x - self.x, y - self.y)
        return distance - self.r, nx, ny

    def entry(self, x: float, y: float, vx: float, vy: float, r: float, rest: float) -> float:
        return _time_to_point(x - self.x, y - self.y, vx, vy, r + self.r, rest)


class Line(Barrier):
    __slots__ = ("length", "tx", "ty", "x1", "x2", "y1", "y2")

    def __init__(self, shape: Segment, t: float, id: int) -> None:
        super().__init__(shape, t, id)
        self.x1, self.y1, self.x2, self.y2 = shape.x1, shape.y1, shape.x2, shape.y2
        self.length, self.tx, self.ty = _from_point(self.x2 - self.x1, self.y2 - self.y1)
        self.left, self.right = sorted((self.x1, self.x2))
        self.top, self.bottom = sorted((self.y1, self.y2))

    def separation(self, x: float, y: float) -> Separation:
        dx, dy, tx, ty = x - self.x1, y - self.y1, self.tx, self.ty
        along = dx * tx + dy * ty
        if along < 0.0:
            return _from_point(dx, dy)
        if along > self.length:
            return _from_point(x - self.x2, y - self.y2)
        side = dx * ty - dy * tx
        return (side, ty, 0.0 - tx) if side >= 0.0 else (-side, 0.0 - ty, tx)

    def entry(self, x: float, y: float, vx: float, vy: float, r: float, rest: float) -> float:
        dx, dy, tx, ty = x - self.x1, y - self.y1, self.tx, self.ty
        side, approach = dx * ty - dy * tx, vy * tx - vx * ty
        if side < 0.0:
            side, approach = -side, -approach
        along = dx * tx + dy * ty
        if side > r:
            if approach <= 0.0:
                return inf
            wait = (side - r) / approach
            along += (vx * tx + vy * ty) * wait
            if 0.0 <= along <= self.length:
                return wait if approach > rest else inf
        if along > 0.0:
            dx, dy = x - self.x2, y - self.y2
        return _time_to_point(dx, dy, vx, vy, r, rest)

    def extent(self, top: float, bottom: float) -> tuple[float, float]:
        rise, run = self.y2 - self.y1, self.x2 - self.x1
        if not rise:
            return self.left, self.right
        a = self.x1 + (max(top, self.top) - self.y1) / rise * run
        b = self.x1 + (min(bottom, self.bottom) - self.y1) / rise * run
        return (a, b) if a < b else (b, a)


class Block(Barrier):
    __slots__ = ()

    def __init__(self, shape: Rect, t: float, id: int) -> None:
        super().__init__(shape, t, id)
        self.left, self.right = shape.x, shape.x + shape.width
        self.top, self.bottom = shape.y, shape.y + shape.height

    def separation(self, x: float, y: float) -> Separation:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        dx = x - left if x < left else x - right if x > right else 0.0
        dy = y - top if y < top else y - bottom if y > bottom else 0.0
        if dx or dy:
            return _from_point(dx, dy)
        return max(
            (top - y, 0.0, -1.0),
            (y - bottom, 0.0, 1.0),
            (left - x, -1.0, 0.0),
            (x - right, 1.0, 0.0),
            key=lambda face: face[0],
        )

    def entry(self, x: float, y: float, vx: float, vy: float, r: float, rest: float) -> float:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        # Go to the rectangle grown by r. Arriving beside a face is a hit; elsewhere, try a corner.
        wait_x = _time_to_range(x, vx, left - r, right + r)
        wait_y = _time_to_range(y, vy, top - r, bottom + r)
        wait = max(wait_x, wait_y)
        if wait == inf:
            return inf
        at_x, at_y = x + vx * wait, y + vy * wait
        if wait == wait_y and left <= at_x <= right:
            return wait if (vy if y < top else -vy) > rest else inf
        if wait == wait_x and top <= at_y <= bottom:
            return wait if (vx if x < left else -vx) > rest else inf
        dx, dy = x - (left if at_x < left else right), y - (top if at_y < top else bottom)
        return _time_to_point(dx, dy, vx, vy, r, rest)


def _time_to_range(at: float, speed: float, low: float, high: float) -> float:
    if at < low:
        return (low - at) / speed if speed > 0.0 else inf
    if at > high:
        return (high - at) / speed if speed < 0.0 else inf
    return 0.0


def walls(width: float, height: float) -> tuple[Barrier, ...]:
    return (
        Wall("left", 0, 1.0, 0.0, 0.0),
        Wall("right", 1, -1.0, 0.0, width),
        Wall("top", 2, 0.0, 1.0, 0.0),
        Wall("bottom", 3, 0.0, -1.0, height),
    )


def barrier_for(shape: Shape, t: float, id: int) -> Barrier:
    if isinstance(shape, Circle):
        return Disc(shape, t, id, shape.x, shape.y, shape.r)
    if isinstance(shape, Rect):
        return Block(shape, t, id)
    return Line(shape, t, id)
