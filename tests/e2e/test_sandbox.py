"""The sandbox in a browser: real pointers, pixels, downloads, storage and reloads."""

import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from carom.cli.main import main
from tests.e2e.driver import PHONE
from tests.lab.sandbox.reader import TWO_BALLS, link_of, preset
from tests.support.crowds import gas

RED, DEFAULT_BLUE = (255, 0, 0, 255), (0x1F, 0x5F, 0xD1, 255)


@pytest.fixture
def sandbox(lab):
    lab.go("sandbox")
    return lab


def drop(lab, scene, name="scene.json"):
    lab.drop_file(name, json.dumps(scene).encode())
    expect(lab.page.locator("#notice")).to_contain_text(name)
    lab.settle()


def download(lab, key):
    lab.choose("sandbox.tab", "keep")
    with lab.page.expect_download() as started:
        lab.press(key)
    return started.value


def saved(lab):
    return json.loads(download(lab, "sandbox.save").path().read_bytes())


def idle(lab):
    lab.page.wait_for_function("!Carom.python.runPython('page.lesson.busy')", polling=50)
    lab.settle()


def test_a_scene_is_built_with_the_mouse_and_typed_values(sandbox):
    lab = sandbox
    lab.choose("sandbox.scene", "empty")
    lab.press("sandbox.add_ball")
    lab.drag((400, 250), (200, 100))
    lab.drag((200 - 27, 100), (200 - 47, 100))
    assert [lab.value(f"sandbox.{name}") for name in "xyr"] == pytest.approx([200, 100, 40], abs=1)
    lab.fill("sandbox.vx", 123.456789)
    assert lab.value("sandbox.vx") == 123.456789
    lab.fill("sandbox.mass", 0)
    expect(lab.widget("sandbox.mass")).to_contain_text("Type a number from")
    lab.widget("sandbox.color").locator("input").fill("#ff0000")
    lab.press("sandbox.add_rect")
    assert lab.pixel(200, 100) == RED
    assert lab.pixel(400, 250)[3] == 255
    lab.press("sandbox.delete")
    assert lab.pixel(400, 250)[3] == 0
    expect(lab.canvas).to_be_focused()
    lab.page.keyboard.press("ControlOrMeta+z")
    scene = saved(lab)
    assert (scene["balls"][0]["vx"], scene["balls"][0]["mass"]) == (123.456789, 1)
    assert [obstacle["type"] for obstacle in scene["obstacles"]] == ["rect"]


def test_the_keyboard_alone_edits_plays_and_rewinds(sandbox):
    lab, verdict = sandbox, sandbox.page.locator("#verdict")
    drop(lab, TWO_BALLS)
    lab.canvas.focus()
    for key in ("Enter", "ArrowRight", "ArrowRight", "n"):
        lab.page.keyboard.press(key)
    expect(verdict).to_have_text("2 balls · 1 collision · Ball 0 ↔ Ball 1")
    assert lab.value("sandbox.time") == pytest.approx(1.9)
    lab.widget("sandbox.timeline").locator("input").press("Home")
    expect(verdict).to_have_text("2 balls · 0 collisions · Ball 0 at (110, 250)")
    lab.canvas.press(" ")
    expect(verdict).to_have_text("2 balls · 1 collision")
    assert lab.pixel(110, 250) != RED


@pytest.mark.parametrize("name", ["pool", "pit"])
def test_the_browser_gives_the_numbers_of_carom_simulate(sandbox, name, tmp_path):
    lab, scene, csv, end = sandbox, tmp_path / "in.json", tmp_path / "out.csv", tmp_path / "end"
    scene.write_text(json.dumps(preset(name)))
    command = ["simulate", str(scene), "--seconds", "1.5", "--csv", str(csv), "-o", str(end)]
    assert main(command) == 0
    lab.choose("sandbox.tab", "keep")
    lab.widget("sandbox.open").locator("input").set_input_files(scene)
    expect(lab.page.locator("#notice")).to_contain_text("Opened in.json")
    lab.fill("sandbox.csv_seconds", 1.5)
    assert download(lab, "sandbox.csv").path().read_bytes() == csv.read_bytes()
    lab.fill("sandbox.time", 2)
    idle(lab)
    lab.fill("sandbox.timeline", 1.5)
    idle(lab)
    lab.choose("sandbox.moment", "now")
    assert download(lab, "sandbox.save").path().read_bytes() == end.read_bytes()


