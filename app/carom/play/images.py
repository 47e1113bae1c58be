"""Images, and the masks that say which of their pixels are solid."""

import binascii
import functools
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from carom import Mask, Rect
from carom.play.arguments import Color, css, place
from carom.play.png import check_sides, read_png
from carom.play.stage import current


class Image:
    """A PNG file that lies beside the program, such as Image("ship.png")."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"name must be text, not {type(name).__name__}")
        data = current.stage.read_image(name)
        if data is None:
            raise FileNotFoundError(f"there is no image called {name!r}")
        png = read_png(name, data)
        source = {"png": binascii.b2a_base64(data, newline=False).decode()}
        self._set(png.width, png.height, source, lambda: _mask_of(data))

    def _set(self, width: int, height: int, source: object, mask: Callable[[], Mask]) -> None:
        self.width, self.height = width, height
        self._source, self._make_mask = source, mask
        described = repr(source).encode()
        self._key = f"{zlib.crc32(described):x}-{zlib.adler32(described):x}"

    @classmethod
    def from_text(
        cls, rows: str | Iterable[str], colors: Mapping[str, Color], scale: int = 1
    ) -> "Image":
        """Pixel art: each letter is `scale` pixels wide and has a colour, and a dot is clear.

        >>> Image.from_text([".#.", "#o#"], {"#": "teal", "o": "white"}, scale=4).width
        12
        """
        lines = rows.split() if isinstance(rows, str) else list(rows)
        small = Mask.from_text(lines)
        if type(scale) is not int or scale < 1:
            raise ValueError(f"scale must be a whole number from 1 up, not {scale!r:.60}")
        width, height = small.width * scale, small.height * scale
        if not width:
            raise ValueError("rows must not be empty")
        check_sides("rows", width, height)
        letters = sorted(set("".join(lines)) - set(". "))
        if missing := [letter for letter in letters if letter not in colors]:
            raise ValueError(f"colors has no color for {missing[0]!r}")
        source = {"rows": lines, "colors": {letter: css(colors[letter]) for letter in letters}}
        wide = ["".join(letter * scale for letter in line) for line in lines]
        image = cls.__new__(cls)
        image._set(
            width, height, source, lambda: Mask.from_text(row for row in wide for _ in range(scale))
        )
        return image

    @functools.cached_property
    def mask(self) -> Mask:
        """Its solid pixels."""
        return self._make_mask()

    def rect(self, at: Any) -> Rect:
        """The Rect that it covers when it is stamped on a point or a shape."""
        x, y = place("at", at)
        return Rect(x - self.width / 2, y - self.height / 2, self.width, self.height)

    def overlaps(self, at: Any, other: "Image", other_at: Any) -> bool:
        """Do the solid pixels of two images meet, when each is stamped at its place?"""
        if not isinstance(other, Image):
            raise TypeError(f"other must be an Image, not {type(other).__name__}")
        mine, theirs = self.rect(at), other.rect(other_at)
        return self.mask.overlaps(other.mask, (theirs.x - mine.x, theirs.y - mine.y))

    def __repr__(self) -> str:
        return f"<Image {self.width}x{self.height}>"


@functools.lru_cache(32)  # a restart makes each Image again
def _mask_of(data: bytes) -> Mask:
    png = read_png("image", data)
    return Mask.from_alpha(png.width, png.height, png.alpha())
