"""The world of a scene that has more in it than a plain `World` holds."""

from typing import Any

from carom.core.scene.item import SceneItem, checked_obstacles, stopping_time
from carom.core.world.collision import Collision
from carom.core.world.item import WorldItem
from carom.core.world.world import World


class StagedWorld(World):
    """It stops each item on time, and carries the page's settings along for `Scene.of`."""

    def __init__(
        self, question: str, one_line: bool, stops: dict[WorldItem, float], **settings: Any
    ) -> None:
        super().__init__(**settings)
        self.question, self.one_line = question, one_line
        self.stops = stops  # no run changes it, so a snapshot need not hold it

    def scene_obstacles(self) -> list[Any]:
        return [
            value._replace(stop=self.stops.get(thing)).counted_down(self.time)
            if isinstance(value, SceneItem)
            else value
            for thing, value in zip(self.obstacles, checked_obstacles(self.obstacles), strict=True)
        ]

    def _advance(
        self, end: tuple[float, float], budget: Any, just_one: bool, on_hit: Any
    ) -> list[Collision]:
        hits: list[Collision] = []
        for stop in sorted({*self.stops.values()}):
            if self.time < (due := stopping_time(stop)) <= end[0]:
                hits += super()._advance((due, 0.0), budget, just_one, on_hit)
                if self.time != due:
                    return hits
                for item in [item for item, time in self.stops.items() if time == stop]:
                    item.velocity = 0, 0
                if just_one and hits:
                    return hits
        return hits + super()._advance(end, budget, just_one, on_hit)
