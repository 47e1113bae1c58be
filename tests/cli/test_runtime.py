"""Fetching the runtime, from a stand-in CDN on loopback and a stand-in npm."""

import os
import shutil
import ssl
import sys
import tarfile
import urllib.error
import urllib.request

import pytest

from carom.cli import packs, runtime, site
from carom.cli.errors import CommandError
from tests.e2e.driver import static_host

WASM = next(pin for pin in runtime.PINS if pin.name.endswith(".wasm"))


@pytest.fixture
def mirror(vendor, tmp_path, monkeypatch):
    """The folder behind the only CDN. The cache is empty, and there is no npm."""
    folder = tmp_path / "mirror"
    for pin in runtime.PINS:
        (folder / pin.package / pin.path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(vendor / pin.name, folder / pin.package / pin.path)
    monkeypatch.setenv("CAROM_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CAROM_CDN", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(site, "IN_CHECKOUT", False)
    monkeypatch.setattr(packs, "runtime_pack", lambda files: "")  # slow, and tested in e2e
    with static_host(folder) as address:
        monkeypatch.setitem(runtime._MANIFEST, "cdns", [address])
        yield folder


def install_npm(mirror, script):
    npm = mirror.parent / "bin" / "npm"
    npm.parent.mkdir()
    npm.write_text(f"#!{sys.executable}\nimport shutil, sys\n{script}\n")
    npm.chmod(0o755)


def is_whole(folder, vendor):
    return all(
        (folder / p.name).read_bytes() == (vendor / p.name).read_bytes() for p in runtime.PINS
    )


def test_it_is_fetched_once_with_no_npm(mirror, vendor):
    folder = runtime.ensure()
    assert is_whole(folder, vendor)
    shutil.rmtree(mirror)
    assert runtime.ensure() == folder


def test_npm_is_used_where_it_is_installed(mirror, vendor):
    for package in {pin.package for pin in runtime.PINS}:
        with tarfile.open(mirror / f"{package}.tar", "w") as archive:
            archive.add(mirror / package, "package")
        shutil.rmtree(mirror / package)
    install_npm(mirror, f"shutil.copy({str(mirror)!r} + '/' + sys.argv[2] + '.tar', 'got.tgz')")
    assert is_whole(runtime.ensure(), vendor)


def test_a_failing_npm_falls_back_on_the_cdn(mirror, vendor):
    install_npm(mirror, "sys.exit('npm error')")
    assert is_whole(runtime.ensure(), vendor)


def test_a_cut_off_file_is_refused_and_the_next_try_mends_it(mirror, vendor):
    os.truncate(mirror / WASM.package / WASM.path, 1000)
    with pytest.raises(CommandError, match=r"asm\.wasm does not match its pinned hash"):
        runtime.ensure()
    kept = [path for path in runtime.cache_folder().rglob("*") if path.is_file()]
    for path in kept:
        assert path.read_bytes() == (vendor / path.relative_to(runtime.cache_folder())).read_bytes()
    shutil.copy(vendor / WASM.name, mirror / WASM.package / WASM.path)
    assert is_whole(runtime.ensure(), vendor)


def test_an_interrupted_write_leaves_nothing(mirror, vendor, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", interrupt)
        with pytest.raises(KeyboardInterrupt):
            runtime.ensure()
    assert not any(path.is_file() for path in runtime.cache_folder().rglob("*"))
    assert is_whole(runtime.ensure(), vendor)


def test_a_damaged_cache_is_mended(mirror, vendor):
    (runtime.ensure() / WASM.name).write_bytes(b"\0" * WASM.size)
    assert is_whole(runtime.ensure(), vendor)


def test_a_chosen_mirror_is_the_only_source_and_its_failure_says_what_to_do(mirror, monkeypatch):
    monkeypatch.setenv("CAROM_CDN", runtime._MANIFEST["cdns"][0] + "nowhere")
    with pytest.raises(CommandError, match=r"(?s)nowhere: HTTP Error 404.*Check the network"):
        runtime.ensure()


@pytest.mark.parametrize(
    ("platform", "advice"), [("darwin", "Install Certificates.command"), ("linux", "SSL_CERT_FILE")]
)
def test_missing_certificates_are_not_blamed_on_the_network(mirror, monkeypatch, platform, advice):
    def refuse(*_, **__):
        raise urllib.error.URLError(ssl.SSLCertVerificationError("no local issuer certificate"))

    with monkeypatch.context() as patch:
        patch.setattr(urllib.request, "urlopen", refuse)
        patch.setattr(sys, "platform", platform)
        with pytest.raises(CommandError, match=advice) as raised:
            runtime.ensure()
    assert "Check the network" not in str(raised.value)


def test_a_pack_damaged_in_the_middle_is_made_again(mirror, monkeypatch):
    monkeypatch.setattr(packs, "runtime_pack", lambda files: "whole")
    pack = runtime.ensure() / packs.RUNTIME
    whole = pack.read_bytes()
    pack.write_bytes(whole.replace(b"whole", b"whale"))
    runtime.ensure()
    assert pack.read_bytes() == whole
