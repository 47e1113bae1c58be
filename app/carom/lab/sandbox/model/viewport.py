"""Where a scene of any size and shape lies on the canvas."""

import math

from carom.lab.kit.canvas import Point
from carom.lab.kit.lesson import clamp

_HEIGHT = 500.0
_NARROWEST, _WIDEST = 1.0, 2.5  # beyond these shapes the box gets margins


def rounded(value: float, figures: int = 2) -> float:
    return float(f"{value:.{figures}g}")


class Viewport:
    def __init__(self, width: float, height: float) -> None:
        self.width = _HEIGHT * clamp(width / height, _NARROWEST, _WIDEST)
        self.height = _HEIGHT
        self.scale = min(self.width / width, self.height / height)
        self.left = (self.width - width * self.scale) / 2
        self.top = (self.height - height * self.scale) / 2
        self.place = self.scale, self.left, self.top
        self.unit = 1 / self.scale  # about a pixel of the screen, in the scene's lengths
        self._decimals = math.ceil(math.log10(self.scale / 2.5))
        self.grain: float = 10.0**-self._decimals

    def to_canvas(self, x: float, y: float) -> Point:
        return self.left + x * self.scale, self.top + y * self.scale

    def to_scene(self, x: float, y: float) -> Point:
        return (x - self.left) / self.scale, (y - self.top) / self.scale

    def snap(self, length: float) -> float:
        """A round number, within a pixel or so."""
        return round(length, self._decimals) + 0.0
