"""Every `>>>` example in the READMEs, the docs and the library's docstrings is run."""

import doctest
import importlib
from pathlib import Path

import pytest

import carom

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
MODULES = sorted([*ROOT.glob("app/carom/core/**/*.py"), *ROOT.glob("app/carom/play/*.py")])


def with_examples(paths):
    return [
        pytest.param(path, id=path.relative_to(ROOT).as_posix())
        for path in paths
        if ">>> " in path.read_text("utf-8")
    ]


def run(tests):
    runner = doctest.DocTestRunner(
        verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    report = []
    for test in tests:
        runner.run(test, out=report.append)
    assert not runner.failures, "".join(report)
    return runner.tries


def prompts(text):
    return sum(line.lstrip().startswith(">>> ") for line in text.splitlines())


@pytest.fixture(autouse=True)
def _scratch_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")


@pytest.mark.parametrize("page", with_examples(PAGES))
def test_page(page):
    text = page.read_text("utf-8")
    # A closing fence would be read as expected output.
    lines = ["" if line.lstrip().startswith("```") else line for line in text.splitlines()]
    test = doctest.DocTestParser().get_doctest("\n".join(lines), {}, page.name, str(page), 0)
    assert run([test]) == prompts(text)


@pytest.mark.parametrize("path", with_examples(MODULES))
def test_docstrings(path):
    source = path.read_text("utf-8")
    name = ".".join(path.relative_to(ROOT / "app").with_suffix("").parts)
    module = importlib.import_module(name.removesuffix(".__init__"))
    # Docstrings use the public names without importing them.
    public = {name: getattr(carom, name) for name in carom.__all__ if name in source}
    tests = doctest.DocTestFinder().find(module, globs=public | vars(module))
    assert run(tests) == prompts(source)
