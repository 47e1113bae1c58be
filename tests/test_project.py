"""Rules that hold across the project: public names, texts, and generated files."""

import base64
import json
import re
import string
import subprocess
import sys
import tomllib
import zlib
from pathlib import Path

import carom
from carom.cli import packs, site
from carom.lab.catalogue import PAGES

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "app" / "carom"


def test_every_public_name_loads_with_only_the_standard_library():
    code = "from carom import *; import carom; print(len(carom.__all__))"
    done = subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT / "app", capture_output=True)
    assert int(done.stdout) == len(carom.__all__) < 30
    assert dir(carom) == sorted(carom.__all__)


def texts(lang):
    pairs = []
    for path in (ROOT / "static" / "texts" / lang).glob("*.json"):
        pairs += json.loads(path.read_text("utf-8"), object_pairs_hook=list)
    assert len(pairs) == len(dict(pairs)), "a key is defined twice"
    return dict(pairs)


def test_both_languages_have_every_text_with_the_same_placeholders():
    english, chinese = texts("en"), texts("zh")
    assert english.keys() == chinese.keys()
    for key, text in english.items():
        fields = [
            {f[1] for f in string.Formatter().parse(t)} - {None} for t in (text, chinese[key])
        ]
        assert fields[0] == fields[1], key
        assert text
        if len(re.findall(r"\b[a-z]{3,}\b", re.sub(r"\{.*?\}", "", text))) > 1:
            assert re.search(r"[\u4e00-\u9fff]", chinese[key]), f"{key} is not translated"


def test_every_text_that_is_asked_for_exists():
    page = (ROOT / "index.html").read_text("utf-8")
    assert re.findall(r'<a href="#(\w+)" data-text="nav', page) == list(PAGES)
    asked = set(re.findall(r'data-(?:text|label)="(.+?)"', page))
    asked = {key.replace("*", name) for key in asked for name in PAGES}
    for path in (ROOT / "static" / "js").glob("*.js"):
        asked |= set(re.findall(r'"((?:frame|loading|failure)\.\w+)"', path.read_text("utf-8")))
    for path in [*(PACKAGE / "lab").rglob("*.py"), *(PACKAGE / "web").rglob("*.py")]:
        asked |= set(re.findall(r'(?:\bt|host\.text)\(\s*"([\w.]+)"', path.read_text("utf-8")))
    assert len(asked) > 100
    assert asked - texts("en").keys() == set()


def test_the_generated_files_are_current():
    config = (ROOT / "pyscript.toml").read_text("utf-8")
    assert config == site.config(), "run `make pack`"
    pack = (ROOT / packs.SOURCES).read_text("utf-8")
    assert pack.startswith("// Generated")
    # Compared unpacked, as builds of zlib differ in how they compress.
    entries = re.findall(r'^"(.+)": "(.*)",$', pack, re.MULTILINE)
    packed = {name: zlib.decompress(base64.b64decode(data)) for name, data in entries}
    assert list(packed) == [*site.loaded_files(), "pyscript.toml"], "run `make pack`"
    stale = [name for name, data in packed.items() if data != (ROOT / name).read_bytes()]
    assert stale == [], "run `make pack`"
    listed = {name.removeprefix("./") for name in tomllib.loads(config)["files"]}
    sources = {path.relative_to(ROOT).as_posix() for path in PACKAGE.rglob("*.py")}
    assert {name for name in sources - listed if "/cli/" not in name} == {"app/carom/__main__.py"}
