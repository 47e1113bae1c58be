"""The circle test."""

import math

from carom.core.checks import finite, guarded_by, non_negative


def _check_circles(ax: float, ay: float, ar: float, bx: float, by: float, br: float) -> None:
    for name, value in (("ax", ax), ("ay", ay), ("bx", bx), ("by", by)):
        finite(name, value)
    non_negative("ar", ar)
    non_negative("br", br)


@guarded_by(_check_circles)
def is_collision(ax: float, ay: float, ar: float, bx: float, by: float, br: float) -> bool:
    """Do A and B overlap? Touching does not count."""
    distance = math.hypot(ax - bx, ay - by)
    return distance < ar + br
