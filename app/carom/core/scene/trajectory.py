"""A run's trajectory as CSV. The page and `carom simulate` share it, to give the same bytes."""

import math
import re
from collections.abc import Iterator

from carom.core.checks import non_negative, positive
from carom.core.scene.writer import exact
from carom.core.world.world import World

DEFAULT_RATE = 60.0
SPREADSHEET_ROWS = 1_048_576  # as many as Excel and LibreOffice Calc open

# The byte-order mark is how Excel learns that the text is UTF-8.
_HEADER = "\ufefftime,ball,x,y,vx,vy,r,mass,color,title\r\n".encode()
# Each step is a few milliseconds of work, even in a browser.
_ROWS_PER_STEP = 250
_BUDGET_PER_STEP = 500


class Trajectory:
    """The CSV of a scene's next `seconds`: a row for each ball, `rate` times a second.

    It runs its own copy of the scene from time 0, as if saved and opened again. Iterate once:
    each step does a little work and yields the file's next bytes, which may be none, so a page
    can stop between any two steps to draw a frame.
    """

    def __init__(self, world: World, seconds: float, rate: float = DEFAULT_RATE) -> None:
        self.seconds = non_negative("seconds", seconds)
        self.rate = positive("rate", rate)
        ticks = non_negative("seconds times rate", self.seconds * self.rate)
        # The last sample is at `seconds` itself; 0.07 * 100 must not count as more than 7.
        self._samples = math.ceil(ticks * (1 - 1e-12)) + 1
        self.world = _copy(world)
        self.row_count = 1 + self._samples * len(world.balls)

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return min(1.0, self.world.time / self.seconds) if self.seconds else 1.0

    def __iter__(self) -> Iterator[bytes]:
        yield _HEADER
        world = self.world
        title = _cell(world.title)  # on the first row alone
        fixed = [f"{exact(b.r)},{exact(b.mass)},{_cell(b.color or '')}" for b in world.balls]
        last = self._samples - 1
        for sample in range(0 if fixed else last, self._samples):
            time = self.seconds if sample == last else sample / self.rate
            for _ in run_until(world, time):
                yield b""
            stamp, state = exact(time), world.state_array()
            for first in range(0, len(fixed), _ROWS_PER_STEP):
                rows = []
                for ball in range(first, min(first + _ROWS_PER_STEP, len(fixed))):
                    x, y, _r, vx, vy = state[5 * ball : 5 * ball + 5]
                    motion = f"{exact(x)},{exact(y)},{exact(vx)},{exact(vy)}"
                    rows.append(f"{stamp},{ball},{motion},{fixed[ball]},{title}\r\n")
                    title = ""
                yield "".join(rows).encode(errors="replace")


def run_until(world: World, time: float) -> Iterator[None]:
    """Advance to `time`, pausing after each small piece of work."""
    while world.time < time:
        # A step no longer than the time so far adds up without round-off, so the run ends on
        # `time` to the last bit, just as a single call to advance does.
        world.advance(min(time - world.time, world.time or time), budget=_BUDGET_PER_STEP)
        yield


def _copy(world: World) -> World:
    copy = World(world.width, world.height, world.gravity, world.restitution, title=world.title)
    for shape in world.obstacles:
        copy.add_obstacle(shape)
    for ball in world.balls:
        copy.add_ball(ball.x, ball.y, ball.r, ball.vx, ball.vy, ball.mass, color=ball.color)
    return copy


def _cell(text: str) -> str:
    """Text that a spreadsheet shows as text. A leading apostrophe is its own sign for that."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)
    # Where the decimal mark is a comma, a spreadsheet starts a new cell after each semicolon.
    text = re.sub(r"""(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])""", "'", text)
    if re.fullmatch(r"(?i)\s*(?:[$(.]*\d[-+\d\s.,:/%e)]*|true|false)\s*", text):
        text = "'" + text  # it would become a number, a date or a truth value
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;]', text) else text
