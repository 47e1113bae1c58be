"""The page with what `make fast` built."""

import pytest

from carom import loader
from carom.cli.main import main
from carom.packing import overlay
from tests.e2e.driver import ROOT, static_host
from tests.golden import runs
from tests.support.engines import engine_for_pyodide


def assert_runs(lab, *, compiled):
    """The right engine, and the right bits."""
    source = (ROOT / "tests/golden/runs.py").read_text("utf-8")
    call = f"digest(*{runs.scene_and_seconds('pit')!r})"
    code = f"names = {{}}; exec({source!r}, names); eval({call!r}, names)"
    assert lab.python(code) == runs.recorded()["pit"]
    assert lab.python("import carom; carom.compiled") == compiled


@pytest.mark.parametrize("in_time", [True, False])
def test_the_first_page_does_not_wait_and_a_late_engine_is_not_mixed_in(new_lab, in_time):
    lab, held = new_lab(), []
    lab.page.route("**/engine.bin", lambda route: held.append(route))
    lab.open()
    if not in_time:
        lab.python("from carom import move")
    held[0].continue_()
    arrived = "import glob; bool(glob.glob('carom/_engine*'))"
    lab.page.wait_for_function("code => Carom.python.runPython(code)", arg=arrived)
    lab.go("sandbox")
    assert_runs(lab, compiled=in_time)


def test_a_built_lab_has_it_however_it_is_opened(new_lab, tmp_path):
    assert main(["build", str(tmp_path)]) == 0
    with static_host(tmp_path) as hosted:
        for address in (
            hosted,
            *((tmp_path / name).as_uri() for name in ("index.html", "carom.html")),
        ):
            assert_runs(new_lab(address).open("#sandbox"), compiled=True)


def test_a_built_game_has_it(new_lab, tmp_path):
    game = ROOT / "examples/games/pool.py"
    assert main(["build", str(tmp_path), "--single-file", "--game", str(game)]) == 0
    assert_runs(new_lab((tmp_path / "index.html").as_uri()).open(), compiled=True)


def test_an_exported_game_has_it(new_lab, tmp_path):
    lab = new_lab().open("#make")
    with lab.page.expect_download(timeout=120_000) as download:
        lab.press("make.export")
    download.value.save_as(tmp_path / "game.html")
    assert_runs(new_lab((tmp_path / "game.html").as_uri()).open(), compiled=True)


def test_an_edit_shows(new_lab, vendor):
    source = (ROOT / "app/carom/core/geometry/convex.py").read_text("utf-8")
    with static_host(ROOT) as address:
        lab = new_lab(address)
        lab.page.route("**/convex.py", lambda route: route.fulfill(body=f"{source}EDITED = 1\n"))
        assert_runs(lab.open("#sandbox"), compiled=False)
    assert lab.python("from carom.core.geometry.convex import EDITED; EDITED") == 1
    lab.forgive("compiled engine is not used|warnings.warn")


def test_one_that_is_cut_short_is_passed_over(new_lab):
    lab, body = new_lab(), engine_for_pyodide().encode()[:-1000]
    lab.page.route("**/engine.bin", lambda route: route.fulfill(body=body))
    assert_runs(lab.open("#sandbox"), compiled=False)


def test_one_that_the_browser_refuses_is_passed_over(new_lab):
    engine = engine_for_pyodide()
    name, library = next(iter(engine.files.items()))
    library = library[: len(library) // 2]
    files = {name: library, name + loader.SEAL: loader.seal(library).encode()}
    lab, body = new_lab(), overlay.Overlay(engine.runtime, "", files).encode()
    lab.page.route("**/engine.bin", lambda route: route.fulfill(body=body))
    assert_runs(lab.open("#sandbox"), compiled=False)
    lab.forgive("compiled engine is not used|warnings.warn")
    lab.forgive("CompileError")
