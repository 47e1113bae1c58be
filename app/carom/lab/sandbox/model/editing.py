"""What the reader can do to the open scene: add, select, move, resize and delete."""

import operator

from carom import Scene
from carom.lab.kit.texts import number
from carom.lab.sandbox.model import placing
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.model.kinds import BallKind, Kind
from carom.lab.sandbox.model.things import Pick, Thing, find, size_of
from carom.lab.sandbox.tasks import Steps


def _say_full(doc: Document) -> None:
    balls, obstacles = number(Scene.MAX_BALLS), number(Scene.MAX_OBSTACLES)
    doc.say("sandbox.full", "bad", balls=balls, obstacles=obstacles)


def _put(doc: Document, thing: Thing) -> None:
    is_ball = isinstance(thing, Scene.Ball)
    pick = Pick(is_ball, len(doc.start.balls if is_ball else doc.start.obstacles))
    if pick.number < (Scene.MAX_BALLS if is_ball else Scene.MAX_OBSTACLES):
        doc.edit(pick.replaced(doc.scene, thing), pick)
    else:
        _say_full(doc)


def add(doc: Document, kind: type[Kind]) -> None:
    _put(doc, placing.new_thing(doc.scene, doc.viewport, kind))


def duplicate(doc: Document) -> None:
    if chosen := doc.selected:
        is_ball = isinstance(chosen, BallKind)
        gap = 2 * chosen.thing.r if is_ball else 20 * doc.viewport.unit
        across = -gap if chosen.centre()[0] + 1.5 * gap > doc.scene.width else gap
        copy = chosen.moved(across, 0 if is_ball else gap)
        if isinstance(copy, Scene.Ball) and find(doc.scene, copy.x, copy.y, 0.99 * copy.r):
            x, y = placing.free_place(doc.scene, doc.viewport, copy.r)
            copy = copy._replace(x=x, y=y)
        _put(doc, copy)


def add_crowd(doc: Document, count: int, r: float, speed: float) -> Steps:
    base = doc.scene
    if not (room := Scene.MAX_BALLS - len(base.balls)):
        _say_full(doc)
        return
    scene = yield from placing.crowd(base, min(count, room), r, speed)
    if doc.scene is base:  # or else something was done meanwhile, and it stands
        doc.edit(scene, None)
        if (added := len(scene.balls) - len(base.balls)) < count:
            doc.say("sandbox.crowded", added=number(added), asked=number(count))


def delete(doc: Document) -> None:
    if doc.pick:
        doc.edit(doc.pick.replaced(doc.scene), None)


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


def set_value(doc: Document, name: str, value: float) -> None:
    if chosen := doc.selected:
        doc.edit_selected(chosen.changed(**{name: value}))


def set_color(doc: Document, color: str) -> None:
    if doc.pick and doc.pick.is_ball:
        ball = doc.start.balls[doc.pick.number]._replace(color=color)
        doc.tune(balls=doc.pick.replaced(doc.start, ball).balls)


def set_title(doc: Document, title: str) -> None:
    if len(title) > Scene.MAX_TEXT:
        raise ValueError(doc.host.text("sandbox.long_title", most=number(Scene.MAX_TEXT)))
    doc.tune(title=title)


def set_side(doc: Document, name: str, length: float) -> None:
    places, radii = map(doc.scene.balls.column, ("x" if name == "width" else "y", "r"))
    edge = max(map(operator.add, places, radii), default=0)
    least = min(max(edge, 2 * max(radii, default=0)), Scene.MAX_NUMBER)
    if length < min(least, getattr(doc.scene, name)):
        raise ValueError(doc.host.text("sandbox.small_box", least=number(least, 3)))
    doc.edit(doc.scene.replace(**{name: length}), doc.pick)
