"""A saved moment of a `World`."""

from typing import Any


class Snapshot:
    """A moment of a world, made by `World.snapshot` for `World.restore`."""

    __slots__ = ("_count", "_saved", "_time", "_world")

    def __init__(self, world: Any) -> None:
        self._world, self._saved = world, world._save()
        self._time: float = world.time
        self._count = len(world.balls)

    @property
    def time(self) -> float:
        """The world's time when it was taken."""
        return self._time

    def __repr__(self) -> str:
        return f"<Snapshot of {self._count} balls at {self.time:g} s>"
