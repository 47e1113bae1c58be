"""Drawing in a lesson's own coordinates, on whatever 2D context is handed in.

Line widths and text sizes are in CSS pixels, so they stay legible on a phone.
"""

import math
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypedDict, Unpack

from carom import Circle, Polygon, Rect, Segment
from carom.lab.kit.theme import Theme
from carom.lab.kit.view import View

Shape = Circle | Polygon | Rect | Segment
Point = tuple[float, float]
Place = tuple[float, float, float]  # scale, left, top
_FONT = 'system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif'
_NO_SHADES = array("I")


class Paint(TypedDict, total=False):
    fill: str
    stroke: str
    width: float
    dash: float
    alpha: float  # fades the fill, or else the stroke


class Picture:
    """RGBA pixels. `original_size` is the size before any scaling down."""

    def __init__(
        self, width: int, height: int, rgba: bytes, original_size: tuple[int, int] | None = None
    ) -> None:
        self.width, self.height, self.rgba = width, height, rgba
        self.original_size = original_size or (width, height)
        self.bitmap: Any = None  # the painter's copy, made when first drawn


class Painter(Protocol):
    """The drawing that needs more than numbers and strings to cross into the browser."""

    def balls(
        self, state: "array[float]", palette: Sequence[str], shades: "array[int]"
    ) -> None: ...

    def batch(
        self, kind: str, numbers: "array[float]", shades: "array[int]", style: dict[str, object]
    ) -> None: ...

    def path(self, points: "array[float]") -> None: ...

    def dash(self, length: float) -> None: ...

    def picture(self, picture: Picture, x: float, y: float, w: float, h: float) -> None: ...


class Canvas:
    def __init__(
        self, context: Any, painter: Painter, view: View, theme: Theme, zoom: float = 1.0
    ) -> None:
        """`context` is a CanvasRenderingContext2D. `zoom` enlarges lines and text."""
        self.context = context
        self.painter = painter
        self.theme = theme
        self.width, self.height = view.width, view.height
        self.px = view.px * zoom
        self.pointer: float | None = None  # on a Figure, the x that the reader points at

    def clear(self) -> None:
        self.context.clearRect(0, 0, self.width, self.height)

    def _paint(
        self, fill: str = "", stroke: str = "", width: float = 2, dash: float = 0, alpha: float = 1
    ) -> None:
        context = self.context
        if alpha != 1:
            context.globalAlpha = alpha
        if fill:
            context.fillStyle = fill
            context.fill()
            if alpha != 1:
                context.globalAlpha = 1
        if stroke:
            context.strokeStyle = stroke
            context.lineWidth = width * self.px
            if dash:
                self.painter.dash(dash * self.px)
            context.stroke()
            if dash:
                self.painter.dash(0)
        if alpha != 1 and not fill:
            context.globalAlpha = 1

    def circle(self, x: float, y: float, r: float, **paint: Unpack[Paint]) -> None:
        self.context.beginPath()
        self.context.arc(x, y, r, 0, math.tau)
        self._paint(**paint)

    def rect(self, x: float, y: float, w: float, h: float, **paint: Unpack[Paint]) -> None:
        self.context.beginPath()
        self.context.rect(x, y, w, h)
        self._paint(**paint)

    def line(self, points: Iterable[Point], color: str, **paint: Unpack[Paint]) -> None:
        self.painter.path(array("d", [value for point in points for value in point]))
        paint["stroke"] = color
        self._paint(**paint)

    def polygon(self, points: Iterable[Point], color: str, *, alpha: float = 1) -> None:
        self.line(points, "", fill=color, alpha=alpha)

    def shape(self, shape: Shape, place: Place = (1, 0, 0), **paint: Unpack[Paint]) -> None:
        """Any of the library's shapes, scaled and then shifted by `place`."""
        scale, left, top = place
        match shape:
            case Circle(x, y, r):
                self.circle(left + x * scale, top + y * scale, r * scale, **paint)
            case Rect(x, y, w, h):
                self.rect(left + x * scale, top + y * scale, w * scale, h * scale, **paint)
            case Polygon(points=points):
                corners = [(left + x * scale, top + y * scale) for x, y in points]
                # Round to the second corner again, so that the first is joined like the rest.
                self.line(corners + corners[:2], paint.get("stroke", ""), **paint)
            case Segment(x1, y1, x2, y2):  # it has no inside, so a fill shows as a line
                ends = [(left + x * scale, top + y * scale) for x, y in ((x1, y1), (x2, y2))]
                self.line(ends, paint.get("stroke") or paint.pop("fill", ""), **paint)

    def arrow(
        self, start: Point, end: Point, color: str, *, width: float = 2.5, alpha: float = 1
    ) -> None:
        length = math.dist(start, end)
        if length < self.px:
            return
        head = min(length, (5 + 2.5 * width) * self.px) / length
        dx, dy = (end[0] - start[0]) * head, (end[1] - start[1]) * head
        x, y = end[0] - dx, end[1] - dy
        self.line([start, (x, y)], color, width=width, alpha=alpha)
        barbs = [(x - 0.45 * dy, y + 0.45 * dx), (x + 0.45 * dy, y - 0.45 * dx)]
        self.polygon([end, *barbs], color, alpha=alpha)

    def knob(self, x: float, y: float, color: str) -> None:
        """The mark of something that can be dragged."""
        self.circle(x, y, 5.5 * self.px, fill=self.theme.paper, stroke=color)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        color: str = "",
        *,
        size: float = 14,
        align: str = "center",
        bold: bool = False,
        halo: bool = True,
    ) -> float:
        """One line, centred on `y` and kept inside the canvas. Gives the x at which it begins.

        A halo lifts it off a drawing.
        """
        context = self.context
        # Set at its CSS size and then scaled, because browsers enforce a smallest font size.
        context.save()
        context.font = f"{600 if bold else 400} {size}px {_FONT}"
        context.textBaseline = "middle"
        room = self.width / self.px - 8
        length = min(context.measureText(words).width, room)
        left = x / self.px - length * {"left": 0, "center": 0.5, "right": 1}[align]
        left = max(4, min(left, room + 4 - length))
        middle = max(size * 0.6, min(y / self.px, self.height / self.px - size * 0.6))
        context.scale(self.px, self.px)
        if halo:
            context.strokeStyle = self.theme.paper
            context.lineWidth = 4
            context.lineJoin = "round"
            context.strokeText(words, left, middle, room)
        context.fillStyle = color or self.theme.ink
        context.fillText(words, left, middle, room)
        context.restore()
        return float(left * self.px)

    def balls(
        self, state: "array[float]", palette: Sequence[str], shades: "array[int]" = _NO_SHADES
    ) -> None:
        """Many balls at once, from x, y, r, vx, vy each. `shades` index `palette`; default 0."""
        self.painter.balls(state, palette, shades)

    def batch(
        self,
        kind: str,
        numbers: "array[float]",
        place: Place,
        shades: "array[int]" = _NO_SHADES,
        **style: object,
    ) -> None:
        """One of the batches of static/js/painter.js."""
        self.painter.batch(kind, numbers, shades, {"place": place, "px": self.px, **style})

    def picture(self, picture: Picture, x: float, y: float, scale: float = 1) -> None:
        self.painter.picture(picture, x, y, picture.width * scale, picture.height * scale)
