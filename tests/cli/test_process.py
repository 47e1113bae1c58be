"""The commands as processes: old Pythons, odd consoles, closed streams and signals."""

import errno
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from carom.cli import build
from carom.cli.main import main
from carom.cli.process import run_command
from tests.support.scenes import ROOT

CAROM = [sys.executable, "-m", "carom"]
POOL = str(ROOT / "static/scenes/pool.json")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "app"))


def shell(redirection, *arguments):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *CAROM, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("module", ["carom", "carom.cli.runtime", "carom.cli.packs"])
def test_an_old_python_is_told_the_version(module):
    code = f"import runpy, sys; sys.version_info = (3, 9, 18); runpy.run_module({module!r})"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("carom: Python 3.11 or later is needed")


def test_a_name_that_the_console_cannot_show_is_escaped(vendor, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = shell("", "build", "课件", "--single-file")
    assert (done.returncode, done.stdout) == (0, "Built \\u8bfe\\u4ef6/index.html\n")
    assert (tmp_path / "课件" / "index.html").is_file()


@pytest.mark.parametrize(
    ("redirection", "scene", "message"),
    [
        ("<&-", "-", "standard input is closed"),
        (">&-", POOL, "standard output is closed"),
        ("1</dev/null", POOL, "Bad file descriptor"),
    ],
)
def test_an_unusable_stream_is_named_in_one_line(redirection, scene, message):
    done = shell(redirection, "simulate", scene, "--seconds", "0")
    assert done.returncode in (1, 2)
    assert message in done.stderr
    assert done.stderr.count("\n") == 1


def test_closed_streams_that_are_not_needed_do_no_harm(tmp_path):
    assert shell("<&- >&- 2>&-", "simulate", POOL, "--seconds", "1", "-o", "a").returncode == 0
    printed = shell("2>&-", "simulate", POOL, "--seconds", "1").stdout
    assert json.loads(printed) == json.loads((tmp_path / "a").read_bytes())
    failed = shell("2>&-", "simulate", "none.json", "--seconds", "1")
    assert (failed.returncode, failed.stdout) == (1, "")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*CAROM, "simulate", POOL, "--seconds", "0"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("platform", "name", "status"), [("win32", None, 141), ("win32", "a?", 1), ("linux", None, 1)]
)
def test_windows_calls_a_closed_pipe_an_invalid_argument(platform, name, status, monkeypatch):
    def write():
        raise OSError(errno.EINVAL, "Invalid argument", name)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert run_command(write) == status


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_a_stopped_run_keeps_the_old_file_and_leaves_no_other(name, tmp_path):
    stop = getattr(signal, name)
    (tmp_path / "t.csv").write_text("old")
    command = [*CAROM, "simulate", POOL, "--seconds", "1e6", "--csv", "t.csv", "-o", "end.json"]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)) as run:
        while run.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".carom-*")):
            time.sleep(0.01)
        run.send_signal(stop)
    assert run.returncode == 128 + stop
    assert (os.listdir(), (tmp_path / "t.csv").read_text()) == (["t.csv"], "old")


@pytest.fixture
def on_hangup():
    previous = signal.getsignal(signal.SIGHUP)
    yield lambda handler: signal.signal(signal.SIGHUP, handler)
    signal.signal(signal.SIGHUP, previous)


def test_a_build_that_is_hung_up_on_leaves_nothing(vendor, tmp_path, monkeypatch, on_hangup):
    on_hangup(signal.SIG_DFL)
    hang_up = lambda *_: signal.getsignal(signal.SIGHUP)(signal.SIGHUP, None)  # noqa: E731
    monkeypatch.setattr(build.runtime, "ensure", lambda: vendor)
    monkeypatch.setattr(build.Path, "write_bytes", hang_up)
    with pytest.raises(SystemExit):
        main(["build", "site", "--single-file"])
    assert list((tmp_path / "site").iterdir()) == []


def test_nohup_is_respected(on_hangup):
    on_hangup(signal.SIG_IGN)
    assert run_command(lambda: signal.getsignal(signal.SIGHUP)) == signal.SIG_IGN
