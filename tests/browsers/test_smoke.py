"""Start-up, editing, saving and links, in Firefox and in WebKit."""

import pytest

from carom.cli import runtime
from carom.cli.build import build
from carom.lab.catalogue import PAGES
from carom.packing import overlay
from tests.browsers.steps import RULE, build_scene, edit_rule, saved_speeds
from tests.e2e.checks import assert_pixels_show, modules_from_source, native_ball
from tests.e2e.driver import ROOT, static_host
from tests.golden import runs

TICK = '[data-key="bounce.tick"] .value'


@pytest.fixture(scope="session")
def ways(served, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    build(site)
    with static_host(site) as hosted:
        yield {
            "served": served,
            "built": hosted,
            "double-clicked": (ROOT / "index.html").as_uri(),
            "one file": (site / "carom.html").as_uri(),
        }


@pytest.mark.parametrize("way", ["served", "built", "double-clicked", "one file"])
def test_it_starts_on_bytecode_and_the_ball_bounces(tab, ways, way):
    tab.open(f"{ways[way]}?lang=en")
    tab.until(lambda: tab.text(TICK) not in (None, "0"), "the ball to move")
    tab.press("play")
    assert_pixels_show(tab.pixels(), native_ball(int(tab.text(TICK).replace(",", ""))))
    assert modules_from_source(tab) == []
    tab.check()


def test_every_page_draws(tab, served):
    tab.open(f"{served}?lang=zh")
    for name in PAGES:
        tab.click(f'nav a[href="#{name}"]')
        tab.find(f"body[data-page={name}]")
        tab.until(lambda: tab.pixels().getbbox(), f"a picture on {name}")
    tab.check()


def test_the_engine_that_set_up_offers_runs_and_gives_the_same_bits(tab, served):
    tab.open(f"{served}?lang=en#circles")
    is_offered = bool(overlay.read(runtime.ensure() / overlay.ENGINE).files)
    assert tab.python("import carom; carom.compiled") == is_offered
    for name in ("pool", "table"):
        assert tab.python(runs.expression(name)) == runs.recorded()[name]
    tab.check()


def test_an_edited_rule_runs_and_is_kept(tab, served):
    tab.open(f"{served}?lang=en")
    edit_rule(tab)
    tab.check()
    tab.open(f"{served}?lang=en")
    tab.expect("#rule", RULE)


def test_a_starter_is_exported_and_played(tab, ways, tmp_path):
    tab.open(f"{ways['double-clicked']}?lang=en#make")
    tab.choose("make.starter", "breakout")
    tab.expect("#editor", "Breakout")
    name, page = tab.download("make.export")
    tab.check()
    (tmp_path / name).write_text(page, "utf-8")
    tab.open((tmp_path / name).as_uri())
    tab.click("#myCanvas")  # this serves the ball
    tab.until(lambda: tab.python("len(player.game.stage.bursts)"), "a brick to break")
    assert len(tab.pixels().getcolors(2**24)) > 100
    tab.check()


def test_a_long_call_into_the_library_is_stopped(tab, served):
    tab.open(f"{served}?lang=en#make")
    tab.python("page.lesson.edit(page.lesson.code.replace('advance(dt)', 'advance(1e9)'))")
    tab.press("make.run")
    tab.expect("#verdict", "Line 9: This ran for too long")
    tab.check()


def test_a_scene_is_saved_kept_and_shared(tab, ways):
    tab.open(f"{ways['served']}?lang=en#sandbox")
    build_scene(tab)
    assert saved_speeds(tab) == [123.5]
    tab.check()
    tab.open(f"{ways['served']}?lang=en#sandbox")
    assert saved_speeds(tab) == [123.5]
    tab.press("sandbox.share")
    link = tab.value("sandbox.link")
    tab.check()
    tab.open(link.replace(ways["served"], ways["built"]))  # another port has its own storage
    assert saved_speeds(tab) == [123.5]
    tab.check()
