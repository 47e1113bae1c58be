"""Entries by layer and by place, and the questions that can be asked of them."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, Final

from carom.core.checks import Vector, VectorLike, vector
from carom.core.geometry.obstacle import Obstacle
from carom.core.geometry.overlap import overlaps
from carom.core.geometry.results import Hit
from carom.core.geometry.shapes import Circle, Shape, ShapeLike, magnitude, reject, shape_in
from carom.core.geometry.tolerances import FURTHEST
from carom.core.space.grid import Entry, Grid
from carom.core.space.ray import Ray

Layers = str | Iterable[str] | None  # a name, several, or all

_ORDER: Final = attrgetter("order")


class Layer:
    """Changes wait in `pending` until it is searched, so a layer that never is costs nothing."""

    __slots__ = ("grid", "members", "pending")

    def __init__(self) -> None:
        self.members: dict[Entry, None] = {}
        self.pending: dict[Entry, None] = {}
        self.grid = Grid()

    def flush(self) -> None:
        self.grid.update(list(self.pending))
        self.pending.clear()


class Index:
    """Answers name each entry's `item`, which may be any object."""

    __slots__ = ("added", "entries", "layers")

    def __init__(self) -> None:
        self.entries: dict[Entry, None] = {}
        self.layers: dict[str, Layer] = {}
        self.added = 0

    def add(self, entry: Entry) -> None:
        entry.order = self.added
        self.added += 1
        self.entries[entry] = None
        self._join(entry)

    def remove(self, entry: Entry) -> None:
        del self.entries[entry]
        self._leave(entry)

    def reshape(self, entry: Entry, shape: Shape) -> None:
        entry.reshape(shape)
        self.layers[entry.layer].pending[entry] = None

    def change_layer(self, entry: Entry, layer: str) -> None:
        self._leave(entry)
        entry.layer = layer
        self._join(entry)

    def select(self, layers: Layers, name: str = "layers") -> list[Layer]:
        """A name that nothing has yet is an empty layer."""
        known = self.layers
        if isinstance(layers, str):
            return [known[layers]] if layers in known else []
        if layers is None:
            return list(known.values())
        try:
            names = iter(layers)
        except TypeError:
            raise TypeError(
                f"{name} must be a layer's name or several, not {layers!r:.60}"
            ) from None
        chosen = []
        for each in names:
            if not isinstance(each, str):
                raise TypeError(f"{name} must hold layers' names, not {each!r:.60}")
            if each in known:
                chosen.append(known[each])
        return chosen

    def query(self, shape_or_point: ShapeLike | VectorLike, layers: Layers) -> list[Any]:
        shape = shape_in(shape_or_point) or Circle(*_point("shape_or_point", shape_or_point), 0.0)
        magnitude("shape_or_point", *shape._box(), limit=FURTHEST)
        found = overlapping(self.select(layers), shape)
        return [entry.item for entry in found if entry.item is not shape_or_point]

    def raycast(
        self, start: ShapeLike | VectorLike, end: ShapeLike | VectorLike, layers: Layers
    ) -> Hit | None:
        (x, y), (x2, y2) = _point("start", start), _point("end", end)
        chosen = self.select(layers)
        if x == x2 and y == y2:
            return None
        ray = Ray(x, y, x2 - x, y2 - y, start)
        for layer in chosen:
            if layer.pending:
                layer.flush()
            layer.grid.cast(ray)
        return ray.result()

    def pairs(self, first: Layers, second: Layers) -> list[tuple[Any, Any]]:
        ones, others = self.select(first, "first"), self.select(second, "second")
        swapped = sum([len(x.members) for x in ones]) > sum([len(x.members) for x in others])
        few, many = (others, ones) if swapped else (ones, others)
        pairs: dict[tuple[int, int], tuple[Any, Any]] = {}
        for layer in few:
            for entry in layer.members:
                for found in overlapping(many, entry.shape):
                    a, b = (found, entry) if swapped else (entry, found)
                    pairs[a.order, b.order] = a.item, b.item
        # Two that are each on both sides make one pair, and none pairs with itself.
        return [pairs[i, j] for i, j in sorted(pairs) if i < j or (j, i) not in pairs]

    def _join(self, entry: Entry) -> None:
        if entry.layer not in self.layers:
            self.layers[entry.layer] = Layer()
        layer = self.layers[entry.layer]
        layer.members[entry] = layer.pending[entry] = None

    def _leave(self, entry: Entry) -> None:
        layer = self.layers[entry.layer]
        del layer.members[entry]
        layer.pending.pop(entry, None)
        if entry.grid is not None:
            entry.grid.discard(entry)
        if not layer.members:
            del self.layers[entry.layer]


def near(
    layers: list[Layer], skip: Entry | None, left: float, top: float, right: float, bottom: float
) -> list[Obstacle]:
    """All but `skip` whose boxes meet the area, in the order of adding."""
    found: list[Obstacle] = []
    for layer in layers:
        if layer.pending:
            layer.flush()
        layer.grid.collect(left, top, right, bottom, found)
    if len(found) > 1:
        found = sorted(set(found), key=_ORDER)
    if skip is not None and skip in found:
        found.remove(skip)
    return found


def overlapping(layers: list[Layer], shape: Shape) -> list[Obstacle]:
    left, top, right, bottom = shape._box()
    return [o for o in near(layers, None, left, top, right, bottom) if overlaps(shape, o.shape)]


def _point(name: str, value: Any) -> Vector:
    """A pair of numbers, or the centre of a shape."""
    if type(value) is not tuple:
        if shape := shape_in(value):
            value = shape.center
        elif type(value).__name__ in ("Rect", "FRect"):
            reject(name, value, "a point or a shape")
    x, y = vector(name, value)
    if abs(x) + abs(y) > FURTHEST:
        magnitude(name, x, y, limit=FURTHEST)
    return x, y
