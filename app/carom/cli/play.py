"""`carom play`: a game from the user's own editor, in the browser or with none."""

import sys
from collections.abc import Callable
from pathlib import Path

from carom.cli import runtime
from carom.cli.errors import CommandError
from carom.cli.game_site import GameSite, read_program
from carom.cli.serve import bind, run
from carom.packing.game_page import PROGRAM
from carom.play.game import Game, mistake_in
from carom.play.program import Program

_WATCHED = '<meta name="generator" content="carom play">'


def run_frames(path: Path, frames: int) -> int:
    """With no input. A mistake shows as Python's usual traceback."""
    program = read_program(path)
    try:
        game = Game.of(program).start().step(frames)
    except Exception as error:
        print(mistake_in(program, error), end="", file=sys.stderr)
        return 1
    print(f"{path}: ran {frames} frames; the last drew {len(game.drawn)} things", file=sys.stderr)
    return 0


def pages(path: Path, vendor: Path) -> dict[str, Callable[[], bytes]]:
    """What the server answers afresh. The page keeps asking for the program, to see it saved."""
    game_site = GameSite(vendor)

    def program() -> Program:
        try:
            return read_program(path)
        except (CommandError, OSError) as error:  # the page then shows the cause
            return Program(path.stem, f"raise SystemExit({str(error)!r})")

    return {
        "index.html": lambda: game_site.page(program(), _WATCHED),
        PROGRAM: lambda: program().to_json().encode(),
    }


def play(path: Path, port: int | None, *, open_browser: bool) -> None:
    read_program(path)  # a wrong name is reported at once
    vendor = runtime.ensure()
    server = bind(port, vendor, pages(path, vendor))
    run(server, f"{path} is at {server.address} and reloads when you save it", open_browser)
