"""The files that set-up makes beside the pinned runtime, each only when it is out of date."""

import sys
import zlib
from pathlib import Path

from carom.cli import packs
from carom.cli.bytecode import job
from carom.files.atomic import atomic_write
from carom.packing import overlay


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _write(path: Path, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def refresh_runtime_pack(vendor: Path, names: list[str], pins_digest: str) -> None:
    """The pack that file:// needs. Its last line tells whether it is whole and of these pins."""

    def stamped(script: bytes) -> bytes:
        return script + f"// {pins_digest} {len(names)} {zlib.crc32(script):08x}\n".encode()

    old = _content(vendor / packs.RUNTIME)
    if old != stamped(old[: -len(stamped(b""))]):
        script = packs.runtime_pack({name: vendor / name for name in names})
        _write(vendor / packs.RUNTIME, stamped(script.encode()))


def refresh_overlay(vendor: Path, runtime: dict[str, str]) -> None:
    """Bytecode for the sources as they are, or else a line that says why there is none."""
    path = vendor / overlay.NAME
    old = overlay.read(path)
    new = old if old and old.runtime == runtime else overlay.Overlay(runtime, "", {})
    modules = job.sources(vendor)
    if new.inputs != (inputs := job.digest(modules)):
        try:
            new = overlay.Overlay(runtime, inputs, job.compile_all(vendor, modules, new.files))
        except (job.BytecodeError, OSError) as error:
            effect = "edited files load slower" if new.files else "the page starts slower"
            print(f"carom: no bytecode was made, so {effect}: {error}", file=sys.stderr)
    if new != old:  # even an empty one, which spares the page a failed request
        _write(path, new.encode())
    script = packs.runtime_pack({overlay.NAME: path}).encode()
    if _content(vendor / overlay.PACK) != script:
        _write(vendor / overlay.PACK, script)
