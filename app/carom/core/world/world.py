"""A walled box of balls and fixed obstacles."""

from array import array
from dataclasses import fields
from math import fsum, inf
from typing import Any, TypeVar

from carom.core import checks
from carom.core.checks import Vector, VectorLike
from carom.core.engine.barrier import Barrier
from carom.core.engine.body import Body, Collision
from carom.core.engine.events.loop import UNIT, Events
from carom.core.engine.solver import Solver, doubles
from carom.core.engine.tolerances import LARGEST
from carom.core.geometry.convex import convex_of
from carom.core.geometry.shapes import Circle, Rect, Segment, Shape
from carom.core.world import state
from carom.core.world.ball import Ball, bounded, color_text, radius, sizeable
from carom.core.world.snapshot import Snapshot

__all__ = ["Ball", "Collision", "Snapshot", "World"]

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
        self._events = Events(
            sizeable("width", width),
            sizeable("height", height),
            checks.fraction("restitution", restitution),
        )
        self._gravity = _acceleration(gravity)
        self.title = title
        self._time_remainder = 0.0
        self._collision_count = 0
        self._last_id = len(self._events.walls)
        self._balls: tuple[Ball, ...] | None = None
        self._obstacles: tuple[Shape, ...] | None = None
        self._solver = Solver(self._events)
        self._choose_solver()

    def _choose_solver(self) -> None:
        self._solver.close()
        if max(map(abs, self._gravity)) < 1 / LARGEST:
            self._solver = Solver(self._events)
        else:
            from carom.core.engine.ticks.gravity import GravitySolver  # compiled only when needed

            self._solver = GravitySolver(self._events, *self._gravity)

    def __repr__(self) -> str:
        return (
            f"<World {self.width:g}×{self.height:g} with {len(self._events.bodies)} balls"
            f" at {self.time:g} s>"
        )

    # Settings

    @property
    def width(self) -> float:
        return self._events.width

    @property
    def height(self) -> float:
        return self._events.height

    @property
    def gravity(self) -> Vector:
        """The acceleration of every ball, in pixels per second squared."""
        return self._gravity

    @gravity.setter
    def gravity(self, value: VectorLike) -> None:
        gravity = _acceleration(value)
        if gravity != self._gravity:
            for body in self._events.bodies:
                self._solver.pin(body)
            self._gravity = gravity
            self._choose_solver()

    @property
    def restitution(self) -> float:
        """The share of its approach speed with which a pair parts: 1 is elastic, 0 is dead."""
        return self._events.impacts.restitution

    @restitution.setter
    def restitution(self, value: float) -> None:
        restitution = checks.fraction("restitution", value)
        if restitution != self._events.impacts.restitution:
            self._solver.set_restitution(restitution)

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
            self._balls = tuple([body.ball for body in self._events.bodies])
        return self._balls

    @property
    def obstacles(self) -> tuple[Shape, ...]:
        """The obstacles, in the order they were added."""
        if self._obstacles is None:
            subjects = [barrier.subject for barrier in self._events.obstacles]
            self._obstacles = tuple([shape for shape in subjects if not isinstance(shape, str)])
        return self._obstacles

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
        events = self._events
        ball = Ball.__new__(Ball)
        ball._body = body = Body(
            bounded("x", x),
            bounded("y", y),
            radius(r, events.width, events.height),
            bounded("vx", vx),
            bounded("vy", vy),
            sizeable("mass", mass),
            events.now,
            self._last_id + 1,
        )
        ball._color = color_text(color)
        ball._world = self
        ball._present = True
        body.ball = ball
        self._last_id += 1
        self._balls = None
        self._solver.add(body)
        return ball

    def add_obstacle(self, shape: _S) -> _S:
        """Add a fixed Circle, Rect or Segment, and return it."""
        if not isinstance(shape, (Circle, Rect, Segment)):
            raise TypeError(f"shape must be a Circle, Rect or Segment, not {type(shape).__name__}")
        for field in fields(shape):
            if isinstance(value := getattr(shape, field.name), float):
                bounded(f"shape.{field.name}", value)
        self._last_id += 1
        self._obstacles = None
        self._solver.add_obstacle(Barrier(shape, convex_of(shape), self.time, self._last_id))
        return shape

    def remove(self, thing: Ball | Shape) -> None:
        """Take out a ball or an obstacle."""
        if isinstance(thing, Ball):
            if thing._world is not self or not thing._present:
                raise ValueError(f"{thing} is not in this world")
            self._solver.remove(thing._body)
            thing._present = False
            self._balls = None
        elif isinstance(thing, (Circle, Rect, Segment)):
            equal = [barrier for barrier in self._events.obstacles if barrier.subject == thing]
            if not equal:
                raise ValueError(f"{thing} is not in this world")
            same = [barrier for barrier in equal if barrier.subject is thing]
            self._solver.remove_obstacle((same or equal)[0])
            self._obstacles = None
        else:
            raise TypeError(f"thing must be a Ball or an obstacle, not {type(thing).__name__}")

    # Time

    @property
    def time(self) -> float:
        """Seconds simulated so far."""
        return self._events.now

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

    def _after(self, name: str, seconds: Any) -> tuple[float, ...]:
        return self.time, self._time_remainder, bounded(name, checks.non_negative(name, seconds))

    def _at(self, name: str, time: Any) -> tuple[float, ...]:
        if bounded(name, time) < self.time:
            raise ValueError(f"{name} must not be before the world's time, {self.time!r}")
        return (float(time),)

    def _advance(self, terms: tuple[float, ...], budget: Any, just_one: bool) -> list[Collision]:
        events = self._events
        limit = inf if budget is None else events.work + UNIT * checks.positive("budget", budget)
        # Carrying what each sum rounds away makes sixty steps of 1/60 end exactly at 1.
        until = max(fsum(terms), events.now)
        start = events.now
        hits: list[Collision] = []
        events.impacts.hits = hits
        try:
            self._solver.advance(until, limit, just_one)
        except BaseException:  # Ctrl-C, say: the search is half updated, so start it afresh
            self._solver.close()
            events.forget()
            events.now = max([events.now, *[body.t for body in events.bodies]])
            raise
        finally:
            events.impacts.hits = []
            self._collision_count += len(hits)
        if events.now == until:
            self._time_remainder = fsum((*terms, -until))
        elif events.now != start:
            self._time_remainder = 0.0
        return hits

    def snapshot(self) -> Snapshot:
        """Save this moment, for `restore`."""
        return Snapshot(self)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back (or forward) to a snapshot of this world, and continue from it bit for bit."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"snapshot must be a Snapshot, not {type(snapshot).__name__}")
        if snapshot._world is not self:
            raise ValueError("snapshot was taken of another world")
        snapshot._restore()

    # Readings

    def state_array(self) -> "array[float]":
        """A fresh array of doubles: x, y, r, vx and vy for each ball in order."""
        return doubles(self._solver.states())

    def _state_and_masses(self) -> tuple[list[float], list[float]]:
        return self._solver.states(), [body.mass for body in self._events.bodies]

    @property
    def kinetic_energy(self) -> float:
        return state.kinetic_energy(*self._state_and_masses())

    @property
    def energy(self) -> float:
        """Kinetic plus potential energy. Potential is 0 at the lowest point of the box."""
        both, size = self._state_and_masses(), (self.width, self.height)
        return state.kinetic_energy(*both) + state.potential_energy(*both, self._gravity, size)

    @property
    def momentum(self) -> Vector:
        return state.momentum(*self._state_and_masses())

    @property
    def checks(self) -> int:
        """How many times a pair of balls has been tested so far."""
        return self._events.checks

    @property
    def collision_count(self) -> int:
        """How many collisions have been reported so far."""
        return self._collision_count


def _acceleration(value: Any) -> Vector:
    x, y = checks.vector("gravity", value)
    return bounded("gravity[0]", x), bounded("gravity[1]", y)
