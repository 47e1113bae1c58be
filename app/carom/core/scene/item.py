"""A scene's obstacles: plain shapes, and the values of items."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from carom.core.checks import Vector, flag, vector
from carom.core.geometry.shapes import Shape, checked_shapes
from carom.core.space.item import checked_layer
from carom.core.world.limits import own_restitution


class SceneItem(NamedTuple):
    """An item's values, as `World.add` takes them."""

    shape: Shape
    velocity: Vector = (0.0, 0.0)
    restitution: float | None = None
    layer: str = "default"
    sensor: bool = False

    def after(self, seconds: float) -> "SceneItem":
        """As it is so long into a run."""
        vx, vy = self.velocity
        return self._replace(shape=self.shape.moved((vx * seconds, vy * seconds)))


def checked_obstacles(obstacles: Iterable[Any]) -> tuple[Shape | SceneItem, ...]:
    things: Any = list(obstacles) if isinstance(obstacles, Iterator) else obstacles
    shapes = checked_shapes("obstacles", things)
    checked: list[Shape | SceneItem] = list(shapes)
    for index, thing in enumerate(things):
        if thing is not shapes[index] and hasattr(thing, "sensor"):
            try:
                checked[index] = SceneItem(
                    shapes[index],
                    vector("velocity", getattr(thing, "velocity", (0, 0))),
                    own_restitution(getattr(thing, "restitution", None)),
                    checked_layer(thing.layer),
                    flag("sensor", thing.sensor),
                )
            except (TypeError, ValueError) as error:
                raise type(error)(f"obstacles[{index}]: {error}") from None
    return tuple(checked)
