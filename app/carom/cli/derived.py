"""The files that set-up makes beside the pinned runtime, each only when it is out of date."""

import sys
import zlib
from pathlib import Path

from carom import loader
from carom.cli import packs, site
from carom.cli.bytecode import job
from carom.files.atomic import atomic_write
from carom.packing import overlay

BUILT_ENGINE = site.ROOT / "build" / overlay.ENGINE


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
    _offer(new, path, vendor / overlay.PACK)


def refresh_engine(vendor: Path, runtime: dict[str, str]) -> None:
    """What `make fast` built, if it is whole, and of this runtime and these sources."""
    built = overlay.read(BUILT_ENGINE)
    if not (built and built.runtime == runtime and _is_sealed(built.files)):
        built = overlay.Overlay(runtime, "", {})
        if BUILT_ENGINE.exists():
            remedy = f"Run `make fast` again, or delete {BUILT_ENGINE}"
            print(
                f"carom: the compiled engine is stale, so it is left out. {remedy}", file=sys.stderr
            )
    _offer(built, vendor / overlay.ENGINE, vendor / overlay.ENGINE_PACK)


def _is_sealed(files: dict[str, bytes]) -> bool:
    library, seal = files.values()
    return loader.seal(library).encode() == seal


def _offer(made: overlay.Overlay, path: Path, pack: Path) -> None:
    """Even an empty one, which spares the page a failed request."""
    if overlay.read(path) != made:
        _write(path, made.encode())
    script = packs.runtime_pack({path.name: path}).encode()
    if _content(pack) != script:
        _write(pack, script)
