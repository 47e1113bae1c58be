"""One run of a program. Whatever goes wrong in it ends the run, as a Fault with its line."""

from collections.abc import Callable

from carom.lab.kit.faults import Fault, FaultError
from carom.lab.kit.host import Host
from carom.lab.kit.learner_code import Output, Runner, compiled
from carom.lab.make.overlay import NOTE, Overlay, noting_hits
from carom.play.game import FRAME, Game
from carom.play.program import Program

# A frame may restart the game, and a start may import the library and build a level.
TIME_LIMIT = 3.0


class Run:
    def __init__(self, program: Program, host: Host) -> None:
        self.program = program
        self.output = Output()
        self.fault: Fault | None = None
        self.frames = 0
        self.game = Game("")
        self._runner, self._overlay = Runner(host, TIME_LIMIT), Overlay()
        self._guarded(lambda: self._start(host.language))

    def _start(self, language: str) -> None:
        given = {**self._runner.names, NOTE: self._overlay.note}
        self.game = Game(compiled(self.program.code, noting_hits), self.program.images.get, given)
        self.game.stage.language = language
        self.game.start()

    def _guarded(self, act: Callable[[], object]) -> None:
        if self.fault:
            return
        try:
            with self._runner.guard(self.output):
                act()
        except FaultError as error:
            self.fault = error.fault._replace(line=error.fault.line or self._line_of(error.fault))

    def _line_of(self, fault: Fault) -> int | None:
        """Python blames the caller for `def update():`, but here the definition is at fault."""
        name = fault.detail.partition("()")[0]
        code = getattr(self.game.names.get(name), "__code__", None)
        return code.co_firstlineno if code and name in ("update", "draw") else None

    def step(self, dt: float = FRAME) -> None:
        self.frames += 1
        self._guarded(lambda: self.game.step(1, dt))

    def view(self, *, overlay: bool, language: str) -> None:
        """Draw the same moment again, if it is now to look different."""
        game = self.game
        if (overlay, language) != (game.after_draw is not None, game.stage.language):
            game.stage.language = language
            game.after_draw = self._overlay.draw if overlay else None
            self._guarded(game.draw)
