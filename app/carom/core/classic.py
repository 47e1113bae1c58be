"""The classic bouncing ball, in pixels per tick.

The rule is kept as beginners first meet it, flaws included: a fast ball turns round before it
reaches the wall, and one that starts inside a wall shakes there. `carom.World` has neither flaw.
"""

from dataclasses import dataclass

from carom.core import _checks

__all__ = ["Ball", "update_ball"]


@dataclass(slots=True)
class Ball:
    """A ball with its centre at (x, y), moving by (vx, vy) in each tick."""

    x: float = 100
    y: float = 100
    r: float = 20
    vx: float = 5
    vy: float = 5

    def __setattr__(self, name: str, value: float) -> None:
        check = _checks.non_negative if name == "r" else _checks.finite
        number = check(name, value)
        object.__setattr__(self, name, value if type(value) is int else number)


def _check_frame(ball: Ball, width: float, height: float) -> None:
    _checks.positive("width", width)
    _checks.positive("height", height)


@_checks.guarded_by(_check_frame)
def update_ball(ball: Ball, width: float, height: float) -> None:
    """One tick: move, then turn round if the next move would cross a wall."""
    ball.x += ball.vx
    ball.y += ball.vy

    if ball.x + ball.vx > width - ball.r or ball.x + ball.vx < ball.r:
        ball.vx = -ball.vx
    if ball.y + ball.vy > height - ball.r or ball.y + ball.vy < ball.r:
        ball.vy = -ball.vy
