"""A saved moment of a `World`."""

from struct import Struct
from typing import TYPE_CHECKING, Any

from carom.core.engine.barrier import Barrier
from carom.core.world.ball import Ball

if TYPE_CHECKING:
    from carom.core.world.world import World

_RECORD = Struct("=8d3qB")


class Snapshot:
    """A moment of a world, made by `World.snapshot` for `World.restore`."""

    __slots__ = (
        "_balls",
        "_colors",
        "_counts",
        "_obstacles",
        "_records",
        "_settings",
        "_solver",
        "_time",
        "_world",
    )

    def __init__(self, world: "World") -> None:
        events = world._events
        self._world = world
        self._time = events.now, world._time_remainder
        self._settings = world.gravity, world.restitution, world.title
        self._counts = events.checks, world._collision_count, world._last_id
        self._balls: tuple[Ball, ...] = world.balls
        self._obstacles: tuple[Barrier, ...] = tuple(events.obstacles)
        self._colors = [ball._color for ball in self._balls]
        self._solver: Any = world._solver.save()
        pack = _RECORD.pack
        self._records = b"".join([
            pack(
                b.x, b.y, b.vx, b.vy, b.t, b.r, b.mass, b.load,
                b.calm_ticks, b.close_hits, b.tight_hits, b.motion,
            )
            for b in events.bodies
        ])  # fmt: skip

    @property
    def time(self) -> float:
        """The world's time when it was taken."""
        return self._time[0]

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self._balls)} balls at {self.time:g} s>"

    def _restore(self) -> None:
        world = self._world
        events = world._events
        if world.balls is not self._balls:
            kept = set(self._balls)
            for ball in world.balls:
                if ball not in kept:
                    world._solver.pin(ball._body)
                    ball._present = False
            events.bodies.clear()
            events.bodies.update(dict.fromkeys([ball._body for ball in self._balls]))
        records = _RECORD.iter_unpack(self._records)
        for ball, color, record in zip(self._balls, self._colors, records, strict=True):
            ball._present = True
            ball._color = color
            b = ball._body
            b.island = None
            (
                b.x, b.y, b.vx, b.vy, b.t, b.r, b.mass, b.load,
                b.calm_ticks, b.close_hits, b.tight_hits, b.motion,
            ) = record  # fmt: skip
        events.obstacles = list(self._obstacles)
        events.now, world._time_remainder = self._time
        events.checks, world._collision_count, world._last_id = self._counts
        world._gravity, events.impacts.restitution, world._title = self._settings
        world._balls, world._obstacles = self._balls, None
        world._choose_solver()
        world._solver.load(self._solver)
