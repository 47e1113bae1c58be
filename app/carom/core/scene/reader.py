"""From a scene file's content to the scene's fields. The writer follows the same tables."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from carom.core.geometry.shapes import Circle, Rect, Segment, Shape
from carom.core.scene import fields
from carom.core.scene.balls import SceneBall
from carom.core.scene.error import SceneError
from carom.core.scene.fields import Reader, non_negative, number, positive
from carom.core.scene.limits import MAX_BALLS, MAX_OBSTACLES, VERSION, too_many
from carom.core.scene.syntax import Pairs, parse

SETTINGS: dict[str, Reader] = {
    "title": fields.optional_text,
    "width": positive,
    "height": positive,
    "gravity": fields.vector,
    "restitution": fields.fraction,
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
}
OBSTACLES: dict[str, tuple[type[Shape], dict[str, Reader]]] = {
    "circle": (Circle, {"x": number, "y": number, "r": non_negative}),
    "rect": (Rect, {"x": number, "y": number, "width": non_negative, "height": non_negative}),
    "segment": (Segment, {"x1": number, "y1": number, "x2": number, "y2": number}),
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
    return {key: value for key, value in scene.items() if value is not None}  # the version is None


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
    if version != VERSION:
        raise fields.fault("bad_version", place, value, supported=VERSION)


def _items(read: Reader, limit: int, place: str, value: object) -> list[Any]:
    if value is None:
        return []
    if not isinstance(value, list):
        raise fields.fault("not_list", place, value)
    if len(value) > limit:
        raise too_many(place)
    return [read(f"{place}[{index}]", item) for index, item in enumerate(value)]


def _ball(place: str, value: object) -> SceneBall:
    return SceneBall(**fields.record(place, value, BALL, ("x", "y", "r")))


def _obstacle_type(place: str, value: object) -> str:
    if not isinstance(value, str) or fields.fold(value) not in OBSTACLES:
        raise fields.fault("unknown_type", place, value)
    return fields.fold(value)


def _obstacle(place: str, value: object) -> Shape:
    types = _values_of("type", fields.pairs(place, value))
    if not types:
        # Read it against every shape's keys, so that a misspelt "type" is reported as that.
        every = {key: number for _, readers in OBSTACLES.values() for key in readers}
        fields.record(place, value, {"type": _obstacle_type, **every}, ("type",))
    shape, readers = OBSTACLES[_obstacle_type(f"{place}.type", types[0])]
    values = fields.record(place, value, {"type": _obstacle_type, **readers}, readers)
    del values["type"]
    return shape(**values)


_SCENE: dict[str, Reader] = {
    "version": _version,
    **SETTINGS,
    "balls": partial(_items, _ball, MAX_BALLS),
    "obstacles": partial(_items, _obstacle, MAX_OBSTACLES),
}
