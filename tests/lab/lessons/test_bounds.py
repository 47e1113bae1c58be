import io
import math
import runpy
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw

from carom.lab.kit.lesson import Pointer
from carom.lab.kit.theme import DARK
from carom.lab.lessons.bounds.stopwatch import Stopwatch
from tests.lab.harness import STATIC, FakeHost, Reader

KINDS = ["round", "long", "hollow"]


def encoded(image, kind="PNG"):
    buffer = io.BytesIO()
    image.save(buffer, kind)
    return buffer.getvalue()


def disc(size=120):
    image = Image.new("RGBA", (size, size))
    ImageDraw.Draw(image).ellipse((0, 0, size - 1, size - 1), "teal")
    return image


def verdicts(reader):
    return [row[2].text for row in reader["bounds.verdicts"].rows]


def put(reader, index, x, y):
    reader.lesson.handles()[1 - index].move(x, y)


@cache
def shared_reader():
    return Reader("bounds")


def test_it_opens_on_a_hit_that_the_width_circle_misses():
    reader = Reader("bounds")
    assert verdicts(reader) == ["right", "miss", "right", "precise"]
    assert reader.lesson.verdict() == ("They overlap. Missed by: width circle.", "bad")
    assert "✗ Missed the hit" in reader.figure("bounds.views").words


@pytest.mark.parametrize("example", ["false_hit", "hole"])
def test_empty_space_fools_all_three_shapes(example):
    reader = Reader("bounds")
    reader.press(f"bounds.example.{example}")
    assert verdicts(reader) == ["false\xa0hit"] * 3 + ["precise"]
    assert reader.figure("bounds.views").words.count("✗ False hit") == 3
    assert "Shared pixels: 0" in reader.draw().words


def test_all_agree_when_far_apart_or_one_on_the_other():
    reader = Reader("bounds")
    reader.drag((452, 128), (5000, -5000))
    assert (reader.lesson.slots[1].x, reader.lesson.slots[1].y) == (800, 0)
    assert reader.lesson.verdict() == ("They are apart, and all four methods agree.", "good")
    put(reader, 1, 380, 265)
    assert reader.lesson.verdict() == ("They overlap, and all four methods agree.", "good")


@settings(max_examples=60)
@given(*[st.sampled_from(KINDS)] * 2, *[st.integers(-240, 240)] * 2)
def test_the_lit_pixels_are_those_that_pillow_finds_and_only_the_width_circle_misses(a, b, dx, dy):
    reader = shared_reader()
    reader.set("bounds.a", a)
    reader.set("bounds.b", b)
    put(reader, 0, 400, 250)
    put(reader, 1, 400 + dx, 250 + dy)
    judgement = reader.lesson.judgement

    def layer(image, corner):
        sheet = Image.new("1", (1000, 900))
        solid = image.convert("RGBA").getchannel("A").point(lambda alpha: 255 * (alpha > 127))
        sheet.paste(solid, (corner[0], corner[1] + 200))
        return sheet

    first, second = (
        layer(Image.open(STATIC / "sprites" / f"{kind}.png"), placed.corner)
        for kind, placed in zip((a, b), judgement.pair, strict=True)
    )
    expected = ImageChops.logical_and(first, second)
    area = expected.histogram()[-1]
    assert f"Shared pixels: {area:,}" in reader.draw().words
    assert judgement.hits["mask"] == (area > 0)
    assert "miss" not in (judgement.outcome("rect"), judgement.outcome("enclosing"))
    if area:
        picture, x, y, *_ = reader.draw().named("picture")[-1]
        lit = Image.frombytes("RGBA", (picture.width, picture.height), picture.rgba)
        assert layer(lit, (int(x), int(y))).tobytes() == expected.tobytes()


