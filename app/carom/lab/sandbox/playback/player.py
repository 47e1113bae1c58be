"""Play, pause and the other ways to move through a run, each within a frame's budget."""

import math
from collections.abc import Callable

from carom.lab.sandbox.playback.timeline import Timeline

LONGEST_RUN = 3600  # seconds that can be asked for at once
STEPS_PER_SECOND = 60
SPEEDS = (1 / 64, 1 / 32, 1 / 16, 0.125, 0.25, 0.5, 1, 2, 4)
_MOST_DEBT = 0.05  # seconds of a slow moment that are made up for; the rest is let go
_PACE_WINDOW = 0.5
_KEEPING_UP = 0.9
_PATIENCE = 0.2  # a jump that takes longer shows how far it has got


class Player:
    def __init__(self, timeline: Timeline, clock: Callable[[], float]) -> None:
        self.timeline, self._clock = timeline, clock
        self.playing = False
        self.speed: float = 1
        self.pace: float | None = None  # simulated seconds in a real one, when it falls behind
        self.jump_is_slow = False
        self._due: float | None = None  # the time that real time asks for
        self._lands_first = False  # Play was pressed during a jump
        self._looked_at = 0.0
        self._restart_window()

    @property
    def busy(self) -> bool:
        return self.playing or not self.timeline.arrived

    @property
    def heading_for(self) -> float:
        """The time in view, or the one that a jump will end on."""
        timeline = self.timeline
        return timeline.time if self.playing or timeline.searching else timeline.goal.time

    def play(self, playing: bool) -> None:
        if self.playing or not playing:
            self.timeline.stop()
        self.playing, self.pace = playing, None
        self.take_up()

    def take_up(self) -> None:
        """Go on from whatever the timeline shows now."""
        if self.playing:
            self.timeline.catch_up()
        self._due, self._lands_first = None, self.playing and not self.timeline.arrived
        self.jump_is_slow = False
        self._looked_at = self._clock()

    def interrupt(self) -> None:
        """Real time passes without us for a while, and that is not slowness."""
        self._due = None

    def go_to(self, time: float) -> None:
        if self.playing or not self.busy:
            self.play(False)
        self.timeline.go_to(time)

    def step(self, direction: int) -> None:
        """To the next sixtieth of a second, where a CSV has its rows too."""
        steps = self.heading_for * STEPS_PER_SECOND
        nearest = math.floor(steps + 1e-6) if direction > 0 else math.ceil(steps - 1e-6)
        self.go_to((nearest + direction) / STEPS_PER_SECOND)

    def next_collision(self) -> None:
        if self.playing or not self.busy:
            self.play(False)
        self.timeline.find_collision()

    def advance(self, seconds: float, deadline: float) -> None:
        timeline = self.timeline
        self._lands_first &= not timeline.arrived
        if self.playing and not self._lands_first:
            self._play(timeline, seconds, deadline)
        elif not timeline.arrived:
            timeline.work(deadline)
            # Until then the picture stays, so that scrubbing does not flicker.
            overdue = self._clock() > self._looked_at + _PATIENCE
            if timeline.arrived or (overdue and not timeline.searching):
                timeline.look()
                self._looked_at = self._clock()
            self.jump_is_slow = not timeline.arrived and (overdue or self.jump_is_slow)

    def _play(self, timeline: Timeline, seconds: float, deadline: float) -> None:
        before = timeline.time
        if self._due is None:
            self._due = before
            self._restart_window()
        self._due = min(self._due, before + _MOST_DEBT * self.speed) + seconds * self.speed
        # Whole microseconds, so that frames at any rate come to the very same time.
        timeline.play(round(self._due, 6), deadline)
        self._seconds += seconds
        self._asked += seconds * self.speed
        self._gained += timeline.time - before
        elapsed = max(self._seconds, self._clock() - self._window_began)
        if self._seconds and elapsed >= _PACE_WINDOW:
            behind = self._gained < _KEEPING_UP * self._asked
            self.pace = self._gained / elapsed if behind else None
            self._restart_window()

    def _restart_window(self) -> None:
        self._window_began = self._clock()
        self._seconds = self._asked = self._gained = 0.0
