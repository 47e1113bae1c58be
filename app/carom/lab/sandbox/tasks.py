"""Long jobs, done a slice in each frame."""

from collections.abc import Callable, Iterator

# Yields the share done, or None to wait for the next frame.
Steps = Iterator[float | None]

_AT_ONCE = 0.03  # seconds: a short job is over before the click that asked for it is


class Tasks:
    """At most one job of each kind. The newest goes first."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.running: dict[str, Steps] = {}
        self.progress = 0.0

    @property
    def current(self) -> str | None:
        return next(reversed(self.running), None)

    def start(self, kind: str, steps: Steps) -> None:
        self.running.pop(kind, None)
        self.running[kind], self.progress = steps, 0.0
        self.work(self._clock() + _AT_ONCE)

    def cancel(self) -> None:
        if self.running:
            self.running.popitem()

    def work(self, deadline: float) -> None:
        if (kind := self.current) is None:
            return
        steps = self.running.pop(kind)  # so that one which raises is over
        for done in steps:
            self.progress = self.progress if done is None else done
            if done is None or self._clock() >= deadline:
                self.running[kind] = steps
                return
