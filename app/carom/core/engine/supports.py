"""The barriers that a body touches, and the nearest velocity that goes into none of them."""

from carom.core.engine.barrier import Barrier
from carom.core.engine.tolerances import DEPTH, FASTEST_ESCAPE, ROUND_OFF


class Support:
    """A barrier `gap` from a body, which must move along the normal at `least` or faster."""

    __slots__ = ("barrier", "distance", "gap", "impulse", "least", "nx", "ny")

    def __init__(self, barrier: Barrier, distance: float, r: float, nx: float, ny: float) -> None:
        self.barrier, self.distance = barrier, distance
        self.nx, self.ny = nx, ny
        self.gap = distance - r
        self.least = barrier.vx * nx + barrier.vy * ny
        self.impulse = 0.0

    def hides(self, other: "Support") -> bool:
        """Does the other's nearest point lie behind this surface, like the next tile's corner?"""
        return (
            other.distance * (self.nx * other.nx + self.ny * other.ny)
            >= self.distance * (1 - DEPTH)
            and other.barrier.vx == self.barrier.vx
            and other.barrier.vy == self.barrier.vy
        )


def find_supports(
    solids: tuple[Barrier, ...], x: float, y: float, r: float, time: float, margin: float
) -> list[Support]:
    """Those within `margin` of the circle, nearest first, less any that a nearer one hides."""
    found, reach = [], r + margin
    for barrier in solids:
        since, convex = time - barrier.t, barrier.convex
        px, py = x - (barrier.x + barrier.vx * since), y - (barrier.y + barrier.vy * since)
        left, top, right, bottom = convex.box
        if px < left - reach or px > right + reach or py < top - reach or py > bottom + reach:
            continue
        distance, nx, ny = convex.separation(px, py)
        if distance - r < margin:
            found.append(Support(barrier, distance, r, nx, ny))
    if len(found) < 2:
        return found
    found.sort(key=lambda support: (support.distance, support.barrier.id))
    shown: list[Support] = []
    for support in found:
        if not any(nearer.hides(support) for nearer in shown):
            shown.append(support)
    return shown


def project(vx: float, vy: float, supports: list[Support]) -> tuple[float, float] | None:
    """The vector nearest to (vx, vy) that every support allows, or None if they crush the body.

    In a plane at most two supports act. Each gets its impulse.
    """
    is_free = True
    for support in supports:
        support.impulse = 0.0
    for one in supports:
        short = one.least - (vx * one.nx + vy * one.ny)
        if short > 0.0:
            is_free = False
            along = vx * one.ny - vy * one.nx
            ux, uy = one.least * one.nx + along * one.ny, one.least * one.ny - along * one.nx
            if len(supports) == 1 or _allowed(
                ux, uy, supports, one, None, ROUND_OFF / 4 * (abs(ux) + abs(uy))
            ):
                one.impulse = short
                return ux + 0.0, uy + 0.0
    if is_free:
        return vx, vy
    size = abs(vx) + abs(vy) + max([abs(support.least) for support in supports])
    for index, one in enumerate(supports):
        for two in supports[:index]:
            sine = one.nx * two.ny - one.ny * two.nx
            if abs(sine) <= ROUND_OFF:
                continue
            ux = (one.least * two.ny - two.least * one.ny) / sine
            uy = (two.least * one.nx - one.least * two.nx) / sine
            first = ((ux - vx) * two.ny - (uy - vy) * two.nx) / sine
            second = ((uy - vy) * one.nx - (ux - vx) * one.ny) / sine
            if (
                min(first, second) >= -ROUND_OFF * size
                and abs(ux) + abs(uy) <= FASTEST_ESCAPE * size
                and _allowed(ux, uy, supports, one, two, ROUND_OFF * size)
            ):
                one.impulse, two.impulse = max(first, 0.0), max(second, 0.0)
                return ux + 0.0, uy + 0.0
    return (0.0, 0.0) if _allowed(0.0, 0.0, supports, None, None, 0.0) else None


def _allowed(
    vx: float,
    vy: float,
    supports: list[Support],
    one: Support | None,
    two: Support | None,
    rounding: float,
) -> bool:
    for support in supports:
        short = support.least - (vx * support.nx + vy * support.ny)
        if short > rounding and support is not one and support is not two:
            return False
    return True
