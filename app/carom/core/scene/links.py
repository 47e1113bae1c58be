"""Share links: a scene file, compressed with zlib and written in URL-safe base64."""

import base64
import re
import zlib
from collections.abc import Iterable

from carom.core.scene.error import SceneError

# Every current browser opens an address this long.
MAX_LINK_LENGTH = 64_000
MAX_INFLATED_BYTES = 2_000_000


def encode_link(pieces: Iterable[str]) -> str:
    """From a scene file's text. It gives up as soon as that is clearly too long."""
    packer, size, packed = zlib.compressobj(), 0, b""
    for piece in map(str.encode, pieces):
        size += len(piece)
        packed += packer.compress(piece)
        if size > MAX_INFLATED_BYTES or len(packed) * 4 / 3 > MAX_LINK_LENGTH:
            raise SceneError("link_too_big")
    text = base64.urlsafe_b64encode(packed + packer.flush()).decode().rstrip("=")
    if text.endswith(("-", "_")):
        text += "A"  # chat programs leave final punctuation out of a link; decoding ignores this
    if len(text) > MAX_LINK_LENGTH:
        raise SceneError("link_too_big")
    return text


def decode_link(text: str) -> bytes:
    """The scene file in a link."""
    inflater = zlib.decompressobj()
    packed, stopped_early = _unpack(text)
    try:
        content = inflater.decompress(packed, MAX_INFLATED_BYTES + 1)
    except zlib.error:
        raise SceneError("link_damaged") from None
    if len(content) > MAX_INFLATED_BYTES:
        raise SceneError("link_oversized")
    if not inflater.eof:  # only the end of the stream brings the checksum
        raise SceneError("link_damaged" if stopped_early else "link_cut")
    return content


def _unpack(text: str) -> tuple[bytes, bool]:
    """The bytes up to the first foreign character, and whether more of the link follows it.

    Mail wraps and percent-encodes links, and a sentence's full stop gets copied with them.
    """
    if len(text) > 2 * MAX_LINK_LENGTH:
        raise SceneError("link_oversized")
    text = re.sub(r"%([0-9A-Fa-f]{2})", lambda escape: chr(int(escape[1], 16)), text)
    digits, *rest = re.split(r"[^A-Za-z0-9_-]+", "".join(text.split()), maxsplit=1)
    if len(digits) % 4 == 1:  # a lone digit holds no whole byte
        digits = digits[:-1]
    return base64.urlsafe_b64decode(digits + "=" * (-len(digits) % 4)), any(rest)
