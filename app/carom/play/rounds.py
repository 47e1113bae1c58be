"""One go at a game, and the next."""

from carom.core.checks import finite
from carom.play.stage import current


def restart() -> None:
    """Run the program again from its first line, once this frame is over."""
    current.stage.wants_restart = True


def elapsed() -> float:
    """Seconds played since the program started. It stands still during a pause."""
    return current.stage.elapsed


def best(score: float = 0) -> float:
    """The highest score that it has been given. It lasts through `restart`."""
    stage = current.stage
    if finite("score", score) >= stage.best:
        stage.best = score
    return stage.best
