"""A world's obstacles in order, kept so that a plain shape can be found again at once."""

from typing import Any

from carom.core.engine.barrier import Barrier
from carom.core.geometry.shapes import Box, Shape
from carom.core.world.item import WorldItem


class Obstacles:
    def __init__(self, things: dict[Barrier, Shape | WorldItem]) -> None:
        self._things = things
        self._listed: tuple[Shape | WorldItem, ...] | None = None
        self._by_box: dict[Box, list[Barrier]] | None = None  # made when first needed

    def listed(self) -> tuple[Shape | WorldItem, ...]:
        if self._listed is None:
            self._listed = tuple(self._things.values())
        return self._listed

    def add(self, barrier: Barrier, thing: Shape | WorldItem) -> None:
        self._things[barrier], self._listed = thing, None
        self._file(barrier, thing)

    def _file(self, barrier: Barrier, thing: Shape | WorldItem) -> None:
        if self._by_box is not None and not isinstance(thing, WorldItem):
            self._by_box.setdefault(thing._box(), []).append(barrier)

    def remove(self, barrier: Barrier) -> None:
        thing, self._listed = self._things.pop(barrier), None
        if self._by_box is not None and not isinstance(thing, WorldItem):
            self._by_box[thing._box()].remove(barrier)
            if not self._by_box[thing._box()]:
                del self._by_box[thing._box()]

    def find(self, shape: Shape) -> Barrier | None:
        """That very shape's, or else the first equal one's."""
        if self._by_box is None:
            self._by_box = {}
            for barrier, thing in self._things.items():
                self._file(barrier, thing)
        equal = [each for each in self._by_box.get(shape._box(), []) if self._things[each] == shape]
        return min(equal, key=lambda each: self._things[each] is not shape, default=None)

    def save(self) -> Any:
        items = [thing for thing in self.listed() if isinstance(thing, WorldItem)]
        return tuple(self._things), self.listed(), [(i, i._placed, i.data) for i in items]

    @staticmethod
    def load(saved: Any) -> "Obstacles":
        barriers, things, items = saved
        for item, placed, data in items:
            item._placed, item.data = placed, data
        return Obstacles(dict(zip(barriers, things, strict=True)))
