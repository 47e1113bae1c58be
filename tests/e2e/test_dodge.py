import pytest
from playwright.sync_api import expect

from tests.e2e.driver import PHONE


def player(lab):
    return tuple(lab.python(f"page.lesson.game.player.{axis}") for axis in "xy")


def hold(lab, key, frames):
    lab.page.keyboard.down(key)
    lab.run_frames(frames // 6, 100)
    lab.page.keyboard.up(key)


def test_a_learner_plays_with_the_keyboard_until_the_game_is_over(lab):
    lab.go("dodge")
    verdict = lab.page.locator("#verdict")
    lab.hold_frames()
    lab.press("dodge.play")
    expect(lab.canvas).to_be_focused()
    hold(lab, "w", 36)
    hold(lab, "ArrowRight", 30)
    lab.settle()
    assert int(lab.readout("dodge.score")) >= 10

    lab.press("pause")
    expect(verdict).to_contain_text("Paused")
    lab.widget("dodge.shapes").click()
    lab.page.keyboard.press("Space")
    lab.run_frames(25, 200)
    expect(verdict).not_to_contain_text("Paused")
    lab.screenshot("dodge")

    lab.go("bounce")
    lab.go("dodge")
    expect(verdict).to_contain_text("Paused")
    lab.press("dodge.play")
    lab.python("while not page.lesson.game.over: page.lesson.scene.tick(0, 0)")
    lab.run_frames(6, 200)
    expect(verdict).to_contain_text("A new best score!")
    kept = lab.page.evaluate("localStorage['carom.dodge.best']")
    assert kept == lab.readout("dodge.score") == lab.readout("dodge.best")
    lab.screenshot("dodge-over")

    lab.page.keyboard.press("Enter")
    lab.settle()
    assert (lab.readout("dodge.score"), lab.readout("dodge.best")) == ("0", kept)


def test_on_a_phone_a_finger_steers_from_the_pad_under_the_arena(new_lab):
    lab = new_lab(**PHONE).open("?lang=zh#dodge")
    lab.hold_frames()
    lab.run_frames(2)
    lab.touch_drag((320, 560), (280, 560))
    lab.run_frames(6, 100)
    assert player(lab) == pytest.approx((240 - 1.3 * 40, 200), abs=2)
    lab.screenshot("dodge-phone-zh")
