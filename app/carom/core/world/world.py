"""A walled box of balls and fixed obstacles."""

from array import array
from dataclasses import fields
from math import inf
from struct import pack
from typing import Any, TypeVar

from carom.core import checks
from carom.core.checks import Vector, VectorLike
from carom.core.engine.barrier import Barrier
from carom.core.engine.engine import Engine
from carom.core.geometry.convex import convex_of
from carom.core.geometry.shapes import Shape, checked_shape
from carom.core.world import state
from carom.core.world.ball import Ball, color_text
from carom.core.world.collision import Collision
from carom.core.world.limits import bounded, radius, sizeable
from carom.core.world.snapshot import Snapshot

_S = TypeVar("_S", bound=Shape)


class World:
    """A box from (0, 0) to (width, height), in pixels and seconds, with y pointing down.

    >>> world = World(200, 100)
    >>> ball = world.add_ball(100, 50, 10, vx=90)
    >>> [(hit.time, hit.other) for hit in world.advance(2)]
    [(1.0, 'right')]
    >>> ball.x, ball.vx
    (100.0, -90.0)
    """

    def __init__(
        self,
        width: float,
        height: float,
        gravity: VectorLike = (0, 0),
        restitution: float = 1.0,
        title: str = "",
    ) -> None:
        self._engine = Engine(sizeable("width", width), sizeable("height", height), Collision)
        self.restitution = restitution
        self.gravity = gravity
        self.title = title
        self._balls: tuple[Ball, ...] | None = None
        self._obstacles: dict[Barrier, Shape] = {}

    def __repr__(self) -> str:
        size = f"{self.width:g}×{self.height:g}"
        return f"<World {size} with {len(self.balls)} balls at {self.time:g} s>"

    # Settings

    @property
    def width(self) -> float:
        return self._engine.width

    @property
    def height(self) -> float:
        return self._engine.height

    @property
    def gravity(self) -> Vector:
        """The acceleration of every ball, in pixels per second squared."""
        return self._engine.gravity

    @gravity.setter
    def gravity(self, value: VectorLike) -> None:
        x, y = checks.vector("gravity", value)
        self._engine.set_gravity((bounded("gravity[0]", x), bounded("gravity[1]", y)))

    @property
    def restitution(self) -> float:
        """The share of its approach speed with which a pair parts: 1 is elastic, 0 is dead."""
        return self._engine.restitution

    @restitution.setter
    def restitution(self, value: float) -> None:
        self._engine.set_restitution(checks.fraction("restitution", value))

    @property
    def title(self) -> str:
        return self._title

    @title.setter
    def title(self, value: str) -> None:
        if not isinstance(value, str):
            raise TypeError(f"title must be text, not {type(value).__name__}")
        self._title = value

    # Contents

    @property
    def balls(self) -> tuple[Ball, ...]:
        """The balls, in the order they were added."""
        if self._balls is None:
            self._balls = tuple(self._engine.body_owners())
        return self._balls

    @property
    def obstacles(self) -> tuple[Shape, ...]:
        """The obstacles, in the order they were added."""
        return tuple(self._obstacles.values())

    def add_ball(
        self,
        x: float,
        y: float,
        r: float,
        vx: float = 0.0,
        vy: float = 0.0,
        mass: float = 1.0,
        color: str | None = None,
    ) -> Ball:
        """Add a ball with its centre at (x, y). It may overlap others, but must fit the box."""
        place = bounded("x", x), bounded("y", y), radius(r, self.width, self.height)
        motion = bounded("vx", vx), bounded("vy", vy), sizeable("mass", mass)
        ball = Ball.__new__(Ball)
        ball._color, ball._engine = color_text(color), self._engine
        ball._body = self._engine.add_body(ball, *place, *motion)
        self._balls = None
        return ball

    def add_obstacle(self, shape: _S) -> _S:
        """Add a fixed Circle, Rect or Segment, and return it."""
        for field in fields(checked_shape("shape", shape)):
            if isinstance(value := getattr(shape, field.name), float):
                bounded(f"shape.{field.name}", value)
        self._obstacles[self._engine.add_barrier(shape, convex_of(shape))] = shape
        return shape

    def remove(self, thing: Ball | Shape) -> None:
        """Take out a ball or an obstacle."""
        if isinstance(thing, Ball):
            if not self._engine.holds(thing._body):
                raise ValueError(f"{thing} is not in this world")
            self._engine.remove(thing._body)
            self._balls = None
        elif isinstance(thing, Shape):
            equal = [barrier for barrier, shape in self._obstacles.items() if shape == thing]
            if not equal:
                raise ValueError(f"{thing} is not in this world")
            barrier = min(equal, key=lambda barrier: self._obstacles[barrier] is not thing)
            self._engine.remove(barrier)
            del self._obstacles[barrier]
        else:
            raise TypeError(f"thing must be a Ball or an obstacle, not {type(thing).__name__}")

    # Time

    @property
    def time(self) -> float:
        """Seconds simulated so far."""
        return self._engine.time

    def advance(self, seconds: float, budget: float | None = None) -> list[Collision]:
        """Let time pass, and return the collisions in the order they happened.

        With a `budget`, return early after that many units of work (a few microseconds each);
        `time` then tells how far it got. Stopping early never changes what happens next.
        """
        return self._advance(self._after("seconds", seconds), budget, just_one=False)

    def advance_to(self, time: float, budget: float | None = None) -> list[Collision]:
        """As `advance`, but end exactly on `time`, which must not be in the past."""
        return self._advance(self._at("time", time), budget, just_one=False)

    def advance_to_collision(
        self, within: float = 60.0, budget: float | None = None, *, until: float | None = None
    ) -> Collision | None:
        """Go to just after the next collision and return it.

        Return None if `within` seconds pass, or the budget runs out, before there is one.
        `until` gives the limit as a time instead.
        """
        end = self._after("within", within) if until is None else self._at("until", until)
        hits = self._advance(end, budget, just_one=True)
        return hits[0] if hits else None

    def _after(self, name: str, seconds: Any) -> tuple[float, float]:
        return self._engine.after(bounded(name, checks.non_negative(name, seconds)))

    def _at(self, name: str, time: Any) -> tuple[float, float]:
        if bounded(name, time) < self.time:
            raise ValueError(f"{name} must not be before the world's time, {self.time!r}")
        return float(time), 0.0

    def _advance(self, end: tuple[float, float], budget: Any, just_one: bool) -> list[Collision]:
        budget = inf if budget is None else checks.positive("budget", budget)
        return self._engine.advance(*end, budget, just_one)

    def snapshot(self) -> Snapshot:
        """Save this moment, for `restore`."""
        return Snapshot(self)

    def _save(self) -> Any:
        colors = [ball.color for ball in self.balls]
        return self._engine.save(), self.title, self.balls, colors, dict(self._obstacles)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back (or forward) to a snapshot of this world, and continue from it bit for bit."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"snapshot must be a Snapshot, not {type(snapshot).__name__}")
        if snapshot._world is not self:
            raise ValueError("snapshot was taken of another world")
        saved, self._title, self._balls, colors, obstacles = snapshot._saved
        self._engine.load(saved)
        self._obstacles = dict(obstacles)
        for ball, color in zip(self.balls, colors, strict=True):
            ball._color = color

    # Readings

    def state_array(self) -> "array[float]":
        """A fresh array of doubles: x, y, r, vx and vy for each ball in order."""
        values = self._engine.states()
        return array("d", pack(f"{len(values)}d", *values))  # twice as fast as array("d", values)

    @property
    def kinetic_energy(self) -> float:
        return state.kinetic_energy(self._engine.states(), self._engine.masses())

    @property
    def energy(self) -> float:
        """Kinetic plus potential energy. Potential is 0 at the lowest point of the box."""
        both, size = (self._engine.states(), self._engine.masses()), (self.width, self.height)
        return state.kinetic_energy(*both) + state.potential_energy(*both, self.gravity, size)

    @property
    def momentum(self) -> Vector:
        return state.momentum(self._engine.states(), self._engine.masses())

    @property
    def checks(self) -> int:
        """How many times a pair of balls has been tested so far."""
        return self._engine.checks

    @property
    def collision_count(self) -> int:
        """How many collisions have been reported so far."""
        return self._engine.hit_count
