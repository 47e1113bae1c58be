"""Share links: a scene file, compressed with zlib and written in URL-safe base64."""

import base64
import io
import re
import zlib

from carom import SceneError, World, load_scene, save_scene

# Every current browser opens an address this long.
MAX_LINK_LENGTH = 64_000
MAX_INFLATED_BYTES = 2_000_000


def encode_link(world: World) -> str:
    """The text that follows ``#sandbox?scene=``. Raises SceneError if the scene is too big."""
    file = io.BytesIO()
    save_scene(world, file)
    if file.tell() > MAX_INFLATED_BYTES:
        raise SceneError("link_too_big")
    text = base64.urlsafe_b64encode(zlib.compress(file.getvalue())).decode().rstrip("=")
    if text.endswith(("-", "_")):
        text += "A"  # chat programs leave final punctuation out of a link; decoding ignores this
    if len(text) > MAX_LINK_LENGTH:
        raise SceneError("link_too_big")
    return text


def decode_link(text: str) -> World:
    """The scene in the text that follows ``#sandbox?scene=``, or SceneError."""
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
    return load_scene(io.BytesIO(content))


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
