"""Finding, moving and resizing one ball or obstacle."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from carom import Circle, Rect, Segment, overlaps
from carom.lab.kit.canvas import Point
from carom.lab.kit.lesson import clamp
from carom.lab.sandbox.scene import LARGEST, BallValues, Pick, Scene, Thing
from carom.lab.sandbox.stage import Stage, rounded

LONGEST_ARROW = 220  # on the stage
RING_GAP, KNOB_GAP = 7, 16  # CSS pixels from a ball's edge


class Grip(NamedTuple):
    """A knob on the selected thing. `pull` gives the thing with the knob somewhere else."""

    x: float
    y: float
    pull: Callable[[float, float], Thing]
    aims: bool = False


def centre(thing: Thing) -> Point:
    if isinstance(thing, Rect):
        return thing.x + thing.width / 2, thing.y + thing.height / 2
    if isinstance(thing, Segment):
        return (thing.x1 + thing.x2) / 2, (thing.y1 + thing.y2) / 2
    return thing.x, thing.y


def find(scene: Scene, x: float, y: float, slack: float) -> Pick | None:
    """What is under a point, or else within `slack` of it. Balls come before obstacles."""
    state = scene.state
    near = [
        (math.hypot(bx - x, state[5 * n + 1] - y) - r, n)
        for n, (bx, r) in enumerate(zip(state[::5], state[2::5], strict=True))
        if -r - slack <= bx - x <= r + slack
    ]
    under = [(state[5 * n + 2], -n) for gap, n in near if gap <= 0]
    if under:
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


def inside(scene: Scene, ball: BallValues) -> BallValues:
    r = ball.r
    return ball._replace(x=clamp(ball.x, r, scene.width - r), y=clamp(ball.y, r, scene.height - r))


def moved(scene: Scene, thing: Thing, dx: float, dy: float) -> Thing:
    """A ball stays in the box, and so does an obstacle's centre."""
    if isinstance(thing, BallValues):
        return inside(scene, thing._replace(x=thing.x + dx, y=thing.y + dy))
    x, y = centre(thing)
    dx = clamp(dx, min(0, -x), max(0, scene.width - x))
    dy = clamp(dy, min(0, -y), max(0, scene.height - y))
    return thing.moved((dx, dy))


def with_radius(scene: Scene, thing: BallValues | Circle, r: float) -> Thing:
    if isinstance(thing, Circle):
        return Circle(thing.x, thing.y, min(r, max(scene.width, scene.height, thing.r)))
    return inside(scene, thing._replace(r=min(r, scene.width / 2, scene.height / 2)))


def grown(scene: Scene, stage: Stage, thing: Thing, by: float) -> Thing:
    """Larger by `by` on every side, or smaller, but never so small that it vanishes."""

    def longer(length: float, more: float) -> float:
        return clamp(length + more, min(length, stage.grain), LARGEST)

    x, y = centre(thing)
    if isinstance(thing, Rect):
        width, height = longer(thing.width, 2 * by), longer(thing.height, 2 * by)
        return Rect(x - width / 2, y - height / 2, width, height)
    if isinstance(thing, Segment):
        dx, dy = thing.x2 - x, thing.y2 - y
        half = math.hypot(dx, dy)
        dx, dy = (dx / half, dy / half) if half else (1.0, 0.0)
        half = longer(half, by)
        return Segment(x - dx * half, y - dy * half, x + dx * half, y + dy * half)
    return with_radius(scene, thing, longer(thing.r, by))


def grips(scene: Scene, stage: Stage, thing: Thing, px: float, arrow_seconds: float) -> list[Grip]:
    """`px` is a CSS pixel in the scene's lengths. An arrow shows `arrow_seconds` of travel."""

    def placed(x: float, y: float) -> Point:
        return clamp(stage.snap(x), 0, scene.width), clamp(stage.snap(y), 0, scene.height)

    def stretch(anchor: Point, x: float, y: float) -> Rect:
        (ax, ay), (x, y) = anchor, placed(x, y)
        return Rect(min(ax, x), min(ay, y), abs(x - ax), abs(y - ay))

    if isinstance(thing, Rect):
        left, top, right, bottom = thing.x, thing.y, thing.right, thing.bottom
        return [
            Grip(x, y, partial(stretch, (far_x, far_y)))
            for x, far_x in ((left, right), (right, left))
            for y, far_y in ((top, bottom), (bottom, top))
        ]
    if isinstance(thing, Segment):
        x1, y1, x2, y2 = thing.x1, thing.y1, thing.x2, thing.y2
        return [
            Grip(x1, y1, lambda x, y: Segment(*placed(x, y), x2, y2)),
            Grip(x2, y2, lambda x, y: Segment(x1, y1, *placed(x, y))),
        ]

    def resize(x: float, y: float) -> Thing:
        r = stage.snap(math.hypot(x - thing.x, y - thing.y) - RING_GAP * px)
        return with_radius(scene, thing, max(r, stage.grain))

    ring = thing.r + RING_GAP * px
    if isinstance(thing, Circle):
        return [Grip(thing.x + ring, thing.y, resize)]

    def aim(x: float, y: float) -> Thing:
        dx, dy = x - thing.x, y - thing.y
        distance = math.hypot(dx, dy)
        length = distance - thing.r - KNOB_GAP * px
        if length <= 0:
            return thing._replace(vx=0.0, vy=0.0)
        rate = length / arrow_seconds / distance
        return thing._replace(vx=rounded(dx * rate, 3), vy=rounded(dy * rate, 3))

    speed = math.hypot(thing.vx, thing.vy)
    ux, uy = (thing.vx / speed, thing.vy / speed) if speed else (1.0, 0.0)
    tip = thing.r + min(speed * arrow_seconds, LONGEST_ARROW * stage.unit) + KNOB_GAP * px
    return [
        Grip(thing.x + ux * tip, thing.y + uy * tip, aim, aims=True),
        Grip(thing.x - ux * ring, thing.y - uy * ring, resize),
    ]
