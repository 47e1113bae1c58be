import re

import pytest

from carom.cli.main import main


def build(folder, *flags):
    return main(["build", str(folder), *flags])


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_site_has_the_runtime_and_the_notices(tmp_path):
    assert build(tmp_path / "new" / "网站") == 0
    site = tmp_path / "new" / "网站"
    assert {
        ".nojekyll",
        "static/sources.pack.js",
        "static/vendor/pyodide/pyodide.asm.wasm",
    } <= files(site)
    notices = (site / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    for part in ("CodeMirror", "zip.js", "Giammarchi", "Expat", "libffi", "zstd", "mpdecimal"):
        assert re.search(f"{part}.*Copyright|Copyright.*{part}", notices), part
    for part in ("HACL*", "musl", "Emscripten"):
        assert f"{part}: Copyright" in notices
    for wording in (
        "Apache License",
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Permission is hereby granted, free of charge",
        "with or without fee is hereby granted",
        "Neither the name of the copyright holder",
    ):
        assert wording in notices


def test_a_single_file_is_one_file_with_the_notices(tmp_path):
    assert build(tmp_path, "--single-file") == 0
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
    page = (tmp_path / "index.html").read_text("utf-8")
    assert "Apache License" in page
    assert "<script src=" not in page
    assert 'rel="stylesheet"' not in page


@pytest.mark.parametrize("flags", [(), ("--single-file",)])
@pytest.mark.parametrize("name", ["index.html", "notes.txt"])
def test_someone_elses_folder_is_left_alone(tmp_path, capsys, flags, name):
    (tmp_path / name).write_text("mine")
    assert build(tmp_path, *flags) == 1
    assert "did not make" in capsys.readouterr().err
    assert (files(tmp_path), (tmp_path / name).read_text()) == ({name}, "mine")


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert build(tmp_path / "file") == 1
    assert "is a file" in capsys.readouterr().err


def test_a_rebuild_replaces_its_own_files_and_keeps_the_users(tmp_path):
    assert build(tmp_path) == 0
    whole = files(tmp_path)
    (tmp_path / "CNAME").write_text("mine")
    assert build(tmp_path, "--single-file") == 0
    assert {path.name for path in tmp_path.iterdir()} == {"index.html", "CNAME"}
    assert build(tmp_path) == 0
    assert files(tmp_path) == whole | {"CNAME"}


def test_a_users_file_in_the_way_stops_a_rebuild(tmp_path, capsys):
    assert build(tmp_path, "--single-file") == 0
    (tmp_path / "carom.zip").write_text("mine")
    assert build(tmp_path) == 1
    assert "carom.zip was not made by" in capsys.readouterr().err
    assert files(tmp_path) == {"index.html", "carom.zip"}
