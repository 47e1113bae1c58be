"""A canvas element: its size, and the drawing that goes through static/js/painter.js."""

import json
from array import array
from collections.abc import Sequence
from typing import Any

from js import Array, Carom, window

from carom.lab.kit.canvas import Canvas, Picture
from carom.lab.kit.theme import Theme
from carom.lab.kit.view import View


class Surface:
    def __init__(self, element: Any) -> None:
        self.element = element
        self._context = element.getContext("2d")
        self._script = Carom.painter
        self._fit, self._batch = self._script.fit, self._script.batch  # looking one up is slow

    def view(self, size: tuple[float, float] | None = None) -> View:
        """Showing `size`, or else one unit to a CSS pixel."""
        box = self.element.getBoundingClientRect()
        css_size = max(1.0, box.width), max(1.0, box.height)
        return View(*(size or css_size), *css_size, window.devicePixelRatio, box.left, box.top)

    def canvas(self, view: View, theme: Theme, zoom: float) -> Canvas:
        """Ready to draw on, with a buffer as fine as the display."""
        self._fit(self._context, *view.buffer_size, view.width, view.height)
        return Canvas(self._context, self, view, theme, zoom)

    def balls(self, state: "array[float]", palette: Sequence[str], shades: "array[int]") -> None:
        self._script.balls(self._context, state, json.dumps(palette), shades)

    def batch(
        self, kind: str, numbers: "array[float]", shades: "array[int]", style: dict[str, object]
    ) -> None:
        self._batch(self._context, kind, numbers or None, shades or None, json.dumps(style))

    def path(self, points: "array[float]") -> None:
        self._script.path(self._context, points)

    def dash(self, length: float) -> None:
        self._context.setLineDash(Array.of(length) if length else Array.of())

    def picture(self, picture: Picture, x: float, y: float, w: float, h: float) -> None:
        if picture.bitmap is None:
            picture.bitmap = self._script.bitmap(picture.width, picture.height, picture.rgba)
        self._context.drawImage(picture.bitmap, x, y, w, h)
