"""A program as a file: one .py, or a .zip if it has images. A refusal is a ValueError."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from importlib.util import decode_source

from carom.play.program import KB, LARGEST_CODE, LARGEST_IMAGE, Program, check_size, checked_image

LARGEST_FILE = 4 * KB * KB
ALL_IMAGES = 1500 * KB  # of one program; a browser stores about 5 MB for the whole lab
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]')


def file_name(program: Program, suffix: str) -> str:
    return (_NOT_IN_A_FILE_NAME.sub("_", program.name).strip(". ") or "game") + suffix


def saved(program: Program) -> tuple[str, bytes, str]:
    """The file's name, content and media type."""
    code = program.code.encode(errors="replace")
    if not program.images:
        return file_name(program, ".py"), code, "text/x-python"
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in {file_name(program, ".py"): code, **program.images}.items():
            archive.writestr(name, data)
    return file_name(program, ".zip"), buffer.getvalue(), "application/zip"


def with_image(images: Mapping[str, bytes], name: str, data: bytes) -> dict[str, bytes]:
    more = {**images, name: checked_image(name, data)}
    if sum(map(len, more.values())) > ALL_IMAGES:
        raise ValueError(f"{name} does not fit: a program holds {ALL_IMAGES // KB} KB of images")
    return more


def _from_py(name: str, data: bytes) -> Program:
    check_size(name, len(data), LARGEST_CODE)
    try:
        code = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        code = "\0"
    if "\0" in code:
        raise ValueError(f"{name} is not text in UTF-8")
    return Program(name.rpartition(".")[0] or name, code)


def _from_zip(name: str, archive: zipfile.ZipFile) -> Program:
    def read(entry: zipfile.ZipInfo, limit: int) -> bytes:
        check_size(entry.filename, entry.file_size, limit)  # before it is unpacked
        return archive.read(entry)

    entries = [entry for entry in archive.infolist() if "/._" not in f"/{entry.filename}"]  # macOS
    sources = [entry for entry in entries if entry.filename.lower().endswith(".py")]
    if len(sources) != 1:
        raise ValueError(f"{name} must hold exactly one .py file")
    folder, slash, source_name = sources[0].filename.rpartition("/")
    images: dict[str, bytes] = {}
    for entry in entries:
        if entry.filename.lower().endswith(".png"):
            image_name = entry.filename.removeprefix(folder + slash)
            images = with_image(images, image_name, read(entry, LARGEST_IMAGE))
    return _from_py(source_name, read(sources[0], LARGEST_CODE))._replace(images=images)


def opened(name: str, data: bytes) -> Program:
    if name.lower().endswith(".py"):
        return _from_py(name, data)
    if not name.lower().endswith(".zip"):
        raise ValueError(f"{name} is not a .py, .zip or .png file")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _from_zip(name, archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError):
        raise ValueError(f"{name} is damaged") from None
