"""The size and the transparency of a PNG, for its mask. Showing its colours is the browser's job.

One reader serves the page and `carom play --frames`, so a game has the same masks in both.
"""

import struct
import zlib
from typing import NamedTuple

LONGEST_SIDE = 1024
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTE, _WITH_ALPHA = 3, (4, 6)
_CHANNELS = {0: 1, 2: 3, _PALETTE: 1, 4: 2, 6: 4}  # by colour type
# The first column and row of each of an interlaced image's passes, and its steps across and down.
_ADAM7 = (
    *((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4)),
    *((0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)),
)


class Png(NamedTuple):
    width: int
    height: int
    depth: int
    color_type: int
    passes: list[tuple[tuple[int, int, int, int], list[bytes]]]  # each with its filtered rows
    transparency: bytes

    def alpha(self) -> bytearray:
        """A byte for each pixel, row by row."""
        alpha = bytearray(b"\xff" * (self.width * self.height))
        if self.color_type in _WITH_ALPHA or self.transparency:
            for (left, top, across, down), rows in self.passes:
                columns = len(range(left, self.width, across))
                for y, row in enumerate(self._alpha_rows(rows, columns)):
                    start = (top + y * down) * self.width
                    alpha[start + left : start + self.width : across] = row
        return alpha

    def _alpha_rows(self, rows: list[bytes], columns: int) -> list[bytes]:
        step = max(1, _CHANNELS[self.color_type] * self.depth // 8)
        if self.color_type in _WITH_ALPHA:
            return _plane(rows, step - self.depth // 8, step)
        planes = zip(*[_plane(rows, first, step) for first in range(step)], strict=True)
        if self.depth < 8:
            shifts, most = range(8 - self.depth, -1, -self.depth), 2**self.depth - 1
            planes = zip(
                [bytes(byte >> by & most for byte in row for by in shifts) for (row,) in planes]
            )
        if self.color_type == _PALETTE:
            table = self.transparency[:256].ljust(256, b"\xff")
            return [row[:columns].translate(table) for (row,) in planes]
        clear = tuple(self.transparency if self.depth == 16 else self.transparency[1::2])
        return [
            bytes(255 * (pixel != clear) for pixel in zip(*row, strict=True))[:columns]
            for row in planes
        ]


def _plane(rows: list[bytes], first: int, step: int) -> list[bytes]:
    """One byte of each pixel, unfiltered. A filter never mixes it with the pixel's others."""
    done, above = [], bytes(len(rows[0]))
    for filtered in rows:
        kind, row, left, corner = filtered[0], bytearray(filtered[1 + first :: step]), 0, 0
        for x, up in enumerate(above[: len(row)] if kind else ()):
            if kind == 4:
                by_left, by_up = abs(up - corner), abs(left - corner)
                by_corner = abs(left + up - 2 * corner)
                nearest = up if by_up <= by_corner else corner
                guess = left if by_left <= by_up and by_left <= by_corner else nearest
            else:
                guess = left if kind == 1 else up if kind == 2 else (left + up) // 2
            row[x] = left = (row[x] + guess) & 255
            corner = up
        done.append(above := bytes(row))
    return done


def _chunks(data: bytes) -> dict[bytes, bytes]:
    chunks: dict[bytes, bytes] = {}
    at = len(_SIGNATURE)
    while at < len(data) and b"IEND" not in chunks:
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8 : at + 8 + length]
        at += length + 12
    return chunks


def check_sides(name: str, width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE:
        size = f"{width} × {height}"
        raise ValueError(f"{name} is {size} pixels, and the limit is {LONGEST_SIDE} a side")


def read_png(name: str, data: bytes) -> Png:
    if not data.startswith(_SIGNATURE):
        raise ValueError(f"{name} is not a PNG image")
    try:
        chunks = _chunks(data)
        width, height, depth, color_type, interlaced = struct.unpack(">IIBBxxB", chunks[b"IHDR"])
        check_sides(name, width, height)
        raw = zlib.decompressobj().decompress(chunks[b"IDAT"], 9 * LONGEST_SIDE**2)
        passes, at = [], 0
        for left, top, across, down in _ADAM7 if interlaced else [(0, 0, 1, 1)]:
            columns, count = len(range(left, width, across)), len(range(top, height, down))
            length = 1 + (columns * _CHANNELS[color_type] * depth + 7) // 8
            if columns and count:
                rows = [raw[at + y * length : at + (y + 1) * length] for y in range(count)]
                passes.append(((left, top, across, down), rows))
                at += count * length
        depths = (1, 2, 4, 8, 16) if _CHANNELS[color_type] == 1 else (8, 16)
        if passes and at <= len(raw) and depth in depths:
            return Png(width, height, depth, color_type, passes, chunks.get(b"tRNS", b""))
    except (KeyError, struct.error, zlib.error):
        pass
    raise ValueError(f"{name} is damaged")
