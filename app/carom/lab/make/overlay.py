"""Draws what the collisions see over a game: its shapes, and each hit with its normal."""

import ast
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

from carom import Ball, Circle, Collision, Contact, Hit, Item, Movement, Space, World
from carom.play import elapsed, fill, line, outline
from carom.play.arguments import SHAPES, Point

_T = TypeVar("_T")
NOTE = "__note_hits__"
_REPORTERS = {
    *("advance", "advance_to", "advance_to_collision"),
    *("move", "walk", "sweep", "raycast", "contact"),
}
_SECONDS_SHOWN = 0.6
_MOST_HITS, _MOST_THINGS, _DEEPEST = 100, 3000, 3
_NORMAL = 26
_SOLID, _SENSOR, _HIT, _EDGE = "#3f6", "#3df", "#f3c", "#000"


class _Noting(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if getattr(node.func, "attr", getattr(node.func, "id", "")) not in _REPORTERS:
            return node
        return ast.copy_location(ast.Call(ast.Name(NOTE, ast.Load()), [node], []), node)


def noting_hits(tree: ast.Module) -> None:
    """Sends the result of each call that may report hits through NOTE, so nothing is patched."""
    _Noting().visit(tree)


def _things_in(value: object, depth: int) -> Iterator[object]:
    if isinstance(value, World):
        yield from value.obstacles + value.balls
    elif isinstance(value, Space):
        yield from value
    elif isinstance(value, (Ball, Item, *SHAPES)):
        yield value
    elif depth:
        if type(value).__module__ == "__main__":  # an object of the program's own class
            value = getattr(value, "__dict__", value)
        parts = value.values() if isinstance(value, dict) else value
        if isinstance(value, dict | list | tuple | set):
            for part in islice(parts, _MOST_THINGS):  # type: ignore[call-overload]
                yield from _things_in(part, depth - 1)


class Overlay:
    def __init__(self) -> None:
        # The latest of each pair and direction, or resting contact would leave a smear.
        self._hits: dict[object, tuple[float, Point, Point]] = {}

    def note(self, result: _T) -> _T:
        hits: Any = result.hits if isinstance(result, Movement) else result
        for hit in hits[-_MOST_HITS:] if type(hits) in (list, tuple) else (hits,):
            if isinstance(hit, Collision | Hit | Contact):
                pair = [id(getattr(hit, name, None)) for name in ("ball", "other", "item")]
                key = *pair, round(4 * hit.normal[0]), round(4 * hit.normal[1])
                self._hits.pop(key, None)
                self._hits[key] = elapsed(), hit.point, hit.normal
                if len(self._hits) > _MOST_HITS:
                    del self._hits[next(iter(self._hits))]
        return result

    def draw(self, names: dict[str, Any]) -> None:
        own = [value for name, value in names.items() if not name.startswith("__")]
        found = {id(thing): thing for thing in islice(_things_in(own, _DEEPEST), _MOST_THINGS)}
        outline(found.values(), _EDGE, 3, alpha=0.6)
        for thing in found.values():
            sensor = isinstance(thing, Item) and thing.sensor
            outline(thing, _SENSOR if sensor else _SOLID, 1.5, dash=4 * sensor)
        for time, (x, y), (nx, ny) in self._hits.values():
            if 0 <= (age := (elapsed() - time) / _SECONDS_SHOWN) < 1:
                line((x, y), (x + _NORMAL * nx, y + _NORMAL * ny), _HIT, 2.5, alpha=1 - age)
                fill(Circle(x, y, 3.5), _HIT, alpha=1 - age)
