"""The PNG reader against Pillow."""

import contextlib
import io
import random
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from carom.play.png import read_png

CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
KINDS = [(0, 8), (2, 8), *((3, depth) for depth in (1, 2, 4, 8)), (4, 8), (6, 8), (6, 16)]
# Which of the seven passes has each pixel of an 8 by 8 tile.
PASSES = [
    "16462646",
    "77777777",
    "56565656",
    "77777777",
    "36463646",
    "77777777",
    "56565656",
    "7" * 8,
]


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def random_png(width, height, color_type, depth, interlaced, seed=0):
    """Any bytes after a filter's number are a valid row, so this meets all five filters."""
    rng, raw = random.Random(seed), b""
    for number in "1234567" if interlaced else "0":
        for y in range(height):
            count = sum(not interlaced or PASSES[y % 8][x % 8] == number for x in range(width))
            size = (count * CHANNELS[color_type] * depth + 7) // 8
            values = (0, 0, 0, 1) if color_type in (0, 2) else range(256)  # so some are clear
            raw += bytes([rng.randrange(5), *rng.choices(values, k=size)]) if count else b""
    extra = {
        0: chunk(b"tRNS", bytes(2)),
        2: chunk(b"tRNS", bytes(6)),
        3: chunk(b"PLTE", rng.randbytes(3 * 2**depth)) + chunk(b"tRNS", rng.randbytes(2**depth - 1))
        if depth <= 8
        else b"",
    }.get(color_type, b"")
    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlaced)
    packed = zlib.compress(raw)
    pixels = chunk(b"IDAT", packed[:5]) + chunk(b"IDAT", packed[5:])
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra + pixels + chunk(b"IEND", b"")


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_the_alpha_is_pillows(kind, interlaced):
    for seed, size in enumerate([(1, 1), (3, 2), (9, 11), (21, 17)]):
        data = random_png(*size, *kind, interlaced, seed)
        png, image = read_png("a.png", data), Image.open(io.BytesIO(data))
        assert (png.width, png.height) == size
        assert png.alpha() == image.convert("RGBA").getchannel("A").tobytes()


def test_an_image_with_no_transparency_is_solid():
    Image.new("RGB", (4, 3)).save(buffer := io.BytesIO(), "PNG")
    assert read_png("a.png", buffer.getvalue()).alpha() == b"\xff" * 12


@given(st.sampled_from(KINDS), st.integers(0, 200), st.integers(0, 255), st.booleans())
def test_a_damaged_file_is_read_or_refused_by_name(kind, place, byte, cut):
    data = bytearray(random_png(5, 4, *kind, False))
    data[place % len(data) : None if cut else place % len(data) + 1] = [byte]
    with contextlib.suppress(ValueError):
        png = read_png("a.png", bytes(data))
        assert len(png.alpha()) == png.width * png.height
        return
    with pytest.raises(ValueError, match=r"^a\.png is "):
        read_png("a.png", bytes(data))
