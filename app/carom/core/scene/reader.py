"""From a scene file's content to the scene's fields. The writer follows the same tables."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from carom.core.engine.tolerances import MOST_DRAG, WALLS
from carom.core.geometry.shapes import Circle, Polygon, Rect, Segment, Shape
from carom.core.scene import fields, limits
from carom.core.scene.balls import SceneBall
from carom.core.scene.error import SceneError
from carom.core.scene.fields import Reader, non_negative, number, positive
from carom.core.scene.item import SceneItem
from carom.core.scene.limits import MAX_BALLS, MAX_OBSTACLES, VERSION, too_many
from carom.core.scene.syntax import Pairs, parse
from carom.core.world.limits import UNITS


def _layers(place: str, value: object) -> tuple[str, ...]:
    names = fields.listed(fields.optional_text, place, value) if isinstance(value, list) else []
    if len(names) != 2 or not all(names):
        raise fields.fault("not_layers", place, value)
    return tuple(names)


def _ignored(place: str, value: object) -> list[tuple[str, str]]:
    if isinstance(value, list) and len(value) > limits.MAX_IGNORED:
        raise SceneError("too_many_pairs", place, {"limit": f"{limits.MAX_IGNORED:,}"})
    return [] if value is None else fields.listed(_layers, place, value)


def _points(place: str, value: object) -> list[tuple[float, float]]:
    if isinstance(value, list) and len(value) > limits.MAX_CORNERS:
        raise limits.too_many_points(place)
    points = fields.listed(fields.vector, place, value)
    try:
        Polygon(points)
    except ValueError:
        raise SceneError("not_convex", place) from None
    return points


SETTINGS: dict[str, Reader] = {
    "title": fields.optional_text,
    "question": fields.optional_text,
    "width": positive,
    "height": positive,
    "gravity": fields.vector,
    "restitution": fields.fraction,
    "unit": partial(fields.choice, UNITS),
    "walls": partial(fields.listed, partial(fields.choice, WALLS)),
    "deceleration": partial(fields.friction, limits.MAX_NUMBER),
    "drag": partial(fields.friction, MOST_DRAG),
    "ignored": _ignored,
    "one_line": fields.flag,
}
_MATERIAL: dict[str, Reader] = {
    "restitution": fields.optional_fraction,
    "layer": fields.optional_text,
}
_OWN_KEYS = ("width", "height", "balls", "obstacles")  # many other files have a version or a title
BALL: dict[str, Reader] = {
    "x": number,
    "y": number,
    "r": positive,
    "vx": number,
    "vy": number,
    "mass": positive,
    "color": fields.optional_text,
    **_MATERIAL,
}
# An obstacle with any of these is an item.
ITEM: dict[str, Reader] = {
    "velocity": fields.vector,
    **_MATERIAL,
    "sensor": fields.flag,
    "pocket": fields.flag,
    "stop": fields.optional_positive,
}
OBSTACLES: dict[str, tuple[type[Shape], dict[str, Reader]]] = {
    "circle": (Circle, {"x": number, "y": number, "r": non_negative}),
    "rect": (Rect, {"x": number, "y": number, "width": non_negative, "height": non_negative}),
    "segment": (Segment, {"x1": number, "y1": number, "x2": number, "y2": number}),
    "polygon": (Polygon, {"points": _points}),
}


def read_scene(content: bytes | str) -> dict[str, Any]:
    document = parse(content)
    if fields.is_foreign([key for key, _ in document], _SCENE, _OWN_KEYS):
        raise SceneError("not_scene")
    # A newer format may have keys that this one lacks, so its version is the fault to report.
    for value in _values_of("version", document):
        _version("version", value)
    scene = fields.record("", document, _SCENE, ("width", "height"))
    check_fit(scene["width"], scene["height"], [ball.r for ball in scene.get("balls", ())])
    check_points(scene.get("obstacles", ()))
    return _given(scene)  # without the version, which reads as None


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def check_points(obstacles: Iterable[Shape | SceneItem]) -> None:
    shapes = [getattr(thing, "shape", thing) for thing in obstacles]
    if sum([len(getattr(shape, "points", ())) for shape in shapes]) > limits.MAX_POINTS:
        raise limits.too_many_points("obstacles")


def check_fit(width: float, height: float, radii: Iterable[float]) -> None:
    widest = min(width, height)
    for index, r in enumerate(radii):
        if 2 * r > widest:
            box = {"width": fields.shown(width), "height": fields.shown(height)}
            raise fields.fault("ball_too_big", f"balls[{index}].r", r, **box)


def _values_of(key: str, pairs: Pairs) -> list[object]:
    return [value for written, value in pairs if fields.fold(written) == key]


def _version(place: str, value: object) -> None:
    version = number(place, value)
    if version > VERSION:
        details = {"version": fields.shown(version), "supported": VERSION}
        raise SceneError("newer_version", place, details)
    if version not in (1, VERSION):
        raise fields.fault("bad_version", place, value, supported=VERSION)


def _items(read: Reader, limit: int, place: str, value: object) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, list) and len(value) > limit:
        raise too_many(place)
    return fields.listed(read, place, value)


def _ball(place: str, value: object) -> SceneBall:
    return SceneBall(**_given(fields.record(place, value, BALL, ("x", "y", "r"))))


def _obstacle_type(place: str, value: object) -> str:
    if not isinstance(value, str) or fields.fold(value) not in OBSTACLES:
        raise fields.fault("unknown_type", place, value)
    return fields.fold(value)


def _obstacle(place: str, value: object) -> Shape | SceneItem:
    types = _values_of("type", fields.pairs(place, value))
    if not types:
        # Read it against every shape's keys, so that a misspelt "type" is reported as that.
        every = {key: read for _, readers in OBSTACLES.values() for key, read in readers.items()}
        fields.record(place, value, {"type": _obstacle_type, **every, **ITEM}, ("type",))
    kind, readers = OBSTACLES[_obstacle_type(f"{place}.type", types[0])]
    values = fields.record(place, value, {"type": _obstacle_type, **readers, **ITEM}, readers)
    shape = kind(**{key: values[key] for key in readers})
    others = {key: values[key] for key in ITEM if key in values}
    return SceneItem(shape, **_given(others)) if others else shape


_SCENE: dict[str, Reader] = {
    "version": _version,
    **SETTINGS,
    "balls": partial(_items, _ball, MAX_BALLS),
    "obstacles": partial(_items, _obstacle, MAX_OBSTACLES),
}
