"""A scene read as a gas in two dimensions."""

from typing import NamedTuple

from carom import Rect, Scene, Segment, bounding_rect, overlaps
from carom.lab.sandbox.model.things import as_item


class Gas(NamedTuple):
    """None stands for what cannot be measured."""

    temperature: float  # as kT: two degrees of freedom, with kT/2 for each
    area: float | None = None
    pressure: float | None = None  # force on each length of wall
    ratio: float | None = None  # PA/NkT


def read_gas(scene: Scene, force: float | None) -> Gas:
    """`force` is that on all the walls together. The scene must have balls."""
    energy, room = scene.kinetic_energy, chamber(scene)
    temperature = energy / len(scene.balls)
    if room is None:
        return Gas(temperature)
    area = room.width * room.height
    if force is None:
        return Gas(temperature, area)
    pressure = force / (2 * (room.width + room.height))
    return Gas(temperature, area, pressure, pressure * area / energy if energy else None)


def _is_upright(shape: object) -> bool:
    if isinstance(shape, Segment):
        return shape.x1 == shape.x2 or shape.y1 == shape.y2
    return isinstance(shape, Rect)


def chamber(scene: Scene) -> Rect | None:
    """The empty, closed rectangle that all the balls are in, if there is one."""
    xs, ys = map(scene.balls.column, "xy")
    x1, x2, y1, y2 = min(xs), max(xs), min(ys), max(ys)
    left, top, right, bottom = 0.0, 0.0, scene.width, scene.height
    solids = [item.shape for item in map(as_item, scene.obstacles) if not item.sensor]
    for box in [bounding_rect(shape) for shape in solids if _is_upright(shape)]:
        if box.y <= 0 and box.bottom >= scene.height:  # it reaches right across, like a piston
            left = max(left, box.right) if box.right <= x1 else left
            right = min(right, box.x) if box.x >= x2 else right
        if box.x <= 0 and box.right >= scene.width:
            top = max(top, box.bottom) if box.bottom <= y1 else top
            bottom = min(bottom, box.y) if box.y >= y2 else bottom
    if len(scene.walls) < 4 or right <= left or bottom <= top:
        return None
    room, hair = Rect(left, top, right - left, bottom - top), 1e-9 * min(right - left, bottom - top)
    inside = Rect(left + hair, top + hair, room.width - 2 * hair, room.height - 2 * hair)
    return None if any(overlaps(inside, shape) for shape in solids) else room
