"""`carom play`: a game from the user's own editor."""

import sys
import traceback
from pathlib import Path

from carom.play.game import Game


def run_frames(path: Path, frames: int) -> int:
    """With no browser and no input. A mistake shows as Python's usual traceback."""
    path.read_bytes()  # a missing file is the command's to report
    try:
        game = Game.open(path).start().step(frames)
    except Exception as error:
        ours = error.__traceback__
        while ours and ours.tb_frame.f_code.co_filename != str(path):
            ours = ours.tb_next
        traceback.print_exception(type(error), error, ours)
        return 1
    print(f"{path}: ran {frames} frames; the last drew {len(game.drawn)} things", file=sys.stderr)
    return 0
