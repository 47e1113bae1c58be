"""The compiled engines that the Makefile builds, for the tests and benchmarks that need them."""

from carom.cli import runtime, site
from carom.packing import overlay

NATIVE = site.ROOT / "build" / "native" / "carom"


def engine_for_pyodide():
    engine = overlay.read(runtime.ensure() / overlay.ENGINE)
    if not engine.files:
        raise SystemExit("This needs the compiled engine: run `make fast`")
    return engine


def withhold_engine(page):
    """The lab in this Playwright page will run interpreted."""
    nothing = overlay.Overlay(runtime.PYODIDE, "", {}).encode()
    page.route(f"**/{overlay.ENGINE}", lambda route: route.fulfill(body=nothing))
