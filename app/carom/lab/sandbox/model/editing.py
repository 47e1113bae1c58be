"""What the reader can do to the open scene: add, select, move, resize and delete."""

import math
import operator

from carom import Rect, Scene, overlaps
from carom.lab.kit.texts import number, reworded
from carom.lab.sandbox.model import placing
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.model.kinds import BallKind, Kind
from carom.lab.sandbox.model.things import Pick, Thing, find, reshaped, size_of
from carom.lab.sandbox.tasks import Steps


def _say_full(doc: Document) -> None:
    balls, obstacles = number(Scene.MAX_BALLS), number(Scene.MAX_OBSTACLES)
    doc.say("sandbox.full", "bad", balls=balls, obstacles=obstacles)


def _put(doc: Document, thing: Thing) -> None:
    is_ball = isinstance(thing, Scene.Ball)
    pick = Pick(is_ball, len(doc.start.balls if is_ball else doc.start.obstacles))
    if pick.number < (Scene.MAX_BALLS if is_ball else Scene.MAX_OBSTACLES):
        doc.edit(pick.replaced(doc.base, thing), pick)
    else:
        _say_full(doc)


def add(doc: Document, kind: type[Kind]) -> None:
    _put(doc, placing.new_thing(doc.base, doc.viewport, kind))


def duplicate(doc: Document) -> None:
    if doc.pick and (chosen := doc.selected):
        is_ball = isinstance(chosen, BallKind)
        gap = 2 * chosen.thing.r if is_ball else 20 * doc.viewport.unit
        across = -gap if chosen.centre()[0] + 1.5 * gap > doc.base.width else gap
        copy = chosen.moved(across, 0 if is_ball else gap)
        if isinstance(copy, Scene.Ball) and find(doc.base, copy.x, copy.y, 0.99 * copy.r):
            x, y = placing.free_place(doc.base, doc.viewport, copy.r)
            copy = copy._replace(x=x, y=y)
        _put(doc, reshaped(doc.pick.of(doc.base), copy))


def add_crowd(doc: Document, count: int, r: float, speed: float) -> Steps:
    base = doc.base
    if not (room := Scene.MAX_BALLS - len(base.balls)):
        _say_full(doc)
        return
    scene = yield from placing.crowd(base, min(count, room), r, speed)
    if doc.base is base:  # or else something was done meanwhile, and it stands
        doc.edit(scene, None)
        if (added := len(scene.balls) - len(base.balls)) < count:
            doc.say("sandbox.crowded", added=number(added), asked=number(count))


def delete(doc: Document) -> None:
    if doc.pick:
        doc.edit(doc.pick.replaced(doc.base), None)


def select_next(doc: Document, direction: int) -> None:
    """Through the balls, and then the obstacles."""
    pick, balls = doc.pick, len(doc.start.balls)
    if size := size_of(doc.start):
        at = pick.number + (0 if pick.is_ball else balls) + direction if pick else min(0, direction)
        at %= size
        doc.pick = Pick(True, at) if at < balls else Pick(False, at - balls)


def nudge(doc: Document, dx: float, dy: float) -> None:
    if chosen := doc.selected:
        doc.edit_selected(chosen.moved(dx * doc.viewport.grain, dy * doc.viewport.grain), "move")


def grow(doc: Document, by: float) -> None:
    if chosen := doc.selected:
        doc.edit_selected(chosen.grown(by * doc.viewport.grain), "size")


def push(doc: Document, dx: float, dy: float) -> None:
    if isinstance(chosen := doc.selected, BallKind):
        ball, grain = chosen.thing, doc.viewport.grain
        doc.edit_selected(chosen.changed(vx=ball.vx + dx * grain, vy=ball.vy + dy * grain), "push")


def _is_in_sight(doc: Document, thing: Thing) -> bool:
    width, height, edge = doc.start.width, doc.start.height, doc.viewport.unit
    box = Rect(-edge, -edge, width + 2 * edge, height + 2 * edge)
    return isinstance(thing, Scene.Ball) or overlaps(thing, box)


def set_value(doc: Document, name: str, value: float) -> None:
    if chosen := doc.selected:
        try:
            thing = chosen.changed(**{name: value})
        except ValueError:
            raise ValueError(doc.host.text("sandbox.not_convex")) from None
        if _is_in_sight(doc, chosen.thing) and not _is_in_sight(doc, thing):
            raise ValueError(doc.host.text("sandbox.out_of_sight"))
        doc.edit_selected(thing)


def set_color(doc: Document, color: str) -> None:
    if doc.pick and doc.pick.is_ball:
        ball = doc.start.balls[doc.pick.number]._replace(color=color)
        if ball != doc.start.balls[doc.pick.number]:
            doc.retouch(balls=doc.pick.replaced(doc.start, ball).balls)


def set_title(doc: Document, title: str) -> None:
    if len(title) > Scene.MAX_TEXT:
        raise ValueError(doc.host.text("sandbox.long_title", most=number(Scene.MAX_TEXT)))
    if title != reworded(doc.start.title):
        doc.retouch(title=title, keeping=True)


def set_side(doc: Document, name: str, length: float) -> None:
    """Balls stay inside, and so do the centres of obstacles."""
    axis = ("width", "height").index(name)
    places, radii = map(doc.base.balls.column, ("xy"[axis], "r"))
    edges = [*map(operator.add, places, radii), 2 * max(radii, default=0)]
    centres = [doc.kind(shape).centre()[axis] for shape in doc.base.obstacles]
    edges += [centre for centre in centres if centre <= getattr(doc.base, name)]
    least = min(max(edges), getattr(doc.base, name))
    if length < least:
        raise ValueError(
            doc.host.text("sandbox.small_box", least=number(math.ceil(least * 1000) / 1000, 3))
        )
    doc.edit(doc.base.replace(**{name: length}), doc.pick)
