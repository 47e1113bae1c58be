"""Runs the game in its own page: an export, a built site, or `carom play`."""

from pathlib import Path

from js import Carom, document, requestAnimationFrame
from pyodide.ffi import create_proxy

from carom.play.game import FRAME, LONGEST_FRAME, Game, mistake_in
from carom.play.program import Program
from carom.web.device import BrowserDevice


class Player:
    game: Game | None  # None once it has stopped

    def __init__(self) -> None:
        self._canvas, self._sound = map(document.getElementById, ("myCanvas", "sound"))
        self._device = BrowserDevice(self._canvas)
        self._timestamp = 0.0
        self._look: object = None
        self._frame_proxy = create_proxy(self._frame)
        stored = Path("game.json").read_text("utf-8")
        Carom.ready()
        self._canvas.focus()
        self._load(stored)
        Carom.watch(stored, create_proxy(self._load))
        requestAnimationFrame(self._frame_proxy)

    def _load(self, stored: str) -> None:
        self._program = Program.from_json(stored)
        document.getElementById("failure").hidden = True
        try:
            self.game = Game.of(self._program, Carom.shell.lang).start()
            self._show(self.game)
        except BaseException as error:  # exit() too
            self._stop(error)

    def _frame(self, timestamp: float) -> None:
        requestAnimationFrame(self._frame_proxy)
        seconds = (timestamp - self._timestamp) / 1000 if self._timestamp else FRAME
        self._timestamp = timestamp
        if game := self.game:
            try:
                self._device.feed(game)
                self._show(game.step(1, min(seconds, LONGEST_FRAME) or FRAME))
            except BaseException as error:
                self._stop(error)

    def _show(self, game: Game) -> None:
        if self._look != (look := (game.size, game.title or self._program.name)):
            self._look, document.title = look, look[1]
            self._canvas.style.setProperty("--aspect", str(game.size[0] / game.size[1]))
        self._device.show(game)
        if game.stage.beeps and self._sound.checked:
            self._device.sound(game)

    def _stop(self, error: BaseException) -> None:
        self.game = None
        self._device.release()
        Carom.showFailure(mistake_in(self._program, error), "game.mistake")