def test_colours_and_titles_from_a_file_stay_text(sandbox):
    lab, markup = sandbox, "<img src=x onerror=alert(1)>"
    colors = ["red", "not a colour", "red", markup, "red", "", "red", "red" + " " * 99 + "x"]
    balls = [{"x": 50 + 90 * n, "y": 99, "r": 30, "color": c} for n, c in enumerate(colors)]
    drop(lab, {"title": markup, "width": 800, "height": 500, "balls": balls}, "<b>场景.json")
    assert [lab.pixel(ball["x"], 99) for ball in balls] == [RED, DEFAULT_BLUE] * 4
    expect(lab.widget("sandbox.scene")).to_contain_text(markup)
    assert lab.page.locator("main img, main b").count() == 0
    for shown in ("#ff0000", "#1f5fd1"):
        lab.press("sandbox.next")
        expect(lab.widget("sandbox.color").locator("input")).to_have_value(shown)


def test_the_measures_are_drawn_and_the_picture_has_them_without_the_selection(sandbox):
    lab = sandbox
    drop(lab, TWO_BALLS)
    lab.choose("sandbox.tab", "measure")
    lab.press("sandbox.trails")
    for tenths in range(1, 7):
        lab.fill("sandbox.time", tenths / 10)
    assert 0 < lab.pixel(110, 250)[3] < 255
    assert lab.pixel(195, 250)[3] == 0
    lab.press("sandbox.arrows")
    assert lab.pixel(195, 250)[3] > 100
    lab.press("sandbox.by_speed")
    assert [lab.pixel(x, 250)[:3] for x in (160, 340)] == [(239, 174, 18), (63, 91, 216)]
    assert lab.readout("sandbox.energy") == "5,000"

    plain = lab.pixels()
    lab.drag((340, 250), (340, 250))
    assert lab.pixels() != plain
    picture = download(lab, "sandbox.png")
    assert picture.suggested_filename == "Two balls.png"
    image = Image.open(picture.path()).convert("RGBA")
    on_paper = Image.alpha_composite(Image.new("RGBA", plain.size, "white"), plain)
    assert max(abs(a - b) for a, b in zip(image.tobytes(), on_paper.tobytes(), strict=True)) <= 2


@pytest.mark.parametrize(("width", "height"), [(1e5, 10), (10, 4000), (2e-6, 1e-6), (3e40, 3e40)])
def test_a_scene_of_any_shape_is_visible_with_its_controls(sandbox, width, height):
    ball = {"x": width / 2, "y": height / 2, "r": min(width, height) / 4, "color": "red"}
    drop(sandbox, {"width": width, "height": height, "balls": [ball]})
    image = sandbox.pixels()
    x, y = image.width // 2, image.height // 2
    red, green, *_ = max(
        (image.getpixel((x - i, y - j)) for i in (0, 1) for j in (0, 1)), key=lambda p: p[0] - p[1]
    )
    assert red > green + 60
    expect(sandbox.widget("sandbox.timeline")).to_be_in_viewport()


def test_a_heavy_scene_says_that_it_is_slow_and_still_answers(sandbox):
    lab = sandbox
    drop(lab, gas(1000, fill=0.3, speed=20_000))
    lab.press("play")
    expect(lab.page.locator("#verdict")).to_contain_text("Slower than real time")
    lab.press("play")
    expect(lab.widget("play")).to_have_text("Play")


def test_full_storage_is_said(sandbox):
    lab = sandbox
    lab.page.evaluate("""() => {
        for (let size = 1 << 23, n = 0; size > 16;) {
            try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    lab.press("sandbox.add_ball")
    expect(lab.widget("sandbox.unkept")).to_contain_text("blocked or full")
    assert len(saved(lab)["balls"]) == 17


def test_on_a_phone_work_is_built_by_touch_and_outlives_links_and_a_reload(new_lab):
    lab = new_lab(**PHONE, locale="zh-CN", reduced_motion="reduce").open("#sandbox")
    notice = lab.page.locator("#notice")
    lab.choose("sandbox.scene", "empty")
    lab.widget("sandbox.add_ball").tap()
    lab.touch_drag((400, 250), (200, 300))
    lab.touch_drag((200 + 55, 300), (400, 300))
    work = saved(lab)
    (ball,) = work["balls"]
    assert (ball["x"], ball["y"]) == pytest.approx((200, 300), abs=3)
    assert ball["vx"] > 100
    lab.press("sandbox.share")
    link = lab.widget("sandbox.link").locator("input").input_value()
    assert lab.page.evaluate("document.documentElement.scrollWidth") <= 390

    lab.page.goto(link[:-30])
    expect(notice).to_contain_text("未能打开链接")
    assert saved(lab) == work
    lab.page.goto(link)
    expect(notice).to_contain_text("已打开链接")
    assert saved(lab) == work
    lab.page.goto("about:blank")
    lab.open(f"#sandbox?scene={link_of(TWO_BALLS)}")
    expect(lab.page.locator("#verdict")).to_contain_text("2 个球")
    lab.reload()
    assert saved(lab)["title"] == "Two balls"
    lab.choose("sandbox.scene", "1")
    assert saved(lab) == work
