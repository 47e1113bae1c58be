"""#bounce: the classic red ball, one tick every 16 ms."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from carom.core.classic import Ball, update_ball
from carom.lab.canvas import Canvas
from carom.lab.host import Host
from carom.lab.lesson import Handle, Lesson, clamp
from carom.lab.texts import number
from carom.lab.timing import Ticker
from carom.lab.widgets import Button, Number, Readout, Row, Slider, Widget

TICK = 0.016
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
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.playing = not host.reduced_motion
        self.speed: float = 1
        self.reset()

    def reset(self) -> None:
        self.ball = Ball(x=100, y=100, r=20, vx=5, vy=5)
        self.tick = 0
        self._ticker = Ticker(TICK)
        self._before = replace(self.ball)

    def _tick(self) -> None:
        self._before = replace(self.ball)
        update_ball(self.ball, self.width, self.height)
        self.tick += 1

    def step(self) -> None:
        self.playing = False
        self._tick()

    def advance(self, seconds: float) -> None:
        if self.held is None:
            for _ in range(self._ticker.ticks(seconds, self.speed)):
                self._tick()

    def draw(self, canvas: Canvas) -> None:
        ball, before = self.ball, self._before
        if self.playing:
            # Ticks and frames never line up, so a frame shows the way between two ticks.
            phase = self._ticker.phase
            x, y = before.x + (ball.x - before.x) * phase, before.y + (ball.y - before.y) * phase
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
