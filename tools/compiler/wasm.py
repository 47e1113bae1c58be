"""The engine for Pyodide. It runs in the toolchain's Python: see toolchain.py."""

import argparse
import re
import shutil
import subprocess
import sysconfig
import zipfile
from pathlib import Path
from typing import Any

from carom import loader
from carom.cli import derived, runtime
from carom.files.atomic import atomic_write
from carom.packing import overlay
from tools.compiler.translate import FLAGS, translated


def _settings_of_pyodide(vendor: Path) -> dict[str, Any]:
    """How its Python was configured."""
    names: dict[str, Any] = {}
    with zipfile.ZipFile(vendor / "pyodide" / "python_stdlib.zip") as stdlib:
        (module,) = (name for name in stdlib.namelist() if name.startswith("_sysconfigdata"))
        exec(stdlib.read(module), names)
    return dict(names["build_time_vars"])


def _write_headers(settings: dict[str, Any], folder: Path) -> None:
    """npm's Pyodide has none, but only pyconfig.h differs from those of this Python."""
    shutil.copytree(sysconfig.get_path("include"), folder)
    config = folder / "pyconfig.h"
    macros = dict.fromkeys(re.findall(r"#\s*(?:define|undef) (\w+)", config.read_text()))
    lines = (f"#define {name} {settings[name]}\n" for name in macros if settings.get(name))
    config.write_text("#pragma once\n#define _GNU_SOURCE 1\n" + "".join(lines))


def build(vendor: Path, optimise: str) -> None:
    settings = _settings_of_pyodide(vendor)
    # mypyc takes these from the Python that runs it. With 8-byte words, the code corrupts memory.
    sysconfig.get_config_vars().update(
        {name: settings[name] for name in ("SIZEOF_SIZE_T", "EXT_SUFFIX")}
    )
    with translated(optimise) as extension:
        _write_headers(settings, Path("include"))
        flags = [*extension.extra_compile_args, *FLAGS, "-fPIC", "-DNDEBUG", "-Wno-error"]
        flags += [
            "-fno-strict-overflow",
            *(f"-I{at}" for at in ("include", *extension.include_dirs)),
        ]
        subprocess.run(["emcc", "-c", *flags, *extension.sources], check=True)
        # Linking at -O0 leaves out wasm-opt, of which conda-forge's is too old for its Emscripten.
        link = ["emcc", "-O0", "-sSIDE_MODULE=1", *Path().glob("*.o"), "-o", "engine.wasm"]
        subprocess.run(link, check=True)
        library = Path("engine.wasm").read_bytes()
        seal = loader.seal(library, "carom").encode()
    name = f"{overlay.HOME}/carom/{loader.STEM}{settings['EXT_SUFFIX']}"
    files = {name: library, name + loader.SEAL: seal}
    derived.BUILT_ENGINE.parent.mkdir(exist_ok=True)
    with atomic_write(derived.BUILT_ENGINE) as file:
        file.write(overlay.Overlay(runtime.PYODIDE, "", files).encode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vendor", type=Path)
    parser.add_argument("-O", dest="optimise", default="2", help="0 builds soonest")
    args = parser.parse_args()
    build(args.vendor, args.optimise)
