import errno
import io
import socket
import sys
import urllib.error
import urllib.request
import zipfile
from unittest import mock

import pytest

from carom.cli import serve
from carom.cli.errors import CommandError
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


def test_it_offers_the_lab_as_one_file(address):
    with urllib.request.urlopen(address) as reply:
        assert b'<a href="carom.html" download' in reply.read()
    with urllib.request.urlopen(f"{address}carom.html") as reply:
        assert b'"static/vendor/pyodide/pyodide.asm.wasm": "' in reply.read()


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


@pytest.mark.parametrize("platform", ["darwin", "win32"])
@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_INET6])
def test_a_port_held_on_all_addresses_is_busy(vendor, platform, family, monkeypatch):
    class Socket(mock.MagicMock):
        """As on those systems, only the very same address is in use."""

        def __init__(self, kind=None, *_, **options):
            super().__init__(**options)
            self.kind = kind
            self.__enter__ = lambda _: self
            self.__exit__ = lambda *_: None

        def bind(self, address):
            if (self.kind, *address) == (family, "", 8000):
                raise OSError(errno.EADDRINUSE, "Address already in use")
            self.getsockname = lambda: address

    with monkeypatch.context() as patch:
        patch.setattr(socket, "socket", Socket)
        patch.setattr(sys, "platform", platform)
        assert serve.bind(None, vendor).address == "http://127.0.0.1:8001/"
        with pytest.raises(CommandError, match="port 8000 is busy"):
            serve.bind(8000, vendor)
