"""The PyScript starter, set up as the docs say: the page and carom.zip on a plain file server."""

import shutil
import subprocess
import sys

from playwright.sync_api import expect

from tests.e2e.driver import ROOT, START_TIMEOUT_MS, static_host

RED, BLUE, TEAL, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 128, 128, 255), (0, 0, 0, 0)


def test_the_starter_page_plays(new_lab, tmp_path):
    shutil.copy(ROOT / "examples/pyscript/index.html", tmp_path)
    zip_up = [sys.executable, "-m", "zipfile", "-c", tmp_path / "carom.zip", "app/carom"]
    subprocess.run(zip_up, cwd=ROOT, check=True)

    with static_host(tmp_path) as address:
        tab = new_lab(address)
        tab.answer_cdn()
        tab.page.goto(address)
        tab.hold_frames()
        tab.page.wait_for_function(
            "runFrames(1, 0), document.querySelector('#status').textContent.includes('Bricks')",
            polling=100,
            timeout=START_TIMEOUT_MS,
        )
        status, picture = tab.page.locator("#status"), tab.pixels()
        expect(status).to_contain_text("Bricks: 30")
        assert [picture.getpixel(at) for at in [(320, 300), (320, 390), (416, 98)]] == [
            RED,
            BLUE,
            TEAL,
        ]

        # The ball meets the lowest bricks after 184 / 260 s. At 1 s it is on its way back.
        tab.canvas.hover(position={"x": 100, "y": 200})
        tab.run_frames(60)
        picture = tab.pixels()
        expect(status).to_contain_text("Bricks: 29")
        assert picture.getpixel((460, 192)) == RED
        assert picture.getpixel((416, 98)) == CLEAR
        assert (picture.getpixel((100, 390)), picture.getpixel((320, 390))) == (BLUE, CLEAR)
