"""Making the overlay of bytecode. tests/e2e/test_bytecode.py has the page use it."""

import io
import shutil
import sys
import zipfile

import pytest

from carom.cli import runtime, site
from carom.cli.bytecode import job
from carom.packing import overlay

CLASSIC = f"{overlay.HOME}/carom/core/classic.py"
CLASSIC_BYTECODE = f"{overlay.HOME}/carom/core/__pycache__/classic.cpython-314.pyc"


@pytest.fixture
def folder(vendor, tmp_path, monkeypatch):
    """The cache of an installed copy that is already set up."""
    monkeypatch.setenv("CAROM_CACHE", str(tmp_path / "缓 存"))
    monkeypatch.setattr(site, "IN_CHECKOUT", False)
    return shutil.copytree(vendor, runtime.cache_folder())


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on PATH, so there is no Node."""
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


def made(folder):
    return overlay.read(folder / overlay.NAME).files


def test_nothing_is_run_while_the_sources_are_the_same(folder, programs, capsys):
    runtime.ensure()
    assert capsys.readouterr().err == ""
    assert CLASSIC_BYTECODE in made(folder), "these tests need Node"


def test_an_edit_is_compiled_with_what_it_imports(folder, monkeypatch):
    before, broken = made(folder), f"{overlay.HOME}/broken.py"
    edits = {CLASSIC: b"def late():\n    import colorsys\n", broken: b"def oops(:\n"}
    edited = job.sources(folder) | edits
    monkeypatch.setattr(job, "sources", lambda _: edited)
    after = made(runtime.ensure())
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    assert changed == {CLASSIC_BYTECODE, overlay.BYTECODE, overlay.DIRECTORY}

    pinned = (folder / "pyodide" / "python_stdlib.zip").read_bytes()
    stdlib = zipfile.ZipFile(
        io.BytesIO(pinned + after[overlay.BYTECODE] + after[overlay.DIRECTORY])
    )
    assert stdlib.testzip() is None
    added = set(stdlib.namelist()) ^ set(zipfile.ZipFile(io.BytesIO(pinned)).namelist())
    assert {"colorsys.pyc", "typing.pyc"} <= added
    assert all(name.endswith(".pyc") for name in added)
    assert set(zipfile.ZipFile(io.BytesIO(after[overlay.BYTECODE])).namelist()) == added


@pytest.mark.parametrize(
    ("node", "reason"),
    [(None, "Node.js is not installed"), ("sys.exit('SyntaxError: new')", "(SyntaxError: new)")],
)
def test_without_a_working_node_set_up_goes_on_and_says_why(folder, programs, capsys, node, reason):
    (folder / overlay.NAME).unlink()
    if node:
        (programs / "node").write_text(f"#!{sys.executable}\nimport sys\n{node}\n")
        (programs / "node").chmod(0o755)
    assert made(runtime.ensure()) == {}
    message = capsys.readouterr().err
    assert "the page starts slower" in message
    assert reason in message


@pytest.mark.parametrize("fault", ["damaged", "for another runtime"])
def test_a_bad_overlay_is_not_kept_or_reused(folder, programs, fault):
    path = folder / overlay.NAME
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    other = overlay.read(path)._replace(runtime={"pyodide/pyodide.asm.wasm": "0"})
    path.write_bytes(data if fault == "damaged" else other.encode())
    assert made(runtime.ensure()) == {}
    assert (folder / overlay.PACK).stat().st_size < 2000
