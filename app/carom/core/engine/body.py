"""The engine's record of a ball."""

from math import inf
from struct import Struct
from typing import Any, Final

RECORD: Final = Struct("=8d3qB")

# How a body moves under gravity. Without gravity every body stays FRESH.
FRESH: Final = 0  # as the user left it
FLYING: Final = 1  # in free fall: the record is the chord of its parabola over the current tick
HELD: Final = 2  # pressed against something
WEDGED: Final = 3  # held by several things, and resting on balls that rest on the ground


# What each contact did in the last tick, by a key made from the ids of the two things.
Impulses = dict[int, float]


class Island:
    """Bodies in contact, which sleep and wake together. Snapshots share it, so it never changes."""

    __slots__ = ("bodies", "impulses")

    def __init__(self) -> None:
        self.bodies: list[Body] = []
        self.impulses: Impulses = {}


class _Path:
    """What a pair test reads. A class of its own keeps these together in memory."""

    __slots__ = ("r", "t", "vx", "vy", "x", "y")


class Body(_Path):
    """A ball that was at (x, y) at time t, and has moved in a straight line since."""

    __slots__ = (
        *("mass", "id", "owner"),
        *("close_hits", "tight_hits", "motion", "calm_ticks", "load", "island"),
        *("version", "cell", "span", "event", "hit_time", "partner", "partner_version"),
        *("rank", "ux", "uy", "grips", "footing", "next_load"),
    )

    # Scratch values, while the next tick under gravity is worked out.
    rank: int  # in order of height; -1 while asleep
    ux: float
    uy: float
    grips: int  # how many contacts push on it
    next_load: float
    footing: int  # what it stands on

    def __init__(
        self, owner: Any, id: int,
        x: float, y: float, r: float, vx: float, vy: float, mass: float, t: float,
    ) -> None:  # fmt: skip
        self.owner = owner
        self.x = x
        self.y = y
        self.vx = vx
        self.vy = vy
        self.t = t
        self.r = r
        self.mass = mass
        self.id = id  # rises in the order of adding, and settles ties
        self.close_hits = 0
        self.tight_hits = 0
        self.motion = FRESH
        self.load = 0.0  # the sum of the impulses on it in this tick
        self.calm_ticks = 0
        self.island: Island | None = None

        # The rest only serves the search, and is no part of a snapshot.
        self.version = 0  # rises when the path changes, which voids others' predictions
        self.cell = 0  # 0 while it is not in the grid
        self.span = 0  # for a body too wide for one cell, how many cells it reaches over
        self.event: Event | None = None
        self.hit_time = inf
        self.partner: Any = None  # the Body or Barrier that it will hit then
        self.partner_version = 0

    def record(self) -> bytes:
        return RECORD.pack(
            self.x, self.y, self.vx, self.vy, self.t, self.r, self.mass, self.load,
            self.calm_ticks, self.close_hits, self.tight_hits, self.motion,
        )  # fmt: skip

    def restore(self, record: tuple[Any, ...]) -> None:
        self.island = None
        (
            self.x, self.y, self.vx, self.vy, self.t, self.r, self.mass, self.load,
            self.calm_ticks, self.close_hits, self.tight_hits, self.motion,
        ) = record  # fmt: skip

    def __lt__(self, other: "Body") -> bool:
        return self.id < other.id


# (time, lower id, higher id, body) for a hit; (time, CROSSING, step in the grid, body) otherwise.
# Its length is left open so that, compiled, it stays one object that `is` can recognise.
Event = tuple[Any, ...]
CROSSING: Final = -1
