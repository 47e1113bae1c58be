"""Turns keys, a mouse or a finger into the direction that `Game.tick` wants."""

import math

from carom import Circle
from carom.lab.kit.lesson import ARROWS, Pointer
from carom.lab.lessons.dodge.rules import PLAYER_SPEED, TICK

DIRECTIONS = ARROWS | {"a": (-1, 0), "d": (1, 0), "w": (0, -1), "s": (0, 1)}

_STRIDE = PLAYER_SPEED * TICK
_MOUSE_EASING = 25  # the player slows down this near the mouse, and so does not overshoot
_TOUCH_GAIN = 1.3
_LONGEST_PULL = 70  # so that the player stops soon after the finger does


class Steering:
    """The player follows a mouse, but copies a finger's motion from wherever the finger is."""

    def __init__(self) -> None:
        self.keys: list[str] = []  # all that are down, in the order they went down
        self.pointer: Pointer | None = None
        self._pull = (0.0, 0.0)  # what the finger has moved and the player has not

    def drop_pointer(self) -> None:
        self.pointer, self._pull = None, (0.0, 0.0)

    def drag(self, pointer: Pointer) -> None:
        if self.pointer and pointer.touch:
            x = self._pull[0] + _TOUCH_GAIN * (pointer.x - self.pointer.x)
            y = self._pull[1] + _TOUCH_GAIN * (pointer.y - self.pointer.y)
            excess = max(1.0, math.hypot(x, y) / _LONGEST_PULL)
            self._pull = x / excess, y / excess
        self.pointer = pointer

    def next_direction(self, player: Circle) -> tuple[float, float]:
        """For one tick."""
        if pressed := [DIRECTIONS[name] for name in reversed(self.keys) if name in DIRECTIONS]:
            # Of two opposite keys the later wins, so a quick turn has no dead moment.
            return next((x for x, _ in pressed if x), 0), next((y for _, y in pressed if y), 0)
        if self.pointer and not self.pointer.touch:
            dx, dy = self.pointer.x - player.x, self.pointer.y - player.y
            return dx / _MOUSE_EASING, dy / _MOUSE_EASING
        x, y = self._pull
        length = max(_STRIDE, math.hypot(x, y))
        self._pull = x - x / length * _STRIDE, y - y / length * _STRIDE
        return x / length, y / length
