"""Checks that several browser tests make."""

import pytest
from playwright.sync_api import expect

from carom.core.classic import Ball, update_ball

RED, BLACK = (255, 0, 0, 255), (0, 0, 0, 255)


def native_ball(ticks):
    ball = Ball(x=100, y=100, r=20, vx=5, vy=5)
    for _ in range(ticks):
        update_ball(ball, 640, 400)
    return ball


def assert_pixels_show(image, ball):
    """The pure red pixels fill the ball's circle, inside a black border."""
    scale = image.width / 640
    red = image.getchannel("R").point(lambda value: 255 * (value == 255))
    box = [max(ball.x - ball.r, 2), max(ball.y - ball.r, 2)]  # the border covers the rest
    box += [min(ball.x + ball.r, 638), min(ball.y + ball.r, 398)]
    assert [edge / scale for edge in red.getbbox()] == pytest.approx(box, abs=2.6)
    assert image.getpixel((int(ball.x * scale), int(ball.y * scale))) == RED
    corner = int((ball.x - 0.85 * ball.r) * scale), int((ball.y - 0.85 * ball.r) * scale)
    assert image.getpixel(corner)[3] == 0
    right, bottom = image.width - 1, image.height - 1
    for point in ((0, bottom // 2), (right, bottom // 2), (right // 2, 0), (right // 2, bottom)):
        assert image.getpixel(point) == BLACK


def assert_ball_bounces(lab):
    """It runs by itself; once paused, the canvas shows the native core's ball at that tick."""
    expect(lab.widget("bounce.tick").locator(".value")).not_to_have_text("0")
    lab.press("play")
    ticks = int(lab.readout("bounce.tick").replace(",", ""))
    assert_pixels_show(lab.pixels(), native_ball(ticks))


def write_rule(lab, source):
    if lab.widget("rule.edit").count():
        lab.press("rule.edit")
    lab.page.locator(".cm-content").press("ControlOrMeta+a")
    lab.page.keyboard.insert_text(source)
    lab.settle()


def assert_editor_works(lab):
    write_rule(lab, "def update_ball(ball, width, height):\n    ball.x = 321\n")
    lab.press("rule.run")
    lab.press("step")
    assert lab.value("x") == 321


def exported(lab, folder):
    """The address of the file that Export gives on #make."""
    with lab.page.expect_download(timeout=60_000) as started:
        lab.press("make.export")
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path.as_uri()


def assert_export_plays(lab, new_lab, folder):
    """It takes the red ball from `lab`, which it closes, and plays the file with no network."""
    lab.go("make")
    address = exported(lab, folder)
    lab.page.close()
    game = new_lab(address, offline=True).open()
    game.page.wait_for_function("Carom.python.runPython('player.game.stage.elapsed') > 0.1")
    assert RED in [color for _, color in game.pixels().getcolors(2**24)]
    assert {url for url in game.requests if not url.startswith("blob:")} == {address}


def modules_from_source(lab):
    """The loaded modules that had no bytecode, or none that matches their source."""
    names = lab.python("""
        import importlib.util, pathlib, sys
        def is_from_source(spec):
            if not (spec and spec.origin and spec.origin.endswith(".py")):
                return False
            source, cached = pathlib.Path(spec.origin), pathlib.Path(spec.cached)
            return not (cached.is_file()
                and cached.read_bytes()[8:16] == importlib.util.source_hash(source.read_bytes()))
        " ".join(name for name, module in list(sys.modules.items())
            if is_from_source(getattr(module, "__spec__", None)))
    """)
    return names.split()


def assert_files_can_be_read_again(lab):
    """A running page can still get the files that it started from."""
    heads = lab.page.evaluate("""async () => (await Promise.all([
        Carom.files.own("app/main.py"), Carom.files.pinned("pyodide/pyodide.asm.wasm"),
    ])).map((bytes) => Carom.files.asText(bytes.slice(0, 3)))""")
    assert heads == ['"""', "\0as"]
