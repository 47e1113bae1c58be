"""`make fast`: installs the pinned toolchain in the user's cache, and runs wasm.py in it."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from carom.cli import runtime, site
from carom.cli.errors import CommandError
from carom.cli.process import run_command

# Python is Pyodide's own version, for its headers. Pyodide is built by Emscripten 5, which
# conda-forge lacks, so only `make test-compiled` shows that a change here is good.
PACKAGES = ("python=3.14.2", "emscripten=4.0.9", "clang=21.1.8", "lld=21.1.8", "binaryen=117")
REQUIREMENTS = site.ROOT / "requirements" / "compile.txt"
_NO_INSTALLER = """\
the compiler for WebAssembly comes from conda-forge, and this needs micromamba (or mamba or conda)
to install it. micromamba is one file: `brew install micromamba`, or see
https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
The lab runs without any of this, only slower."""


def _run(failure: str, *command: str | Path, env: dict[str, str] | None = None) -> None:
    if subprocess.run(command, env=env, stdin=subprocess.DEVNULL).returncode:
        raise CommandError(failure)


def toolchain() -> Path:
    """Its folder. An installation that was cut short is begun again."""
    pins = hashlib.sha256(repr((PACKAGES, REQUIREMENTS.read_text("utf-8"))).encode()).hexdigest()
    folder = runtime.cache_folder().resolve().with_name(f"toolchain-{pins[:12]}")
    if (folder / "installed").exists():
        return folder
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not installer:
        raise CommandError(_NO_INSTALLER)
    print(f"Installing the toolchain in {folder} (0.5 GB to fetch, 2 GB on disk)", file=sys.stderr)
    shutil.rmtree(folder, ignore_errors=True)
    failure = "could not install the toolchain. Check the network, and run this again."
    channel = "--override-channels", "--channel", "conda-forge"
    _run(failure, installer, "create", "-qy", "--prefix", folder, *channel, *PACKAGES, "pip")
    pip = folder / "bin" / "python", "-I", "-m", "pip", "install", "--root-user-action=ignore"
    _run(failure, *pip, "--quiet", "--require-hashes", "-r", REQUIREMENTS)
    (folder / "installed").touch()
    return folder


def main() -> int:
    tools = toolchain() / "bin"
    vendor = runtime.ensure()
    print("Compiling the engine for the browser", file=sys.stderr)
    # Another Emscripten's settings would mislead this one.
    env = {name: value for name, value in os.environ.items() if not name.startswith("EM")}
    env |= {"PATH": f"{tools}{os.pathsep}{env['PATH']}", "PYTHONNOUSERSITE": "1"}
    command = tools / "python", "-m", "tools.compiler.wasm", vendor, *sys.argv[1:]
    _run("the engine could not be compiled", *command, env=env)
    runtime.ensure()
    print("`make run` and `carom build` now use the compiled engine", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(run_command(main))
