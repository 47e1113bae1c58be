"""`python -m tools.compiler.native FOLDER [-O0]`: the engine for this Python, by its C compiler."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution

from carom import loader
from tools.compiler.translate import FLAGS, translated


def build(folder: Path, optimise: str = "2") -> list[Path]:
    """Writes the library and its seal in `folder`, and checks that they load."""
    with translated(optimise) as extension:
        if sys.platform != "win32":  # Microsoft's compiler fuses nothing unless it is asked to
            extension.extra_compile_args += FLAGS
        extension.export_symbols.append(f"PyInit_{loader.STEM}")
        command = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
        command.ensure_finalized()
        command.run()
        library = Path(command.get_ext_fullpath(extension.name)).read_bytes()
        seal = loader.seal(library, "carom").encode()
    files = {loader.LIBRARY: library, loader.LIBRARY + loader.SEAL: seal}
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).unlink(missing_ok=True)  # a running program may have it mapped
        (folder / name).write_bytes(data)
    check = "import carom; from carom import *; raise SystemExit(not carom.compiled)"
    settings = {"CAROM_ENGINE": str(folder), "PYTHONPATH": str(Path(loader.PACKAGE).parent)}
    if subprocess.run([sys.executable, "-c", check], env=os.environ | settings).returncode:
        raise SystemExit("carom: the engine was compiled, but does not load")
    return [folder / name for name in files]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("-O", dest="optimise", default="2", help="0 builds soonest")
    args = parser.parse_args()
    build(args.folder.resolve(), args.optimise)
