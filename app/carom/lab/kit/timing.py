"""Turns a display's frames into elapsed time, and elapsed time into whole ticks."""

# A longer wait between frames is a hidden tab or a sleeping computer, not time to catch up on.
LONGEST_FRAME = 0.25
USUAL_FRAME = 1 / 60


class FrameClock:
    """Whole microseconds, so that frames at any rate add up to the same total."""

    def __init__(self) -> None:
        self._last: int | None = None

    def elapsed(self, timestamp_ms: float) -> float:
        """Seconds since the frame before."""
        now = round(timestamp_ms * 1000)
        seconds = 0.0 if self._last is None else max(0, now - self._last) / 1e6
        self._last = now
        return USUAL_FRAME if seconds > LONGEST_FRAME else seconds


class Ticker:
    def __init__(self, seconds_per_tick: float) -> None:
        self._period = round(seconds_per_tick * 1e6)
        self._owed = 0.0

    def ticks(self, seconds: float, speed: float = 1.0) -> int:
        """How many ticks fall due in the next `seconds`."""
        due, self._owed = divmod(self._owed + round(seconds * 1e6) * speed, self._period)
        return int(due)

    @property
    def phase(self) -> float:
        """How far the next tick has come, from 0 to 1."""
        return self._owed / self._period
