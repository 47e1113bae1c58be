"""From a World to a scene file's text: one line for each ball and each obstacle."""

import json

from carom.core.geometry.shapes import Shape
from carom.core.scene.fields import optional_text
from carom.core.scene.limits import (
    MAX_BALLS,
    MAX_BYTES,
    MAX_OBSTACLES,
    VERSION,
    too_large,
    too_many,
)
from carom.core.scene.reader import BALL, OBSTACLES
from carom.core.world.world import Ball, World


def write_scene(world: World, *, ascii_only: bool = False) -> str:
    """The scene as it is now. Whatever could not be read back raises SceneError."""
    if len(world.balls) > MAX_BALLS:
        raise too_many("balls")
    if len(world.obstacles) > MAX_OBSTACLES:
        raise too_many("obstacles")
    gx, gy = world.gravity
    balls = [_ball(f"balls[{i}]", ball, ascii_only) for i, ball in enumerate(world.balls)]
    text = (
        "{\n"
        f'  "version": {VERSION},\n'
        f'  "title": {_quoted(optional_text("title", world.title), ascii_only)},\n'
        f'  "width": {exact(world.width)},\n'
        f'  "height": {exact(world.height)},\n'
        f'  "gravity": [{exact(gx)}, {exact(gy)}],\n'
        f'  "restitution": {exact(world.restitution)},\n'
        f'  "balls": {_rows(balls)},\n'
        f'  "obstacles": {_rows([_obstacle(shape) for shape in world.obstacles])}\n'
        "}\n"
    )
    if len(text.encode()) > MAX_BYTES:
        raise too_large()
    return text


def exact(value: float) -> str:
    """The shortest digits that read back as the very same float."""
    digits = repr(value)
    return digits if digits == "-0.0" else digits.removesuffix(".0")


def _quoted(text: str | None, ascii_only: bool) -> str:
    # UTF-8 cannot hold half of a surrogate pair, but its backslash form is valid JSON.
    return json.dumps(text, ensure_ascii=ascii_only).encode(errors="backslashreplace").decode()


def _rows(rows: list[str]) -> str:
    return "[\n    " + ",\n    ".join(rows) + "\n  ]" if rows else "[]"


def _ball(place: str, ball: Ball, ascii_only: bool) -> str:
    parts = [
        f'"{key}": {exact(BALL[key](f"{place}.{key}", getattr(ball, key)))}'
        for key in ("x", "y", "r", "vx", "vy", "mass")
    ]
    if ball.color is not None:
        color = optional_text(f"{place}.color", ball.color)
        parts.append(f'"color": {_quoted(color, ascii_only)}')
    return "{" + ", ".join(parts) + "}"


def _obstacle(shape: Shape) -> str:
    name, keys = next((n, keys) for n, (kind, keys) in OBSTACLES.items() if isinstance(shape, kind))
    parts = [f'"type": "{name}"', *(f'"{key}": {exact(getattr(shape, key))}' for key in keys)]
    return "{" + ", ".join(parts) + "}"
