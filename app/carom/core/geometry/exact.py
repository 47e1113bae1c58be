"""Questions about points and lines, answered without rounding error.

Each tries floats first, and turns to whole numbers only when the answer is too close to call.
An overflow gives infinity or NaN, which fails both float comparisons and so also turns there.
"""

from math import hypot, isqrt

from carom.core.geometry.tolerances import DOUBT, LARGEST, UNDERFLOW


def integers(*values: float) -> list[int]:
    """The values, all multiplied by one power of two that makes them whole."""
    ratios = [value.as_integer_ratio() for value in values]
    scale = max([denominator for _, denominator in ratios])
    return [numerator * (scale // denominator) for numerator, denominator in ratios]


def closer_than(r: float, ax: float, ay: float, bx: float, by: float) -> bool:
    """Is the distance from A to B less than r?"""
    excess = hypot(ax - bx, ay - by) - r
    if abs(excess) > DOUBT * r + UNDERFLOW and r < LARGEST:
        return excess < 0
    reach, x1, y1, x2, y2 = integers(r, ax, ay, bx, by)
    return (x1 - x2) ** 2 + (y1 - y2) ** 2 < reach * reach


def side(x1: float, y1: float, x2: float, y2: float, x: float, y: float) -> int:
    """1 or -1 for the side of the line that (x, y) is on, and 0 on the line."""
    first, second = (x2 - x1) * (y - y1), (y2 - y1) * (x - x1)
    if abs(first - second) > DOUBT * (abs(first) + abs(second)) + UNDERFLOW:
        return 1 if first > second else -1
    ax, ay, bx, by, px, py = integers(x1, y1, x2, y2, x, y)
    cross = (bx - ax) * (py - ay) - (by - ay) * (px - ax)
    return 1 if cross > 0 else -1 if cross else 0


def line_offset(x1: float, y1: float, x2: float, y2: float, x: float, y: float) -> float:
    """The distance from the line to (x, y), signed as `side` is, and rounded only at the end."""
    ax, ay, bx, by, px, py, one = integers(x1, y1, x2, y2, x, y, 1.0)
    dx, dy = bx - ax, by - ay
    cross = dx * (py - ay) - dy * (px - ax)
    return (cross << 64) / (isqrt((dx * dx + dy * dy) << 128) * one)
