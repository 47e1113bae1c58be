"""A picture with its mask and bounds, and the four ways to test two of them."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from carom import Circle, Mask, Rect, bounding_circle, bounding_rect, overlaps
from carom.lab.kit.canvas import Picture

METHODS = ("rect", "width", "enclosing", "mask")
GLOW = "#ff1fc7"  # in none of the sprites, and bright on either theme


def mask_of(picture: Picture) -> Mask:
    return Mask.from_alpha(picture.width, picture.height, picture.rgba[3::4])


def without_faint_pixels(picture: Picture) -> Picture:
    """So that what is drawn is what the mask counts."""
    rgba = bytearray(picture.rgba)
    rgba[3::4] = rgba[3::4].translate(bytes(128) + bytes(range(128, 256)))
    return Picture(picture.width, picture.height, bytes(rgba), picture.original_size)


def painted(mask: Mask, color: str) -> Picture:
    """The mask's solid pixels in one colour, given as #rrggbb."""
    pixel, rgba = bytes.fromhex(f"{color[1:]}ff"), bytearray(4 * mask.width * mask.height)
    for x, y, length in mask.runs():
        start = 4 * (y * mask.width + x)
        rgba[start : start + 4 * length] = pixel * length
    return Picture(mask.width, mask.height, bytes(rgba))


def enlarged(picture: Picture, times: int) -> Picture:
    """Each pixel as a square of them, which keeps pixel art crisp."""
    rgba, stride = picture.rgba, 4 * picture.width
    rows = (
        b"".join(rgba[at : at + 4] * times for at in range(start, start + stride, 4)) * times
        for start in range(0, len(rgba), stride)
    )
    return Picture(picture.width * times, picture.height * times, b"".join(rows))


class Sprite:
    """Its bounds are worked out once, from its top left corner, as a game would do."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.mask = mask = mask_of(picture)
        box = bounding_rect(mask)
        self.shapes: dict[str, Rect | Circle] = {
            "rect": box,
            "width": bounding_circle(mask, fit="width"),
            "enclosing": bounding_circle(mask),
        }
        self.middle = int(box.x + box.width / 2), int(box.y + box.height / 2)
        self.size = max(box.width, box.height)
        self._silhouettes: dict[str, Picture] = {}

    def silhouette(self, color: str) -> Picture:
        if color not in self._silhouettes:
            self._silhouettes[color] = painted(self.mask, color)
        return self._silhouettes[color]


class Placed(NamedTuple):
    """A sprite with its middle at (x, y)."""

    sprite: Sprite
    x: int
    y: int

    @property
    def corner(self) -> tuple[int, int]:
        return self.x - self.sprite.middle[0], self.y - self.sprite.middle[1]

    def shape(self, method: str) -> Rect | Circle:
        return self.sprite.shapes[method].moved(self.corner)

    def covers(self, x: float, y: float) -> bool:
        left, top = self.corner
        return self.sprite.mask[x - left, y - top]


class Judgement:
    """What each method says of two sprites. The masks' answer is taken as the truth."""

    def __init__(self, a: Placed, b: Placed) -> None:
        self.pair = a, b
        offset = b.corner[0] - a.corner[0], b.corner[1] - a.corner[1]
        self.tests: dict[str, Callable[[], bool]] = {
            method: partial(overlaps, a.shape(method), b.shape(method))
            for method in a.sprite.shapes
        }
        self.tests["mask"] = partial(a.sprite.mask.overlaps, b.sprite.mask, offset)
        self.hits = {method: test() for method, test in self.tests.items()}
        self.shared = a.sprite.mask.overlap_mask(b.sprite.mask, offset)

    def outcome(self, method: str) -> str:
        if self.hits[method] == self.hits["mask"]:
            return "right"
        return "false_hit" if self.hits[method] else "miss"

    @cached_property
    def glow(self) -> Picture:
        """The shared pixels, to draw at the first sprite's corner."""
        return painted(self.shared, GLOW)
