"""Room for new balls and obstacles."""

import math
import random
from collections.abc import Generator, Iterator

from carom import Circle, Rect, Segment, bounding_rect, overlaps
from carom.lab.kit.canvas import Point
from carom.lab.sandbox.geometry import find
from carom.lab.sandbox.scene import PER_STEP, BallValues, Scene, Thing
from carom.lab.sandbox.stage import Stage, rounded

# Middle tones, which show on both themes.
COLORS = ("#3b82f6", "#f26b1d", "#22a355", "#e0529c", "#d99a06", "#8b6cf0", "#0d9fa8", "#e5484d")
_CROWD = 100
_MOST_CELLS = 400_000
_MOST_TESTS = 20_000  # in the search for one free place


def usual_radius(scene: Scene, stage: Stage) -> float:
    return rounded(min(20 * stage.unit, scene.width / 8, scene.height / 8))


def free_place(scene: Scene, stage: Stage, reach: float) -> Point:
    """The clear spot nearest the middle, or the middle if none is found."""
    middle = scene.width / 2, scene.height / 2
    places = [
        (stage.snap(x) or x, stage.snap(y) or y)
        for x in (middle[0] + i * max(reach, scene.width / 16) for i in range(-7, 8))
        for y in (middle[1] + j * max(reach, scene.height / 10) for j in range(-4, 5))
    ]
    places = [
        (x, y)
        for x, y in places
        if reach <= x <= scene.width - reach and reach <= y <= scene.height - reach
    ]
    places.sort(key=lambda place: math.dist(place, middle))
    tries = _MOST_TESTS // (1 + scene.count + 10 * len(scene.obstacles))
    return next((p for p in places[:tries] if find(scene, *p, reach) is None), middle)


def new_thing(scene: Scene, stage: Stage, kind: str) -> Thing:
    r = usual_radius(scene, stage)
    if kind == "ball" and scene.count >= _CROWD:
        r = min(r, scene.ball(scene.count - 1).r)  # a large one would land on top of others
    x, y = free_place(scene, stage, {"ball": 1.2, "circle": 1.7}.get(kind, 3.2) * r)
    if kind == "ball":
        return BallValues(x, y, r, color=COLORS[scene.count % len(COLORS)])
    if kind == "circle":
        return Circle(x, y, 1.5 * r)
    if kind == "rect":
        return Rect(x - 3 * r, y - r, 6 * r, 2 * r)
    return Segment(x - 3 * r, y - r, x + 3 * r, y + r)


class _Lattice:
    """Equal cells over the box. A ball kept within a free cell touches nothing."""

    def __init__(self, scene: Scene, pitch: float, least: float) -> None:
        self.columns = max(1, min(int(scene.width / pitch), _MOST_CELLS))
        self.rows = max(1, min(int(scene.height / pitch), _MOST_CELLS // self.columns))
        self.width, self.height = scene.width / self.columns, scene.height / self.rows
        self.is_finest = pitch <= least or self.columns * self.rows * 2 > _MOST_CELLS
        self.taken = bytearray(self.columns * self.rows)

    def _under(self, left: float, top: float, right: float, bottom: float) -> Iterator[range]:
        first = max(0, int(left / self.width))
        end = min(self.columns, int(right / self.width) + 1)
        end_row = min(self.rows, int(bottom / self.height) + 1)
        if first < end:
            for row in range(max(0, int(top / self.height)), end_row):
                yield range(row * self.columns + first, row * self.columns + end)

    def cell(self, number: int, margin: float = 0.0) -> Rect:
        row, column = divmod(number, self.columns)
        x, y = column * self.width - margin, row * self.height - margin
        return Rect(x, y, self.width + 2 * margin, self.height + 2 * margin)

    def mark(self, scene: Scene) -> Iterator[float]:
        taken, shapes = self.taken, list(scene.obstacles)
        for number in range(scene.count):
            x, y, r = scene.state[5 * number : 5 * number + 3]
            if r > 2 * self.width:  # the corners of its square are worth having
                shapes.append(Circle(x, y, r))
                continue
            for cells in self._under(x - r, y - r, x + r, y + r):
                taken[cells.start : cells.stop] = b"\1" * len(cells)
            if number % PER_STEP == 0:
                yield 0.0
        for shape in shapes:
            box = bounding_rect(shape)
            for cells in self._under(box.x, box.y, box.right, box.bottom):
                for number in cells:
                    # A hair wider, to catch a line that runs just between two cells.
                    cell = self.cell(number, self.width * 1e-6)
                    taken[number] = taken[number] or overlaps(cell, shape)
                yield 0.0


def crowd(scene: Scene, count: int, r: float, speed: float) -> Generator[float, None, Scene]:
    """The scene with up to `count` more balls, spread evenly and clear of everything."""
    least = 2.02 * r
    pitch = math.sqrt(scene.width * scene.height / count)
    while True:
        lattice = _Lattice(scene, max(pitch, least), least)
        yield from lattice.mark(scene)
        if lattice.is_finest or lattice.taken.count(0) >= count:
            break
        pitch *= 0.8
    free = [number for number, taken in enumerate(lattice.taken) if not taken]
    rng = random.Random(scene.size)
    cells = sorted(rng.sample(free, min(count, len(free))))
    color = COLORS[len(set(scene.colors)) % len(COLORS)]
    for first in range(0, len(cells), PER_STEP):
        yield first / len(cells)
        balls = []
        for cell in map(lattice.cell, cells[first : first + PER_STEP]):
            x = cell.x + r + rng.uniform(0.05, 0.95) * (cell.width - 2 * r)
            y = cell.y + r + rng.uniform(0.05, 0.95) * (cell.height - 2 * r)
            angle = rng.uniform(0, math.tau)
            vx, vy = speed * math.cos(angle), speed * math.sin(angle)
            balls.append(BallValues(x, y, r, vx, vy, color=color))
        scene = scene.with_balls(balls)
    return scene
