"""What the reader can do to the open scene: add, select, drag, fling, resize and delete."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from operator import add
from typing import Any

from carom.lab.kit.canvas import Point
from carom.lab.kit.texts import number
from carom.lab.sandbox import geometry
from carom.lab.sandbox.desk import Desk
from carom.lab.sandbox.geometry import Grip
from carom.lab.sandbox.scene import (
    LARGEST,
    LONGEST_TITLE,
    MOST_BALLS,
    MOST_OBSTACLES,
    BallValues,
    Pick,
    Scene,
    Thing,
)
from carom.lab.sandbox.stage import rounded
from carom.lab.sandbox.tasks import Steps

_FLING_WINDOW = 0.12  # seconds of the hand's last movement that make a fling
_FASTEST_FLING = 3000  # on the stage, in a second


class Drag:
    """From press to release. Until the release, only `draft` differs from the open scene."""

    def __init__(self, desk: Desk, pick: Pick, at: Point, slack: float, grip: Grip | None) -> None:
        self._desk, self._pick, self._origin, self._slack, self._grip = desk, pick, at, slack, grip
        self.base = desk.scene
        self.draft: Scene | None = None
        self._track = deque([(desk.host.now(), at)], maxlen=64)

    def move(self, at: Point) -> None:
        self._track.append((self._desk.host.now(), at))
        if self.draft is None and math.dist(at, self._origin) <= self._slack / 2:
            return  # a hand that shakes as it selects changes nothing
        dx, dy = at[0] - self._origin[0], at[1] - self._origin[1]
        thing, snap = self.base.thing(self._pick), self._desk.stage.snap
        if self._grip:
            thing = self._grip.pull(self._grip.x + dx, self._grip.y + dy)
        elif isinstance(thing, BallValues):
            x, y = snap(thing.x + dx), snap(thing.y + dy)
            thing = geometry.inside(self.base, thing._replace(x=x, y=y))
        else:
            thing = geometry.moved(self.base, thing, snap(dx), snap(dy))
        self.draft = self.base.changing(self._pick, thing)

    def release(self, *, fling: bool) -> None:
        if self.draft is None:
            return
        thing = self.draft.thing(self._pick)
        if fling and not self._grip and isinstance(thing, BallValues):
            vx, vy = self._velocity()
            thing = thing._replace(vx=vx, vy=vy)
        self._desk.edit(self._desk.scene.changing(self._pick, thing), self._pick)

    def _velocity(self) -> Point:
        now, (last_time, last) = self._desk.host.now(), self._track[-1]
        if now - last_time > _FLING_WINDOW:
            return 0.0, 0.0
        earlier = list(self._track)[:-1]
        then, first = next((s for s in earlier if now - s[0] <= _FLING_WINDOW), earlier[-1])
        shortest = math.dist(first, last) / (_FASTEST_FLING * self._desk.stage.unit)
        seconds = max(now - then, shortest, 1e-3)
        return rounded((last[0] - first[0]) / seconds, 3), rounded(
            (last[1] - first[1]) / seconds, 3
        )


class Editor:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def _has_room(self, is_ball: bool) -> bool:
        scene = self._desk.scene
        if scene.count < MOST_BALLS if is_ball else len(scene.obstacles) < MOST_OBSTACLES:
            return True
        limits = {"balls": number(MOST_BALLS), "obstacles": number(MOST_OBSTACLES)}
        self._desk.say("sandbox.full", "bad", **limits)
        return False

    def add(self, kind: str) -> None:
        from carom.lab.sandbox.placing import new_thing

        desk = self._desk
        if self._has_room(kind == "ball"):
            desk.edit(*desk.scene.adding(new_thing(desk.scene, desk.stage, kind)))

    def duplicate(self) -> None:
        from carom.lab.sandbox.placing import free_place

        desk, thing = self._desk, self._desk.selected
        if thing is not None and self._has_room(isinstance(thing, BallValues)):
            across = 2 * thing.r if isinstance(thing, BallValues) else 20 * desk.stage.unit
            down = 0 if isinstance(thing, BallValues) else across
            if geometry.centre(thing)[0] + 1.5 * across > desk.scene.width:
                across = -across
            copy = geometry.moved(desk.scene, thing, across, down)
            if isinstance(copy, BallValues) and geometry.find(
                desk.scene, copy.x, copy.y, 0.99 * copy.r
            ):
                x, y = free_place(desk.scene, desk.stage, copy.r)
                copy = copy._replace(x=x, y=y)
            desk.edit(*desk.scene.adding(copy))

    def add_crowd(self, count: int, r: float, speed: float) -> Steps:
        from carom.lab.sandbox.placing import crowd

        desk, base = self._desk, self._desk.scene
        if not self._has_room(True):
            return
        scene = yield from crowd(base, min(count, MOST_BALLS - base.count), r, speed)
        if desk.scene is not base:  # something else was done meanwhile, and it stands
            return
        desk.edit(scene, None)
        if (added := scene.count - base.count) < count:
            desk.say("sandbox.crowded", added=number(added), asked=number(count))

    def delete(self) -> None:
        desk = self._desk
        if desk.pick is not None:
            desk.edit(desk.scene.changing(desk.pick, None), None)

    def select_next(self, direction: int) -> None:
        """Through the balls, and then the obstacles."""
        desk, scene = self._desk, self._desk.scene
        if scene.size:
            at = min(0, direction)
            if desk.pick is not None:
                at = desk.pick.number + (0 if desk.pick.is_ball else scene.count) + direction
            at %= scene.size
            desk.pick = Pick(True, at) if at < scene.count else Pick(False, at - scene.count)

    def _repeat(self, gesture: str, change: Callable[[Thing], Thing]) -> None:
        desk = self._desk
        if (thing := desk.selected) is not None:
            desk.edit_selected(change(thing), (gesture, desk.pick))

    def nudge(self, dx: float, dy: float) -> None:
        scene, grain = self._desk.scene, self._desk.stage.grain
        self._repeat("move", lambda thing: geometry.moved(scene, thing, dx * grain, dy * grain))

    def grow(self, by: float) -> None:
        scene, stage = self._desk.scene, self._desk.stage
        self._repeat("size", lambda thing: geometry.grown(scene, stage, thing, by * stage.grain))

    def push(self, dx: float, dy: float) -> None:
        ball, grain = self._desk.selected, self._desk.stage.grain
        if isinstance(ball, BallValues):
            pushed = ball._replace(vx=ball.vx + dx * grain, vy=ball.vy + dy * grain)
            self._repeat("push", lambda _: pushed)

    def set_value(self, name: str, value: float) -> None:
        desk, thing = self._desk, self._desk.selected
        change: dict[str, Any] = {name: value}
        if isinstance(thing, BallValues):
            ball = thing._replace(**change)
            desk.edit_selected(geometry.inside(desk.scene, ball) if name == "r" else ball)
        elif thing is not None:
            desk.edit_selected(replace(thing, **change))

    def set_color(self, color: str) -> None:
        desk = self._desk
        if desk.pick is not None and desk.pick.is_ball:
            colors, at = desk.scene.colors, desk.pick.number
            desk.tune(colors=(*colors[:at], color, *colors[at + 1 :]))

    def set_title(self, title: str) -> None:
        if len(title) > LONGEST_TITLE:
            raise ValueError(self._desk.host.text("sandbox.long_title", most=number(LONGEST_TITLE)))
        self._desk.tune(title=title)

    def set_side(self, name: str, length: float) -> None:
        desk, state = self._desk, self._desk.scene.state
        radii = state[2::5]
        edges = map(add, state[0 if name == "width" else 1 :: 5], radii)
        least = min(max(max(edges, default=0), 2 * max(radii, default=0)), LARGEST)
        if length < min(least, getattr(desk.scene, name)):
            raise ValueError(desk.host.text("sandbox.small_box", least=number(least, 3)))
        change: dict[str, Any] = {name: length}
        desk.edit(replace(desk.scene, **change), desk.pick)
