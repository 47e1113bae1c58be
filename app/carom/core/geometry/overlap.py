"""Do two shapes overlap?

One rule covers every pair, shapes of no area included: they overlap when they share a point
and no shift, however small, would part them.
"""

from math import hypot

from carom.core.geometry.exact import closer_than, integers, side
from carom.core.geometry.shapes import Circle, Rect, Segment, Shape, reject
from carom.core.geometry.tolerances import DOUBT, LARGEST, UNDERFLOW


def overlaps(a: Shape, b: Shape) -> bool:
    """Do two shapes overlap? Shapes that only touch do not.

    >>> overlaps(Circle(0, 0, 5), Rect(4, -10, 20, 20))
    True
    >>> overlaps(Circle(0, 0, 5), Circle(10, 0, 5))
    False
    """
    if isinstance(a, Circle):
        if isinstance(b, Circle):
            return hypot(a.x - b.x, a.y - b.y) < a.r + b.r  # is_collision, less its checks
        if isinstance(b, Rect):
            return _circle_rect(a, b)
        if isinstance(b, Segment):
            return _circle_segment(a, b)
    elif isinstance(a, Rect):
        if isinstance(b, Rect):
            return (
                a.x < b.x + b.width
                and b.x < a.x + a.width
                and a.y < b.y + b.height
                and b.y < a.y + a.height
            )
        if isinstance(b, Circle):
            return _circle_rect(b, a)
        if isinstance(b, Segment):
            return _rect_segment(a, b)
    elif isinstance(a, Segment):
        if isinstance(b, Segment):
            return _straddles(a, b) and _straddles(b, a)
        if isinstance(b, Circle):
            return _circle_segment(b, a)
        if isinstance(b, Rect):
            return _rect_segment(b, a)
    else:
        reject("a", a)
    reject("b", b)


def _circle_rect(circle: Circle, rect: Rect) -> bool:
    x, y = circle.x, circle.y
    left, top = rect.x, rect.y
    right, bottom = left + rect.width, top + rect.height
    if left < x < right and top < y < bottom:
        return True
    nearest_x = left if x < left else right if x > right else x
    nearest_y = top if y < top else bottom if y > bottom else y
    return closer_than(circle.r, x, y, nearest_x, nearest_y)


def _circle_segment(circle: Circle, segment: Segment) -> bool:
    x, y, r = circle.x, circle.y, circle.r
    x1, y1, x2, y2 = segment.x1, segment.y1, segment.x2, segment.y2
    px, py, dx, dy = x - x1, y - y1, x2 - x1, y2 - y1
    length = hypot(dx, dy)
    if UNDERFLOW < length < LARGEST:
        ux, uy = dx / length, dy / length
        along = min(max(px * ux + py * uy, 0.0), length)
        excess = hypot(px - along * ux, py - along * uy) - r
        if abs(excess) > DOUBT * (abs(px) + abs(py) + r) + UNDERFLOW:
            return excess < 0

    x, y, r, x1, y1, x2, y2 = integers(x, y, r, x1, y1, x2, y2)
    px, py, dx, dy = x - x1, y - y1, x2 - x1, y2 - y1
    along, length_squared = px * dx + py * dy, dx * dx + dy * dy
    if along <= 0:
        return px * px + py * py < r * r
    if along >= length_squared:
        return (x - x2) ** 2 + (y - y2) ** 2 < r * r
    return (dx * py - dy * px) ** 2 < r * r * length_squared


def _rect_segment(rect: Rect, segment: Segment) -> bool:
    left, top, right, bottom = rect._box()
    min_x, min_y, max_x, max_y = segment._box()
    if not (min_x < right and left < max_x and min_y < bottom and top < max_y):
        return False
    if min_x == max_x or min_y == max_y:
        return True
    line = segment.x1, segment.y1, segment.x2, segment.y2
    return {-1, 1} <= {side(*line, x, y) for x in (left, right) for y in (top, bottom)}


def _straddles(a: Segment, b: Segment) -> bool:
    """Are the ends of A on opposite sides of the line through B?"""
    line = b.x1, b.y1, b.x2, b.y2
    return side(*line, a.x1, a.y1) * side(*line, a.x2, a.y2) < 0