def test_a_press_takes_the_sprite_whose_pixel_is_under_it():
    reader = Reader("bounds")
    reader.set("bounds.b", "hollow")
    put(reader, 1, 380, 265)
    reader.drag((380, 265), (390, 265))  # the rocket, through the hole
    reader.drag((260, 265), (260, 285))
    assert [(slot.x, slot.y) for slot in reader.lesson.slots] == [(390, 265), (380, 285)]
    assert reader.lesson.cursor(Pointer(5, 5)) == "default"


def test_the_keyboard_moves_either_sprite():
    reader = Reader("bounds")
    for name, shift in (("ArrowRight", False), ("Enter", False), ("ArrowUp", True)):
        assert reader.key(name, shift=shift)
    assert [(slot.x, slot.y) for slot in reader.lesson.slots] == [(380, 264), (457, 128)]


def test_outlines_can_be_shown_one_at_a_time():
    reader = Reader("bounds")
    for outlines, circles in (("all", 4), ("width", 2), ("rect", 0), ("none", 0)):
        reader.set("bounds.outlines", outlines)
        assert len(reader.draw().named("arc")) == circles


class CoarseClock:
    def __init__(self, tick):
        self.time, self.tick = 0.00037, tick

    def now(self):
        self.time += 2e-6
        return math.floor(self.time / self.tick) * self.tick

    def spend(self, seconds):
        self.time += seconds


@pytest.mark.parametrize("tick", [1e-4, 1e-3, 1 / 60])
@pytest.mark.parametrize("cost", [4e-7, 5e-5])
def test_the_stopwatch_sees_through_a_coarse_clock(tick, cost):
    clock = CoarseClock(tick)
    watch = Stopwatch(clock.now)
    for _ in range(5):
        watch.read(lambda: clock.spend(cost))
        clock.spend(0.0123)
    assert watch.seconds == pytest.approx(cost, rel=0.15)


@pytest.mark.parametrize("tick", [1e-4, 1e-3])
@pytest.mark.parametrize("cost", [1e-7, 1e-4])
def test_a_reading_fits_in_a_frame_of_dragging(tick, cost):
    clock = CoarseClock(tick)
    watch = Stopwatch(clock.now)
    watch.read(lambda: clock.spend(2e-7))  # a cheap position first, as when far apart
    start = clock.time
    watch.read(lambda: clock.spend(cost))
    assert clock.time - start < 0.004


def test_costs_are_measured_after_a_move_and_then_it_rests():
    reader = Reader("bounds")
    assert {row[3] for row in reader["bounds.verdicts"].rows} == {"…"}
    reader.run(20)
    assert not reader.lesson.busy
    assert all(row[3].endswith(" µs") for row in reader["bounds.verdicts"].rows)
    reader.key("ArrowLeft")
    assert reader.lesson.busy


def test_a_coarse_clock_is_read_only_between_drags_and_a_hopeless_one_is_owned_up_to():
    reader = Reader("bounds", clock_step=1 / 60)
    reader.lesson.pointer_down(Pointer(452, 128))
    assert not reader.lesson.busy
    reader.lesson.pointer_up(Pointer(452, 128))
    assert reader.lesson.busy

    reader = Reader("bounds", clock_step=0.1)
    assert not reader.lesson.busy
    assert "too coarse" in reader["bounds.hint"].text


def test_the_page_can_be_used_before_the_sprites_are_decoded(monkeypatch):
    decode, waiting = FakeHost.decode_image, []
    monkeypatch.setattr(FakeHost, "decode_image", lambda *arguments: waiting.append(arguments))
    reader = Reader("bounds")
    reader.press("bounds.example.hole")
    reader.drag((400, 250), (0, 0))
    assert reader.draw().named("picture") == []
    for arguments in waiting:
        decode(*arguments)
    assert verdicts(reader)[0] == "false\xa0hit"


