"""The one transform between a lesson's coordinates, CSS pixels and the canvas buffer."""

from typing import NamedTuple


class View(NamedTuple):
    """A canvas of `css_width` × `css_height` at (left, top), showing `width` × `height`."""

    width: float
    height: float
    css_width: float
    css_height: float
    ratio: float = 1.0
    left: float = 0.0
    top: float = 0.0

    @property
    def buffer_size(self) -> tuple[int, int]:
        width, height = round(self.css_width * self.ratio), round(self.css_height * self.ratio)
        return max(1, width), max(1, height)

    @property
    def px(self) -> float:
        """The length of one CSS pixel in the lesson's coordinates."""
        return self.width / max(1.0, self.css_width)

    def to_world(self, client_x: float, client_y: float) -> tuple[float, float]:
        return (
            (client_x - self.left) * self.width / self.css_width,
            (client_y - self.top) * self.height / self.css_height,
        )
