"""The classic bouncing ball, in pixels per tick.

The rule is kept as beginners first meet it, flaws included: a fast ball turns round before it
reaches the wall, and one that starts inside a wall shakes there. `carom.World` has neither flaw.
"""

from dataclasses import dataclass

from carom.core import checks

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
        if name not in self.__match_args__:
            raise AttributeError(f"a Ball has x, y, r, vx and vy, but no {name}")
        check = checks.non_negative if name == "r" else checks.finite
        number = check(name, value)
        # Whole numbers stay whole, as far as a canvas takes them.
        is_whole = type(value) is int and abs(value) < 2**53
        object.__setattr__(self, name, value if is_whole else number)


def _check_frame(ball: Ball, width: float, height: float) -> None:
    checks.positive("width", width)
    checks.positive("height", height)


@checks.guarded_by(_check_frame)
def update_ball(ball: Ball, width: float, height: float) -> None:
    """Move, then turn round if a wall comes next."""
    ball.x += ball.vx
    ball.y += ball.vy

    next_x = ball.x + ball.vx
    next_y = ball.y + ball.vy
    if next_x > width - ball.r or next_x < ball.r:
        ball.vx = -ball.vx
    if next_y > height - ball.r or next_y < ball.r:
        ball.vy = -ball.vy
