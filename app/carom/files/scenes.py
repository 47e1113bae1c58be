"""Scene files on disk or in an open file. docs/scenes.md describes the format."""

import io
import os
from typing import IO, Any

from carom.core.scene.error import SceneError
from carom.core.scene.limits import MAX_BYTES, too_large
from carom.core.scene.scene import Scene
from carom.core.world.world import World
from carom.files.atomic import atomic_write

_File = str | os.PathLike[str] | IO[str] | IO[bytes]

_CHUNK = 2**20


def load_scene(source: _File) -> World:
    """A new World from a scene file: a path, or an open file, text or binary.

    Raises SceneError, with the place and the cause, if the content is not a valid scene,
    and OSError if the file cannot be read.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise too_large()
            return Scene.from_json(_content(file)).world()
    if not hasattr(source, "read"):
        raise TypeError(f"source must be a path or an open file, not {type(source).__name__}")
    return Scene.from_json(_content(source)).world()


def save_scene(world: World, target: _File) -> None:
    """Write the world as it is now to a path, or to an open file, text or binary.

    A path is written whole or not at all. Raises SceneError, before writing anything, if the
    world is beyond the format's limits.
    """
    scene = Scene.of(world)
    if isinstance(target, str | os.PathLike):
        content = scene.to_json().encode()
        with atomic_write(target) as file:
            file.write(content)
    elif hasattr(target, "write"):
        _write(scene, target)
    else:
        raise TypeError(f"target must be a path or an open file, not {type(target).__name__}")


def _content(file: IO[Any]) -> bytes | str:
    """All of the file, reading no further than the limit even if it never ends."""
    chunks, size = [], 0
    try:
        while chunk := file.read(_CHUNK):
            chunks.append(chunk)
            size += len(chunk)
            if size > MAX_BYTES:
                raise too_large()
    except UnicodeError:
        encoding = getattr(file, "encoding", "text")
        raise SceneError("opened_as_text", "", {"encoding": encoding}) from None
    content: bytes | str = chunks[0][:0].join(chunks) if chunks else b""
    return content


def _write(scene: Scene, file: IO[Any]) -> None:
    if not isinstance(file, io.TextIOBase) and not hasattr(file, "encoding"):
        file.write(scene.to_json().encode())
        return
    # In a legacy encoding, only escapes keep a Chinese title readable everywhere.
    encoding = (file.encoding or "utf-8").lower()
    file.write(scene.to_json(ascii_only=not encoding.startswith("utf")))
