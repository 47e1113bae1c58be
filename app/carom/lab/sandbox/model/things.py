"""One ball or obstacle of a scene: finding it, and the scene with it added, changed or gone."""

import math
from typing import Any, NamedTuple, TypeAlias, cast

from carom import Circle, Polygon, Rect, Scene, Segment, overlaps

Thing: TypeAlias = Scene.Ball | Scene.Item | Circle | Rect | Segment | Polygon


def bare(thing: Thing) -> Any:
    """An item's shape, or else the thing itself."""
    return thing.shape if isinstance(thing, Scene.Item) else thing


def reshaped(thing: Thing, new: Any) -> Thing:
    """The way back from `bare`: an item keeps its other values."""
    return thing._replace(shape=bare(new)) if isinstance(thing, Scene.Item) else cast(Thing, new)


def as_item(obstacle: Any) -> Scene.Item:
    return obstacle if isinstance(obstacle, Scene.Item) else Scene.Item(obstacle)


class Pick(NamedTuple):
    """A ball or an obstacle, by its place in the scene's list."""

    is_ball: bool
    number: int

    def of(self, scene: Scene) -> Thing:
        return scene.balls[self.number] if self.is_ball else scene.obstacles[self.number]

    def replaced(self, scene: Scene, *things: Thing) -> Scene:
        """With `things`, which may be none, in the place of the picked one."""
        name = "balls" if self.is_ball else "obstacles"
        old = getattr(scene, name)
        return scene.replace(**{name: old[: self.number] + things + old[self.number + 1 :]})

    def reshaped(self, scene: Scene, new: Thing) -> Scene:
        return self.replaced(scene, reshaped(self.of(scene), new))


def in_play(scene: Scene) -> Scene:
    """Without the balls that pockets have taken, which a scene in view holds with no radius."""
    radii = scene.balls.column("r")
    return scene if all(radii) else scene.replace(balls=scene.balls.where(radii))


def size_of(scene: Scene) -> int:
    """How many things it holds, which is what memory and work follow."""
    return len(scene.balls) + len(scene.obstacles)


def find(scene: Scene, x: float, y: float, slack: float) -> Pick | None:
    """What is under a point, or else within `slack` of it. Balls come before obstacles."""
    xs, ys, radii = map(scene.balls.column, "xyr")
    near = [
        (math.hypot(bx - x, ys[n] - y) - r, n)
        for n, (bx, r) in enumerate(zip(xs, radii, strict=True))
        if r and -r - slack <= bx - x <= r + slack
    ]
    if under := [(radii[n], -n) for gap, n in near if gap <= 0]:
        return Pick(True, -min(under)[1])  # the smallest, or else the one drawn last
    gap, nearest = min(near, default=(math.inf, 0))
    probe = Circle(x, y, slack)
    touched = [n for n, shape in enumerate(scene.obstacles) if overlaps(probe, shape)]
    for reach in (slack / 4, slack):
        if gap <= reach:
            return Pick(True, nearest)
        for number in reversed(touched):
            if overlaps(Circle(x, y, reach), scene.obstacles[number]):
                return Pick(False, number)
    return None
