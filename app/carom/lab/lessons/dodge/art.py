"""How the things in the game look. None of it has any say in what hits what."""

import math
from collections.abc import Iterator

from carom import Circle
from carom.lab.kit.canvas import Canvas, Point

_PUPIL = "#1d222b"
_GOLD = "#f7b500"


def _spikes(x: float, y: float, inner: float, outer: float, count: int, turn: float) -> list[Point]:
    corners = ((turn + math.pi * i / count, inner if i % 2 else outer) for i in range(2 * count))
    return [(x + r * math.sin(angle), y - r * math.cos(angle)) for angle, r in corners]


def _heart_outline(x: float, y: float, size: float) -> Iterator[Point]:
    """Two half circles on the upper sides of a square that stands on its corner."""
    yield x, y + size
    for side, first in ((-1, 0.75 * math.pi), (1, 1.25 * math.pi)):
        for angle in (first + math.pi * i / 8 for i in range(9)):
            across, down = side / 2 + 0.707 * math.cos(angle), 0.707 * math.sin(angle) - 0.5
            yield x + size * across, y + size * down


def heart(canvas: Canvas, x: float, y: float, size: float = 9, *, full: bool = True) -> None:
    outline = list(_heart_outline(x, y, size))
    if full:
        canvas.polygon(outline, canvas.theme.red)
    else:
        canvas.line([*outline, outline[0]], canvas.theme.quiet, width=1.2)


def pickup(canvas: Canvas, kind: str, x: float, y: float, time: float = 0) -> None:
    swell = 1 + 0.08 * math.sin(6 * time)
    color = color_of(kind, canvas)
    canvas.circle(x, y, 15 * swell, fill=color, alpha=0.15)
    if kind == "heart":
        heart(canvas, x, y, 8 * swell)
    elif kind == "star":
        canvas.polygon(_spikes(x, y, 6 * swell, 13 * swell, 5, 0.3 * math.sin(3 * time)), color)
    else:
        crown = [(x - 10, y - 3), (x - 5, y - 8), (x + 5, y - 8), (x + 10, y - 3)]
        canvas.polygon([*crown, (x, y + 10)], color)
        canvas.polygon(crown, "#ffffff", alpha=0.45)
        canvas.polygon([(x - 4, y - 3), (x + 4, y - 3), (x, y + 10)], "#ffffff", alpha=0.25)


def color_of(kind: str, canvas: Canvas) -> str:
    theme = canvas.theme
    return {"gem": theme.green, "star": _GOLD, "smash": theme.orange}.get(kind, theme.red)


def enemy(canvas: Canvas, at: Circle, velocity: Point, time: float, afraid: bool = False) -> None:
    x, y, r, theme = at.x, at.y, at.r, canvas.theme
    color = theme.quiet if afraid else theme.orange if r < 9 else theme.purple
    canvas.polygon(_spikes(x, y, r - 1, r + 4, int(5 + r / 2), 20 * time / r), color)
    look = 0.2 * r / (math.hypot(*velocity) or 1)
    canvas.circle(x, y, 0.52 * r, fill="#ffffff")
    pupil = (0.14 if afraid else 0.28) * r
    canvas.circle(x + look * velocity[0], y + look * velocity[1], pupil, fill=_PUPIL)


def warning_spot(canvas: Canvas, at: Circle, left: float) -> None:
    """A ring closes in as `left` goes from 1 to 0."""
    x, y, r, color = at.x, at.y, at.r, canvas.theme.red
    canvas.circle(x, y, r + 2, fill=color, alpha=0.3 - 0.2 * left)
    canvas.circle(x, y, r + 2 + 20 * left, stroke=color, width=1.5, dash=4)
    canvas.polygon([(x - 1.8, y - 6), (x + 1.8, y - 6), (x + 1, y + 2), (x - 1, y + 2)], color)
    canvas.circle(x, y + 5, 1.6, fill=color)


def warning(canvas: Canvas, at: Circle, velocity: Point, left: float) -> None:
    """With an arrow for the way that the enemy will go."""
    warning_spot(canvas, at, left)
    x, y, r, color = at.x, at.y, at.r, canvas.theme.red
    ux, uy = (part / math.hypot(*velocity) for part in velocity)
    ends = [(x + ux * (r + reach), y + uy * (r + reach)) for reach in (5, 32)]
    canvas.arrow(ends[0], ends[1], color, width=1.5, alpha=0.7)


def player(canvas: Canvas, at: Circle, look: Point, *, faint: bool, starry: bool) -> None:
    """`look` is up to 1 long."""
    x, y = at.x, at.y
    color = _GOLD if starry else canvas.theme.blue
    canvas.circle(x, y, at.r, fill=color, alpha=0.4 if faint else 1)
    x, y = x + 2.5 * look[0], y + 2.5 * look[1] - 1.5
    for eye in (x - 4, x + 4):
        canvas.circle(eye, y, 3.4, fill="#ffffff")
        canvas.circle(eye + 1.3 * look[0], y + 1.3 * look[1], 1.8, fill=_PUPIL)


def countdown(canvas: Canvas, at: Circle, left: float, color: str) -> None:
    """The part of a ring that is `left`, from 1 to 0."""
    angles = (math.tau * left * i / 24 for i in range(25))
    ring = [(at.x + at.r * math.sin(angle), at.y - at.r * math.cos(angle)) for angle in angles]
    canvas.line(ring, color, width=2.5)
