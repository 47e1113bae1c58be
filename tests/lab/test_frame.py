"""What all lessons share: time, the view, numbers, and standing up in both languages."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom.lab.catalogue import PAGES
from carom.lab.kit.texts import number
from carom.lab.kit.theme import DARK, LIGHT
from carom.lab.kit.timing import FrameClock, Ticker
from carom.lab.kit.view import View
from carom.lab.kit.widgets import Figure
from tests.lab.harness import STATIC, Reader


def ticks_over(timestamps):
    clock, ticker = FrameClock(), Ticker(0.016)
    return sum(ticker.ticks(clock.elapsed(stamp)) for stamp in timestamps)


@pytest.mark.parametrize("rate", [24, 30, 60, 75, 144, 240])
@pytest.mark.parametrize(("seconds", "ticks"), [(1, 62), (2, 125)])
def test_every_refresh_rate_gives_the_same_ticks(rate, seconds, ticks):
    assert ticks_over(1234.5 + 1000 * n / rate for n in range(seconds * rate + 1)) == ticks


@given(st.lists(st.integers(0, 250_000), min_size=1))
def test_uneven_frames_lose_no_time(gaps):
    stamps = [sum(gaps[:n]) / 1000 for n in range(len(gaps) + 1)]
    assert ticks_over(stamps) == sum(gaps) // 16_000


def test_a_hidden_tab_is_not_caught_up_on():
    assert ticks_over([0, 30_000, 30_016]) == 2


def test_hidpi_buffer():
    assert View(800, 600, 400, 300, ratio=1.5).buffer_size == (600, 450)


def test_pointer_position():
    assert View(800, 600, 400, 300, left=10, top=20).to_world(110, 95) == (200, 150)


def test_numbers():
    shown = [number(v) for v in (100, 141.42, -0.01, -2.5, 12345.0, 3e15)]
    assert shown == ["100", "141.4", "0", "−2.5", "12,345", "3e+15"]
    assert number(100, 0) == "100"


def test_the_canvas_and_the_page_agree_on_the_paper():
    css = (STATIC / "css" / "frame.css").read_text("utf-8")
    assert f"--paper: {LIGHT.paper};" in css
    assert f"--paper: {DARK.paper};" in css


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(("lang", "theme"), [("en", LIGHT), ("zh", DARK)])
def test_every_lesson_runs_and_draws(page, lang, theme):
    reader = Reader(page, lang=lang)
    reader.run(3)
    reader.lesson.verdict()
    assert reader.draw(theme).calls or reader.host.device.shown.drawn
    for key, widget in reader.widgets().items():
        if isinstance(widget, Figure):
            assert reader.figure(key).calls


@pytest.mark.parametrize("page", PAGES)
def test_nothing_plays_at_first_under_reduced_motion(page):
    assert not Reader(page, reduced_motion=True).lesson.playing
