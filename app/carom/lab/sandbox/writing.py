"""A scene's file and link, written a little at a time so that the page keeps answering."""

import io
import zlib
from collections.abc import Generator, Iterator
from dataclasses import replace

from carom import SceneError, save_scene
from carom.lab.sandbox.scene import PER_STEP, Scene


def _saved(scene: Scene) -> str:
    world, file = scene.empty_world(), io.StringIO()
    for _ in scene.fill(world):
        pass
    save_scene(world, file)
    return file.getvalue()


def _parts(scene: Scene, key: str) -> Iterator[Scene]:
    box = Scene(scene.width, scene.height)
    if key == "obstacles":
        for first in range(0, len(scene.obstacles), PER_STEP):
            yield replace(box, obstacles=scene.obstacles[first : first + PER_STEP])
    else:
        for first in range(0, scene.count, PER_STEP):
            last = min(first + PER_STEP, scene.count)
            yield box.with_balls([scene.ball(number) for number in range(first, last)])


def _pieces(scene: Scene) -> Iterator[tuple[str, float]]:
    """What `save_scene` writes, with the share done: its lists are spliced from short ones."""
    rest = _saved(Scene(scene.width, scene.height, scene.gravity, scene.restitution, scene.title))
    done = 0
    for key in ("balls", "obstacles"):
        head, opening, rest = rest.partition(f'"{key}": [')
        yield head + opening, done / max(1, scene.size)
        comma = ""
        for part in _parts(scene, key):
            rows = _saved(part).partition(opening)[2].partition("\n  ]")[0]
            done += part.size
            yield comma + rows, done / scene.size
            comma = ","
        if comma:
            rest = "\n  " + rest
    yield rest, 1.0


def file_text(scene: Scene) -> Generator[float, None, str]:
    pieces = []
    for piece, done in _pieces(scene):
        pieces.append(piece)
        yield done
    return "".join(pieces)


def link_text(scene: Scene) -> Generator[float, None, str]:
    """Raises SceneError, as soon as that is clear, if the scene does not fit a link."""
    from carom.lab.sandbox.links import MAX_INFLATED_BYTES, MAX_LINK_LENGTH, encode_link

    packer, plain, packed = zlib.compressobj(), 0, 0
    for piece, done in _pieces(scene):
        plain += len(piece)
        packed += len(packer.compress(piece.encode()))
        if plain > MAX_INFLATED_BYTES or packed * 4 / 3 > MAX_LINK_LENGTH:
            raise SceneError("link_too_big")
        yield done / 2
    world = scene.empty_world()
    for done in scene.fill(world):
        yield (1 + done) / 2
    return encode_link(world)
