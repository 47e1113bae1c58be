"""From a scene's fields to a file's text: one line for each ball and each obstacle."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from carom.core.engine.tolerances import WALLS
from carom.core.geometry.shapes import Polygon
from carom.core.scene import limits
from carom.core.scene.fields import Reader
from carom.core.scene.item import SceneItem
from carom.core.scene.reader import BALL, ITEM, OBSTACLES, SETTINGS, check_fit, check_points

# What version 2 added is left out while it has these values. A scene that uses none of it is
# written as version 1, which every copy of the lab can open.
_PLAIN_SETTINGS = {"unit": "px", "walls": WALLS, "deceleration": 0, "drag": 0, "ignored": ()}
_PLAIN_SETTINGS |= {"question": "", "one_line": False}
_PLAIN_BALL = {"restitution": None, "layer": "default"}
# An item's layer is always written, and marks it as one.
_PLAIN_ITEM = {"velocity": (0, 0), "restitution": None, "sensor": False, "pocket": False}


def write_scene(scene: Mapping[str, Any], ascii_only: bool) -> Iterator[str]:
    size = 0
    for piece in _pieces(scene):
        if ascii_only:
            piece = re.sub(r"[^\0-~]+", lambda text: json.dumps(text[0])[1:-1], piece)
        # UTF-8 cannot hold half of a surrogate pair, but its backslash form is valid JSON.
        data = piece.encode(errors="backslashreplace")
        if (size := size + len(data)) > limits.MAX_BYTES:
            raise limits.too_large()
        yield data.decode()


def exact(value: float) -> str:
    """The shortest digits that read back as the very same float."""
    digits = repr(value)
    return digits if digits == "-0.0" else digits.removesuffix(".0")


def _pieces(scene: Mapping[str, Any]) -> Iterator[str]:
    lists = {"balls": (_ball, limits.MAX_BALLS), "obstacles": (_obstacle, limits.MAX_OBSTACLES)}
    for key, (_, most) in lists.items():
        if len(scene[key]) > most:
            raise limits.too_many(key)
    check_fit(scene["width"], scene["height"], scene["balls"].column("r"))
    check_points(scene["obstacles"])
    keys = [key for key in SETTINGS if _PLAIN_SETTINGS.get(key) != scene[key]]
    settings = [_pair("", key, SETTINGS[key], scene[key]) for key in keys]
    piece = ",\n  ".join([f'{{\n  "version": {_version(scene)}', *settings])
    for key, (row, _) in lists.items():
        piece += f',\n  "{key}": ['
        for index, thing in enumerate(scene[key]):
            piece += f"{',' if index else ''}\n    {{{row(f'{key}[{index}].', thing)}}}"
            if (index + 1) % limits.PER_PIECE == 0:
                yield piece
                piece = ""
        piece += "\n  ]" if scene[key] else "]"
    yield piece + "\n}\n"


def _version(scene: Mapping[str, Any]) -> int:
    is_plain = (
        all(scene[key] == plain for key, plain in _PLAIN_SETTINGS.items())
        and all({*scene["balls"].column(key)} <= {plain} for key, plain in _PLAIN_BALL.items())
        and not any(isinstance(thing, SceneItem | Polygon) for thing in scene["obstacles"])
    )
    return 1 if is_plain else limits.VERSION


def _as_read(value: Any) -> Any:
    return list(map(_as_read, value)) if isinstance(value, tuple) else value


def _pair(prefix: str, key: str, read: Reader, value: Any) -> str:
    """Each value passes the reader's own check, so that what is written can be read."""
    read(prefix + key, _as_read(value))
    return f'"{key}": {_json(value)}'


def _json(value: Any) -> str:
    if isinstance(value, float):
        return exact(value)
    if isinstance(value, tuple):
        return f"[{', '.join(map(_json, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _record(
    prefix: str, thing: object, readers: Mapping[str, Reader], plain: Mapping[str, Any]
) -> str:
    given = [key for key in readers if getattr(thing, key) != plain.get(key)]
    return ", ".join([_pair(prefix, key, readers[key], getattr(thing, key)) for key in given])


def _ball(prefix: str, ball: object) -> str:
    return _record(prefix, ball, BALL, _PLAIN_BALL)


def _obstacle(prefix: str, shape: object) -> str:
    if isinstance(shape, SceneItem):
        return f"{_obstacle(prefix, shape.shape)}, {_record(prefix, shape, ITEM, _PLAIN_ITEM)}"
    name = next(name for name, (kind, _) in OBSTACLES.items() if isinstance(shape, kind))
    return f'"type": "{name}", ' + _record(prefix, shape, OBSTACLES[name][1], {})
