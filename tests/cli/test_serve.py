import io
import socket
import urllib.error
import urllib.request
import zipfile

import pytest

from carom.cli import serve
from carom.cli.main import main
from tests.e2e.driver import running


@pytest.fixture
def address(vendor):
    with running(serve.bind(0, vendor)) as address:
        yield address


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


def test_it_serves_the_page_and_the_runtime_uncached(address):
    with urllib.request.urlopen(f"{address}?lang=zh") as reply:
        assert b'id="myCanvas"' in reply.read()
        assert reply.headers["Cache-Control"] == "no-store"
    with urllib.request.urlopen(f"{address}static/vendor/pyodide/pyodide.asm.wasm") as reply:
        assert (reply.read(4), reply.headers["Content-Type"]) == (b"\0asm", "application/wasm")


def test_it_offers_the_library_alone_as_a_zip(address):
    with urllib.request.urlopen(f"{address}carom.zip") as reply:
        names = zipfile.ZipFile(io.BytesIO(reply.read())).namelist()
    assert {"carom/__init__.py", "carom/core/classic.py"} <= set(names)
    assert not any("/lab/" in name for name in names)


@pytest.mark.parametrize("path", [".git/HEAD", "Makefile", "static/", "static/../pyproject.toml"])
def test_it_serves_nothing_else(address, path):
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(address + path)


def test_a_busy_usual_port_is_passed_over(vendor, busy_port, monkeypatch):
    monkeypatch.setattr(serve, "_USUAL_PORTS", (busy_port, 0))
    with serve.bind(None, vendor) as server:
        assert server.server_address[0] == "127.0.0.1"
        assert server.server_address[1] != busy_port


def test_a_busy_chosen_port_is_an_error(busy_port, capsys):
    assert main(["--port", str(busy_port), "--no-open"]) == 1
    assert f"port {busy_port} is busy" in capsys.readouterr().err


def test_a_bad_port_is_an_error(capsys):
    with pytest.raises(SystemExit):
        main(["--port", "70000"])
    assert "from 0 to 65535" in capsys.readouterr().err
