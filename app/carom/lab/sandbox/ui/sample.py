"""The moment that the Measure tab's numbers and plots show."""

import math
from functools import cached_property

from carom.lab.sandbox.model.things import in_play
from carom.lab.sandbox.playback.measures import read
from carom.lab.sandbox.playback.timeline import Frame


class Sample:
    """The frame in view, or one a little behind it while a crowd plays."""

    def __init__(self, frame: Frame) -> None:
        self.frame, self.run = frame, frame.run
        self.scene = in_play(frame.scene)
        self.reading = read(self.scene, frame.moment.time)

    @cached_property
    def mass(self) -> float:
        return math.fsum(self.scene.balls.column("mass"))

    @cached_property
    def is_on_line(self) -> bool:
        """Whether y can go unsaid. A file may ask for one line, and yet have balls off it."""
        scene, balls = self.scene, self.scene.balls
        is_level = not any(balls.column("vy")) and {*balls.column("y")} <= {scene.height / 2}
        return scene.one_line and is_level and not scene.obstacles and not scene.gravity[1]

    @property
    def momentum_scale(self) -> float:
        """The momentum if all the balls moved as one."""
        return math.sqrt(2 * self.reading.kinetic * self.mass)
