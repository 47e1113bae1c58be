"""The overlay: files that set-up makes for the browser's Python, and the page can do without.

It is one gzip stream, whose checksum shows damage: a line of JSON, then the files end to end.
static/js/files.js reads it. A file's name is its absolute path in Pyodide, except for two.
BYTECODE is a zip of standard modules, which is enough to start on. The pinned standard library,
BYTECODE and DIRECTORY, end to end, make one zip with bytecode beside the source.
"""

import gzip
import io
import json
import zlib
from pathlib import Path
from typing import NamedTuple

NAME = "overlay.bin"
PACK = "overlay.pack.js"
# The compiled engine is an overlay of its own, as the first page does not wait for it.
ENGINE, ENGINE_PACK = "engine.bin", "engine.pack.js"
BYTECODE, DIRECTORY = "bytecode.zip", "directory"
HOME = "/home/pyodide"  # Python's working directory, where PyScript puts our sources


class Overlay(NamedTuple):
    runtime: dict[str, str]  # the hashes of the pinned files that it is good for, by name
    inputs: str  # a digest of what it was made from
    files: dict[str, bytes]

    def encode(self) -> bytes:
        sizes = {name: len(data) for name, data in self.files.items()}
        header = json.dumps({"runtime": self.runtime, "inputs": self.inputs, "sizes": sizes})
        return gzip.compress(b"".join([header.encode(), b"\n", *self.files.values()]), 6, mtime=0)


def read(path: Path) -> Overlay | None:
    """The overlay at `path`, or None if it is missing or damaged."""
    try:
        stream = io.BytesIO(gzip.decompress(path.read_bytes()))
        header = json.loads(stream.readline())
        files = {name: stream.read(size) for name, size in header["sizes"].items()}
        return Overlay(header["runtime"], header["inputs"], files)
    except (OSError, EOFError, KeyError, ValueError, zlib.error):
        return None
