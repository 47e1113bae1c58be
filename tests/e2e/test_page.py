"""The frame, and the two original programs."""

import pytest
from playwright.sync_api import expect

from carom.lab.catalogue import PAGES
from tests.e2e.checks import assert_ball_bounces, assert_pixels_show, native_ball
from tests.e2e.driver import PHONE

UNLABELLED = """() => [...document.querySelectorAll("button, input, select, canvas, progress")]
    .filter((e) => e.checkVisibility())
    .filter((e) => !(e.ariaLabel || e.labels?.[0]?.innerText.trim() || e.innerText.trim()))
    .map((e) => e.outerHTML)"""
BLANK_TEXTS = """() => [...document.querySelectorAll("[data-text]")]
    .filter((e) => !Carom.shell.text(e.dataset.text)).map((e) => e.dataset.text)"""


def state(lab):
    return tuple(lab.value(name) for name in ("x", "y", "vx", "vy"))


def assert_every_page_is_whole(lab, name):
    for page in PAGES:
        lab.go(page)
        assert lab.page.evaluate(UNLABELLED) == []
        assert lab.page.evaluate(BLANK_TEXTS) == []
        width = lab.page.viewport_size["width"]
        assert lab.page.evaluate("document.documentElement.scrollWidth") <= width, page
        lab.screenshot(f"{page}-{name}")


def test_the_ball_in_time(new_lab):
    lab = new_lab(device_scale_factor=1.5).open()
    assert_ball_bounces(lab)
    box = lab.canvas.bounding_box()
    assert lab.pixels().size == (round(box["width"] * 1.5), round(box["height"] * 1.5))
    lab.hold_frames()

    def play(frames, gap_ms):
        lab.press("play")
        lab.run_frames(frames, gap_ms)
        lab.press("play")
        return int(lab.readout("bounce.tick").replace(",", ""))

    lab.press("reset")
    known = {56: (380, 380, 5, -5), 104: (620, 140, -5, -5), 1000: (300, 60, 5, 5)}
    done = 0
    for ticks, expected in known.items():
        done = play(ticks - done, 16)
        assert (done, state(lab)) == (ticks, expected)
        assert_pixels_show(lab.pixels(), native_ball(ticks))

    for rate in (30, 60, 144):
        lab.press("reset")
        assert (play(rate, 1000 / rate), state(lab)) == (62, (410, 350, 5, -5))

    lab.press("reset")
    assert play(1, 30_000) == 1
    assert play(1, 16) == 2


def test_it_starts_paused_under_reduced_motion_and_steps(lab):
    expect(lab.widget("play")).to_have_text("Play")
    assert_pixels_show(lab.pixels(), native_ball(0))
    lab.press("step")
    assert_pixels_show(lab.pixels(), native_ball(1))
    expect(lab.page.locator("#source")).to_contain_text("ball.x += ball.vx")


def test_mouse_keyboard_and_typed_values(lab):
    lab.drag((100, 100), (400, 250))
    assert state(lab) == (400, 250, 5, 5)
    lab.page.keyboard.press("ArrowLeft")
    lab.fill("vx", -12.5)
    lab.press("step")
    assert state(lab) == (382.5, 255, -12.5, 5)
    lab.canvas.press("Space")
    expect(lab.widget("play")).to_have_text("Pause")


@pytest.mark.parametrize("typed", ["-3", "", "1e9"])
def test_a_bad_value_is_refused_with_its_range(lab, typed):
    lab.fill("r", typed)
    expect(lab.widget("r")).to_contain_text("Type a number from 1 to 200")
    assert_pixels_show(lab.pixels(), native_ball(0))
    lab.fill("r", 30)
    expect(lab.widget("r")).not_to_contain_text("Type a number")


def test_circles_follow_a_drag_and_the_verdict_is_announced(lab):
    lab.go("circles")
    expect(lab.page.locator("#verdict")).to_have_text("A and B do not collide")
    assert (lab.readout("circles.distance"), lab.readout("circles.reach")) == ("141.4", "100")
    lab.drag((250, 200), (300, 200))
    assert lab.readout("circles.reach") == "150"
    expect(lab.page.locator("#announcer[role=status]")).to_have_text("A and B collide!")
    lab.screenshot("circles-colliding")
    lab.drag((200, 200), (400, 100))
    assert lab.readout("circles.distance") == "300"
    assert lab.pixel(400, 170)[3] > 0
    assert lab.pixel(200, 250)[3] == 0


def test_every_page_on_a_desktop_in_english(lab):
    assert_every_page_is_whole(lab, "desktop-en")


def test_a_chinese_phone_in_the_dark(new_lab):
    lab = new_lab(locale="zh-CN", color_scheme="dark", **PHONE).open("#circles")
    verdict = lab.page.locator("#verdict")
    expect(verdict).to_have_text("A与B没有碰撞")
    lab.touch_drag((200, 210), (140, 150))
    expect(verdict).to_have_text("A与B碰撞了！")
    assert lab.page.get_attribute("html", "data-theme") == "dark"
    assert_every_page_is_whole(lab, "phone-zh")

    lab.go("circles")
    lab.page.click("#language")
    lab.page.click("#theme")
    expect(verdict).to_have_text("A and B collide!")
    assert_every_page_is_whole(lab, "phone-en")

    # The choices are kept, and the address overrides them. Neither needs Python.
    lab.page.reload()
    expect(lab.page.locator("html[lang=en][data-theme=light]")).to_be_attached()
    lab.page.goto(f"{lab.address}?lang=zh#nowhere")
    expect(lab.page.locator("h1")).to_have_text("方框里的小球")


def test_proxies_and_memory_stay_flat(new_lab):
    lab = new_lab().open()
    lab.hold_frames()
    lab.page.evaluate("Carom.python._module.enable_pyproxy_allocation_tracing()")

    def after_use(rounds):
        for page in [*PAGES, "bounce"] * rounds:
            lab.page.evaluate(f"history.replaceState(null, '', '#{page}'); Carom.shell.render()")
            lab.run_frames(2)
        lab.run_frames(2000)
        # The survey on #crowds holds a gas whose size depends on how far the clock has let it get.
        lab.python("del page._lessons['crowds']; import gc; gc.collect()")
        return lab.page.evaluate("""() => {
            const { _module: wasm, runPython } = Carom.python;
            const objects = runPython("len(gc.get_objects())");
            const mallinfo = wasm._malloc(40);
            wasm._mallinfo(mallinfo);
            const bytesInUse = wasm.HEAPU32[mallinfo / 4 + 7];
            wasm._free(mallinfo);
            return [wasm.pyproxy_alloc_map.size, bytesInUse, objects];
        }""")

    proxies, used, objects = after_use(2)
    more_proxies, more_used, more_objects = after_use(6)
    assert more_proxies == proxies
    assert used > 1e6
    assert more_used - used < 500_000
    assert more_objects - objects < 1000
    # The count would show a leak.
    lab.python("from pyodide.ffi import create_proxy; leak = create_proxy(len)")
    assert lab.page.evaluate("Carom.python._module.pyproxy_alloc_map.size") == proxies + 1
