"""Hands the sources to Pyodide under Node, and takes back their bytecode as overlay files."""

import ast
import hashlib
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from carom.cli import site
from carom.packing import overlay

_HERE = Path(__file__).parent
_SECONDS = 180
# PyScript carries its Python package as string literals, which read the same in both languages.
_EMBEDDED_MODULE = re.compile(r""""(\w+\.py)":("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")


class BytecodeError(Exception):
    """Its text says why there is no bytecode."""


def sources(vendor: Path) -> dict[str, bytes]:
    """Each module outside the standard library, by its path in Pyodide."""
    found = {
        f"{overlay.HOME}/{name.removeprefix('app/')}": path.read_bytes()
        for name, path in site.python_files().items()
        if name.endswith(".py")
    }
    for script in sorted(vendor.glob("pyscript/core-*.js")):
        for name, literal in _EMBEDDED_MODULE.findall(script.read_text("utf-8")):
            found[f"{overlay.HOME}/pyscript/{name}"] = ast.literal_eval(literal).encode()
    return found


def digest(modules: Mapping[str, bytes]) -> str:
    """Changes whenever `compile_all` would give something else."""
    return hashlib.sha256(
        repr([modules, (_HERE / "compiler.py").read_bytes()]).encode()
    ).hexdigest()


def compile_all(
    vendor: Path, modules: Mapping[str, bytes], previous: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Bytecode for `modules` and what they import. Whatever still holds in `previous` is reused."""
    if not (node := shutil.which("node")):
        raise BytecodeError("Node.js is not installed")
    stdlib = (vendor / "pyodide" / "python_stdlib.zip").read_bytes()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        ending = previous.get(overlay.BYTECODE, b"") + previous.get(overlay.DIRECTORY, b"")
        (scratch / "stdlib.zip").write_bytes(stdlib + ending)
        with zipfile.ZipFile(scratch / "job.zip", "w") as job:
            for path, data in {**previous, **modules, "pinned.zip": stdlib}.items():
                job.writestr(path, data)
        _run([node, str(_HERE / "run.mjs"), str((vendor / "pyodide").resolve())], scratch)
        with zipfile.ZipFile(scratch / "result.zip") as result:
            return {path: result.read(path) for path in result.namelist()}


def _run(command: list[str], folder: Path) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise BytecodeError(f"{command[0]} did not finish in {_SECONDS} s") from None
    if done.returncode or not (folder / "result.zip").is_file():
        errors = re.findall(r"^\w*Error\b.*", done.stderr.decode(errors="replace"), re.MULTILINE)
        cause = errors[-1].strip()[:200] if errors else f"exit status {done.returncode}"
        raise BytecodeError(f"{command[0]} could not run Pyodide, and may be too old ({cause})")