def test_a_dropped_image_replaces_the_sprite_moved_last_and_stays_on_the_menu():
    reader = Reader("bounds")
    reader.drag((380, 265), (300, 265))
    reader.lesson.open_file("disc {0}.png", encoded(disc()))
    assert reader.lesson.notice.text == "disc {0}.png is now sprite A."
    assert reader.lesson.judgement.pair[0].shape("width").r == 60
    reader.set("bounds.a", "hollow")
    assert "own" in reader["bounds.a"].options
    assert "own" not in reader["bounds.b"].options


def test_a_large_photo_is_scaled_down_and_has_no_transparency():
    reader = Reader("bounds")
    reader["bounds.b.open"].open("photo.jpg", encoded(Image.new("RGB", (1320, 880)), "JPEG"))
    assert "no transparency" in reader.lesson.notice.text
    assert "scaled down from 1320 × 880 to 330 × 220" in reader.lesson.notice.text
    assert reader.lesson.judgement.pair[1].sprite.mask.area == 330 * 220


def test_pixel_art_is_enlarged_pixel_for_pixel():
    reader, image = Reader("bounds"), disc(16)
    image.putpixel((3, 8), (255, 0, 0, 255))
    reader.lesson.open_file("tiny.png", encoded(image))
    assert "enlarged from 16 × 16 to 160 × 160" in reader.lesson.notice.text
    expected = image.resize((160, 160), Image.Resampling.NEAREST).tobytes()
    assert reader.lesson.judgement.pair[1].sprite.picture.rgba == expected


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (1, 200)])
def test_the_thinnest_images_can_be_judged_and_drawn(size):
    reader = Reader("bounds")
    for key in ("bounds.a.open", "bounds.b.open"):
        reader[key].open("line.png", encoded(Image.new("RGB", size)))
    put(reader, 1, 380, 265)
    assert verdicts(reader) == ["right"] * 3 + ["precise"]
    assert reader.figure("bounds.views").words.count("✓ Hit") == 4


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is not an image"),
        (b"a shopping list", "is not an image"),
        (encoded(Image.new("RGBA", (50, 50))), "is wholly transparent"),
        (encoded(Image.new("RGBA", (50, 50), (0, 0, 0, 127))), "no pixel counts as solid"),
    ],
    ids=["empty", "text", "clear", "faint"],
)
def test_a_file_of_no_use_is_explained_and_changes_nothing(data, words):
    reader = Reader("bounds")
    before = reader.lesson.judgement
    reader.lesson.open_file("thing.png", data)
    assert reader.lesson.notice.text.startswith("thing.png ")
    assert words in reader.lesson.notice.text
    assert reader.lesson.notice.tone == "bad"
    assert reader.lesson.judgement is before


def test_it_speaks_chinese():
    reader = Reader("bounds", lang="zh")
    assert verdicts(reader) == ["正确", "漏检", "正确", "精确"]
    reader.lesson.open_file("照片.png", encoded(Image.new("RGB", (900, 600))))
    assert "缩小到 330 × 220" in reader.lesson.notice.text
    assert any("重合像素" in words for words in reader.draw(DARK).words)


@pytest.mark.parametrize("kind", KINDS)
def test_the_sprites_are_the_ones_that_the_tool_draws(kind):
    drawn = runpy.run_path(STATIC.parent / "tools" / "make_sprites.py")["SPRITES"][kind]()
    kept = Image.open(STATIC / "sprites" / f"{kind}.png")
    assert kept.convert("RGBA").tobytes() == drawn.convert("RGBA").tobytes()


def test_faint_pixels_are_not_drawn_and_that_is_said():
    reader, image = Reader("bounds"), Image.new("RGBA", (200, 100), (9, 9, 9, 127))
    image.paste((9, 9, 9, 128), (0, 0, 50, 20))
    reader.lesson.open_file("glow.png", encoded(image))
    assert "do not count" in reader.lesson.notice.text
    alphas = reader.draw().named("picture")[1][0].rgba[3::4]
    assert sum(map(bool, alphas)) == reader.lesson.judgement.pair[1].sprite.mask.area == 1000
