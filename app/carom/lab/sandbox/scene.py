"""A scene as a value that never changes, so that an edit or an undo copies only a few arrays."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from carom import Circle, Rect, Segment, World

# The limits of a scene file: whatever is built here can be saved.
MOST_BALLS = 100_000
MOST_OBSTACLES = 10_000
LONGEST_TITLE = 1_000
LARGEST = 1e50

PER_STEP = 200  # balls or obstacles: a few milliseconds of work in a browser


class BallValues(NamedTuple):
    x: float
    y: float
    r: float
    vx: float = 0.0
    vy: float = 0.0
    mass: float = 1.0
    color: str | None = None


Shape = Circle | Rect | Segment
Thing = BallValues | Shape


class Pick(NamedTuple):
    """A ball or an obstacle, by its place in the scene's list."""

    is_ball: bool
    number: int


def _no_numbers() -> "array[float]":
    return array("d")


@dataclass(frozen=True)
class Scene:
    width: float = 800.0
    height: float = 500.0
    gravity: tuple[float, float] = (0.0, 0.0)
    restitution: float = 1.0
    title: str = ""
    state: "array[float]" = field(default_factory=_no_numbers)  # as World.state_array
    masses: "array[float]" = field(default_factory=_no_numbers)
    colors: tuple[str | None, ...] = ()
    obstacles: tuple[Shape, ...] = ()

    @classmethod
    def of(cls, world: World) -> "Scene":
        return cls(
            world.width,
            world.height,
            world.gravity,
            world.restitution,
            world.title,
            world.state_array(),
            array("d", [ball.mass for ball in world.balls]),
            tuple([ball.color for ball in world.balls]),
            world.obstacles,
        )

    @property
    def count(self) -> int:
        return len(self.masses)

    @property
    def size(self) -> int:
        """How many things it holds, which is what memory and work follow."""
        return len(self.masses) + len(self.obstacles)

    def ball(self, number: int) -> BallValues:
        x, y, r, vx, vy = self.state[5 * number : 5 * number + 5]
        return BallValues(x, y, r, vx, vy, self.masses[number], self.colors[number])

    def state_of(self, balls: range) -> "array[float]":
        first, end = 5 * balls.start, 5 * balls.stop
        state = self.state[: 5 * len(balls)]
        for column in range(5):
            state[column::5] = self.state[first + column : end : 5 * balls.step]
        return state

    def thing(self, pick: Pick) -> Thing:
        return self.ball(pick.number) if pick.is_ball else self.obstacles[pick.number]

    def empty_world(self) -> World:
        return World(self.width, self.height, self.gravity, self.restitution, title=self.title)

    def fill(self, world: World) -> Iterator[float]:
        """Put everything into `world`, a little at a time. Yields the share done."""
        for done, shape in enumerate(self.obstacles, 1):
            world.add_obstacle(shape)
            if done % PER_STEP == 0:
                yield done / self.size
        for number in range(self.count):
            world.add_ball(*self.ball(number))
            if number % PER_STEP == PER_STEP - 1:
                yield (len(self.obstacles) + number) / self.size

    def with_balls(self, balls: Sequence[BallValues]) -> "Scene":
        return self._spliced(self.count, self.count, balls)

    def adding(self, thing: Thing) -> "tuple[Scene, Pick]":
        if isinstance(thing, BallValues):
            return self.with_balls([thing]), Pick(True, self.count)
        return replace(self, obstacles=(*self.obstacles, thing)), Pick(False, len(self.obstacles))

    def changing(self, pick: Pick, thing: Thing | None) -> "Scene":
        """With `thing` in the place of the picked one; None leaves it out."""
        at = pick.number
        if isinstance(thing, BallValues):
            return self._spliced(at, at + 1, [thing])
        if pick.is_ball:
            return self._spliced(at, at + 1, [])
        instead = () if thing is None else (thing,)
        return replace(self, obstacles=self.obstacles[:at] + instead + self.obstacles[at + 1 :])

    def _spliced(self, first: int, end: int, balls: Sequence[BallValues]) -> "Scene":
        state, masses, colors = self.state[:], self.masses[:], self.colors
        state[5 * first : 5 * end] = array("d", [value for ball in balls for value in ball[:5]])
        masses[first:end] = array("d", [ball.mass for ball in balls])
        new_colors = tuple([ball.color for ball in balls])
        if new_colors != colors[first:end]:  # else the same tuple, whose palette is known
            colors = colors[:first] + new_colors + colors[end:]
        return replace(self, state=state, masses=masses, colors=colors)
