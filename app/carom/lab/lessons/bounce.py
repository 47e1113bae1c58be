"""#bounce: the classic red ball, one tick every 16 ms."""

import math
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from carom.core.classic import Ball, update_ball
from carom.lab.kit.canvas import Canvas
from carom.lab.kit.host import Host
from carom.lab.kit.lesson import Handle, Lesson, clamp
from carom.lab.kit.texts import number
from carom.lab.kit.timing import Ticker
from carom.lab.kit.widgets import Button, Message, Number, Readout, Row, Slider, Widget
from carom.lab.kit.workbench import Rule, Words, Workbench

TICK = 0.016
JUDGED_TICKS = 280  # enough for every case to reach both walls
TICKS_TO_GET_OUT = 20
SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4)
LIMITS = {"x": (0, 640), "y": (0, 400), "r": (1, 200), "vx": (-200, 200), "vy": (-200, 200)}


def draw_ball(context: Any, ball: Ball, width: float, height: float) -> None:
    context.clearRect(0, 0, width, height)
    context.beginPath()
    context.arc(ball.x, ball.y, ball.r, 0, 2 * math.pi)
    context.fillStyle = "red"
    context.fill()
    context.strokeStyle = "black"
    context.lineWidth = 4  # half of it falls outside the canvas
    context.strokeRect(0, 0, width, height)


class Bounce(Lesson):
    workbench: Workbench
    # x, y, r, vx, vy: two ordinary flights, then starts inside each wall and in a corner.
    cases = (
        (100, 100, 20, 5, 5),
        (320, 200, 35, -7, 4),
        (6, 200, 20, 5, 3),
        (634, 120, 20, -5, 3),
        (300, 5, 20, 6, 4),
        (200, 396, 30, 6, -4),
        (8, 150, 20, -5, 4),
        (630, 392, 25, 5, 4),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.workbench = Workbench(host, "bounce", update_ball, {"Ball": Ball}, self)
        self.playing = not host.reduced_motion
        self.speed: float = 1
        self.reset()

    def reset(self) -> None:
        self._start(Ball(x=100, y=100, r=20, vx=5, vy=5))

    def _start(self, ball: Ball) -> None:
        self.ball, self._before = ball, replace(ball)
        self.tick = 0
        self._ticker = Ticker(TICK)

    def _after(self, ticks: int, rule: Rule) -> tuple[Ball, Ball]:
        """The ball before the last of `ticks` more ticks, and after it."""
        before = ball = self.ball
        for _ in range(ticks):
            before, ball = ball, replace(ball)
            rule(ball, self.width, self.height)
        return before, replace(ball)  # a copy that the rule has no hold on

    def _run(self, ticks: int) -> None:
        self._before, self.ball = self.workbench.apply(partial(self._after, ticks))
        self.tick += ticks

    def step(self) -> None:
        self.playing = False
        self._run(1)

    def advance(self, seconds: float) -> None:
        if self.held is None and (ticks := self._ticker.ticks(seconds, self.speed)):
            self._run(ticks)

    def draw(self, canvas: Canvas) -> None:
        ball, before = self.ball, self._before
        if self.playing:
            # Ticks and frames never line up, so a frame shows the way between two ticks.
            phase = self._ticker.phase
            x, y = before.x * (1 - phase) + ball.x * phase, before.y * (1 - phase) + ball.y * phase
            ball = replace(ball, x=x, y=y)
        draw_ball(canvas.context, ball, self.width, self.height)

    def _set(self, name: str, value: float) -> None:
        setattr(self.ball, name, value)
        self._before = replace(self.ball)

    def _drag(self, x: float, y: float) -> None:
        r = self.ball.r
        self._set("x", clamp(x, r, self.width - r))
        self._set("y", clamp(y, r, self.height - r))

    def handles(self) -> list[Handle]:
        return [Handle(self.ball.x, self.ball.y, self.ball.r, self._drag)]

    def verdict(self) -> Message | None:
        ball = self.ball
        if -ball.r < ball.x < self.width + ball.r and -ball.r < ball.y < self.height + ball.r:
            return None
        return Message(self.t("bounce.gone"))

    def _set_speed(self, index: float) -> None:
        self.speed = SPEEDS[int(index)]

    def toolbar(self) -> list[Widget]:
        index, shown = SPEEDS.index(self.speed), f"{self.speed:g}×"
        return [
            self.play_button(),
            Button("step", self.step),
            Button("reset", self.reset),
            Slider("speed", index, self._set_speed, 0, len(SPEEDS) - 1, 1, shown),
        ]

    def panel(self) -> list[Widget]:
        fields = [
            Number(name, getattr(self.ball, name), partial(self._set, name), low, high)
            for name, (low, high) in LIMITS.items()
        ]
        return [Row("values", [*fields, Readout("bounce.tick", number(self.tick))])]

    # The exercise: get out of a wall, and otherwise fly and bounce as before

    def probe(self, rule: Rule) -> None:
        self._after(1, rule)

    def judge(self, rule: Rule, case: tuple[int, ...]) -> Words | None:
        start, ball = Ball(*case), Ball(*case)
        xs, ys = [(ball.x, ball.vx)], [(ball.y, ball.vy)]
        for _ in range(JUDGED_TICKS):
            rule(ball, self.width, self.height)
            xs.append((ball.x, ball.vx))
            ys.append((ball.y, ball.vy))
        flaw = _flaw(xs, start.r, self.width) or _flaw(ys, start.r, self.height)
        return partial(self.t, flaw) if flaw else None

    def show_case(self, case: tuple[int, ...]) -> None:
        self._start(Ball(*case))
        self.playing = not self.host.reduced_motion


def _flaw(track: list[tuple[float, float]], r: float, size: float) -> str | None:
    """Judges (position, velocity) along one axis. Turning a step early or late is allowed."""
    step = abs(track[0][1])
    low, high = r, size - r
    if any(not math.isclose(abs(velocity), step) for _, velocity in track):
        return "bounce.flaw.speed"
    for (place, velocity), (following, _) in pairwise(track):
        in_the_open = low + 2 * step < place < high - 2 * step
        if in_the_open and not math.isclose(following, place + velocity):
            return "bounce.flaw.flight"
    settled = [place for place, _ in track[TICKS_TO_GET_OUT:]]
    if max(settled) - min(settled) <= 2 * step:
        return "bounce.flaw.stuck"
    if min(settled) < low - step or max(settled) > high + step:
        return "bounce.flaw.escape"
    if min(settled) > low + step or max(settled) < high - step:
        return "bounce.flaw.early"
    return None
