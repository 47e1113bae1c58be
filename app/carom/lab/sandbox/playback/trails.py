"""Where the balls have lately been."""

from array import array
from bisect import bisect_right

from carom.lab.sandbox.playback.timeline import Timeline

_INTERVAL = 1 / 61  # simulated seconds between two points, at least
_LONGEST_GAP = 0.3  # a line across a longer jump would not be where the ball went


class Trail:
    """States of some balls at past times, oldest first, one after another in `states`."""

    def __init__(self) -> None:
        self.states = array("d")
        self._times: list[float] = []
        self._subject: object = None

    def follow(self, timeline: Timeline, balls: slice, most: int) -> "array[float]":
        """Gives the states with the present at the end, so that each trail reaches its ball."""
        present = timeline.scene.balls[balls].state_array()
        time, times, width = timeline.time, self._times, len(present)
        subject = timeline.log, balls  # a new run has a new log
        kept = bisect_right(times, time)
        if subject != self._subject or (kept and time > times[kept - 1] + _LONGEST_GAP):
            self._subject, kept = subject, 0
        del times[kept:], self.states[kept * width :]
        if not times or time >= times[-1] + _INTERVAL:
            times.append(time)
            self.states += present
        if (extra := len(times) - most) > 0:
            del times[:extra], self.states[: extra * width]
        return self.states + present
