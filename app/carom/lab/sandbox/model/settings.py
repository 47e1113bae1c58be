"""Changes to the box as a whole. One that cannot work says why, and changes nothing."""

import math
import operator

from carom import Scene
from carom.lab.kit.texts import number
from carom.lab.sandbox.model import one_line, units
from carom.lab.sandbox.model.document import Document

EARTH = 9.81  # m/s²


def set_side(doc: Document, name: str, length: float) -> None:
    """Balls stay inside, and so do the centres of obstacles."""
    axis = ("width", "height").index(name)
    places, radii = map(doc.base.balls.column, ("xy"[axis], "r"))
    recentred = doc.base.one_line and name == "height"
    edges = [*map(operator.add, () if recentred else places, radii), 2 * max(radii, default=0)]
    centres = [doc.kind(shape).centre()[axis] for shape in doc.base.obstacles]
    edges += [centre for centre in centres if centre <= getattr(doc.base, name)]
    least = min(max(edges), getattr(doc.base, name))
    if length < least:
        raise ValueError(
            doc.host.text("sandbox.small_box", least=number(math.ceil(least * 1000) / 1000, 3))
        )
    scene = doc.base.replace(**{name: length})
    doc.edit(one_line.centred(scene) if recentred else scene, doc.pick)


def set_gravity(doc: Document, x: float, y: float, gesture: object = None) -> None:
    if y and doc.start.one_line:
        doc.say("sandbox.line.no_gravity", "bad")
    else:
        doc.tune(gesture, gravity=(x, y))


def set_friction(doc: Document, name: str, value: float) -> None:
    doc.tune(**{name: value if value >= 1 / Scene.MAX_NUMBER else 0.0})


def set_wall(doc: Document, name: str, closed: bool) -> None:
    scene, axis = doc.base, "x" if name in ("left", "right") else "y"
    far = {"right": scene.width, "bottom": scene.height}.get(name)
    for ball, place in enumerate(scene.balls.column(axis) if closed else ()):
        if (place < 0 if far is None else place > far) and scene.balls[ball].r:
            doc.say("sandbox.beyond_wall", "bad", number=ball)
            return
    walls = {*scene.walls, name} if closed else {*scene.walls} - {name}
    doc.edit(scene.replace(walls=walls), doc.pick)


def set_unit(doc: Document, unit: str) -> None:
    if unit == doc.base.unit:
        return
    if (scene := units.converted(doc.base, unit)) is None:
        doc.say("sandbox.unconvertible", "bad")
    else:
        doc.edit(scene, doc.pick)
        doc.view.usual_speed = 0.0


def set_one_line(doc: Document, wanted: bool) -> None:
    scene = doc.base
    if not wanted:
        doc.edit(scene.replace(one_line=False), doc.pick)
    elif scene.obstacles:
        doc.say("sandbox.line.has_obstacles", "bad")
    elif scene.gravity[1]:
        doc.say("sandbox.line.has_gravity", "bad")
    elif 2 * sum(scene.balls.column("r")) > scene.width:
        doc.say("sandbox.line.too_many", "bad")
    else:
        doc.edit(one_line.lined_up(scene), doc.pick)
