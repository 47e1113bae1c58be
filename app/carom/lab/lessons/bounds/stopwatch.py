"""Times calls of a microsecond or so, on a clock that may tick only once a millisecond."""

from collections import deque
from collections.abc import Callable
from itertools import pairwise, repeat

Clock = Callable[[], float]

# In seconds. Together they are short enough to fit in a frame of dragging.
_WARM_UP = 0.0003
_COUNTED = 0.0012


def tick_of(now: Clock) -> float:
    """The clock's smallest step."""
    readings = {now()}
    while len(readings) < 4:
        readings.add(now())
    return min(b - a for a, b in pairwise(sorted(readings)))


class Stopwatch:
    def __init__(self, now: Clock) -> None:
        self._now = now
        self._readings: deque[float] = deque(maxlen=5)

    @property
    def seconds(self) -> float | None:
        """For one call. The middle reading leaves out those that something else interrupted."""
        return sorted(self._readings)[(len(self._readings) - 1) // 2] if self._readings else None

    def read(self, call: Callable[[], object]) -> None:
        """Count the calls from one tick of the clock to a later one, so its rounding drops out."""
        calls = 0

        def call_until(time: float) -> float:
            nonlocal calls
            while (now := self._now()) < time:
                # A look at the clock costs more than a quick call, so the looks grow rarer.
                batch = calls // 16 + 1
                for _ in repeat(None, batch):
                    call()
                calls += batch
            return now

        start = call_until(self._now() + _WARM_UP)
        uncounted = calls
        end = call_until(start + _COUNTED)
        if calls > uncounted:
            self._readings.append((end - start) / (calls - uncounted))
