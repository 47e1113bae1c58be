"""Where the balls have lately been."""

from array import array
from bisect import bisect_right

from carom.lab.sandbox.scene import Scene
from carom.lab.sandbox.timeline import Timeline

_INTERVAL = 1 / 61  # simulated seconds between two points, at least
_LONGEST_GAP = 0.3  # a line across a longer jump would not be where the ball went


class Trail:
    """States of some balls at past times, oldest first, one after another in `states`."""

    def __init__(self) -> None:
        self.states = array("d")
        self._times: list[float] = []
        self._subject: object = None

    def follow(self, timeline: Timeline, balls: range, most: int) -> None:
        time, times, width = timeline.time, self._times, 5 * len(balls)
        subject = timeline.log, balls  # a new run has a new log
        kept = bisect_right(times, time)
        if subject != self._subject or (kept and time > times[kept - 1] + _LONGEST_GAP):
            self._subject, kept = subject, 0
        del times[kept:], self.states[kept * width :]
        if not times or time >= times[-1] + _INTERVAL:
            times.append(time)
            self.states += timeline.scene.state_of(balls)
        if (extra := len(times) - most) > 0:
            del times[:extra], self.states[: extra * width]

    def up_to(self, scene: Scene, balls: range) -> "array[float]":
        """With the present at the end, so that each trail reaches its ball."""
        return self.states + scene.state_of(balls)
