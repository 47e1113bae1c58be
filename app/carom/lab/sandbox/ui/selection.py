"""The part of the Build tab that shows the selected thing's values."""

from collections.abc import Callable
from functools import partial

from carom import Polygon, Scene
from carom.lab.kit.widgets import Button, Entry, Group, Note, Number, Row, Toggle, Widget
from carom.lab.sandbox.model import editing
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.model.things import Thing, as_item, size_of
from carom.lab.sandbox.model.viewport import rounded
from carom.lab.sandbox.playback.player import LONGEST_RUN
from carom.lab.sandbox.ui.quantities import label

_MOST_TYPED_CORNERS = 12
_MOST_CORNERS = 24


def largest(scene: Scene, times_the_box: float) -> float:
    return min(rounded(times_the_box * max(scene.width, scene.height), 1), Scene.MAX_NUMBER / 4)


def selection(doc: Document, delete: Callable[[], None]) -> Widget:
    pick = doc.pick
    scene = doc.preview or (doc.scene if pick and pick.is_ball else doc.start)
    has_any, is_there = size_of(scene) > 0, pick is not None and not doc.is_sunk(pick)
    buttons = [
        Button("sandbox.previous", partial(editing.select_next, doc, -1), enabled=has_any),
        Button("sandbox.next", partial(editing.select_next, doc, 1), enabled=has_any),
        Button("sandbox.duplicate", partial(editing.duplicate, doc), enabled=is_there),
        Button("sandbox.delete", delete, enabled=is_there),
    ]
    widgets: list[Widget] = [Row("sandbox.actions", buttons)]
    if pick and is_there:
        thing = pick.of(scene)
        widgets += [_values(doc, thing), Group("sandbox.more", _more(doc, thing), folded=True)]
    else:
        hint = doc.host.text("sandbox.sunk_hint" if pick else "sandbox.hint")
        widgets.append(Note("sandbox.hint", hint, "quiet"))
    return Group("sandbox.selection", widgets, label=doc.name_of(pick) if pick else "")


def _ranges(scene: Scene, thing: Thing) -> dict[str, tuple[float, float]]:
    """Where they are narrower than that of an obstacle's place."""
    if not isinstance(thing, Scene.Ball):
        return dict.fromkeys(("r", "width", "height"), (0, largest(scene, 12.5)))
    r, fastest, widest = thing.r, largest(scene, 1250), min(scene.width, scene.height) / 2
    return {
        "x": (r, scene.width - r),
        "y": (r, scene.height - r),
        "r": (rounded(widest / 25_000, 1), widest),
        "vx": (-fastest, fastest),
        "vy": (-fastest, fastest),
        "mass": (1e-6, 1e12),
    }


def _values(doc: Document, thing: Thing) -> Widget:
    ranges, far, fields = _ranges(doc.start, thing), largest(doc.start, 12.5), list[Widget]()
    for name, value in doc.kind(thing).values().items():
        store, limits = partial(editing.set_value, doc, name), ranges.get(name, (-far, far))
        field = Number(f"sandbox.{name}", value, store, *limits)
        if name != "mass":
            words = label(doc, name, "speed" if name in ("vx", "vy") else "length")
            field = field._replace(step=doc.viewport.grain, label=words)
        fields.append(field)
    if isinstance(thing, Scene.Ball):
        paint = partial(editing.set_color, doc)
        fields.append(Entry("sandbox.color", thing.color or "", paint, "color"))
    return Row("sandbox.values", fields)


def _more(doc: Document, thing: Thing) -> list[Widget]:
    if isinstance(thing, Scene.Ball):
        return [_restitution(doc, thing.restitution)]
    item = as_item(thing)

    def set_pocket(is_pocket: bool) -> None:
        editing.set_behaviour(doc, pocket=is_pocket, sensor=is_pocket)

    widgets = [_motion(doc, item), Toggle("sandbox.is_pocket", item.pocket, set_pocket)]
    if not item.sensor:
        widgets.append(_restitution(doc, item.restitution))
    return widgets + (_corners(doc, item.shape) if isinstance(item.shape, Polygon) else [])


def _restitution(doc: Document, own: float | None) -> Widget:
    def store(value: float | None) -> None:
        editing.set_behaviour(doc, restitution=value)

    usual = doc.start.restitution
    switch = Toggle("sandbox.has_own_e", own is not None, lambda on: store(usual if on else None))
    field = [] if own is None else [Number("sandbox.own_e", own, store, 0, 1, 0.01)]
    return Row("sandbox.own", [switch, *field])


def _motion(doc: Document, item: Scene.Item) -> Widget:
    (vx, vy), fastest = item.velocity, largest(doc.start, 125)

    def speed(name: str, value: float, velocity: Callable[[float], object]) -> Widget:
        def store(typed: float) -> None:
            editing.set_behaviour(doc, velocity=velocity(typed))

        limits = -fastest, fastest, doc.viewport.grain, label(doc, name, "speed")
        return Number(f"sandbox.item_{name}", value, store, *limits)

    def set_stop(seconds: float) -> None:
        editing.set_behaviour(doc, stop=seconds if seconds >= 1 / Scene.MAX_NUMBER else None)

    fields = [speed("vx", vx, lambda x: (x, vy)), speed("vy", vy, lambda y: (vx, y))]
    if vx or vy:
        fields.append(Number("sandbox.item_stop", item.stop or 0, set_stop, 0, LONGEST_RUN, 0.1))
    return Row("sandbox.motion", fields)


def _corners(doc: Document, polygon: Polygon) -> list[Widget]:
    points, far, fields = polygon.points, largest(doc.start, 12.5), list[Widget]()

    def store(corner: int, axis: int, value: float) -> None:
        x, y = points[corner]
        editing.set_value(doc, "corner", (corner, x, value) if axis else (corner, value, y))

    for corner, point in enumerate(points if len(points) <= _MOST_TYPED_CORNERS else ()):
        for axis, value in enumerate(point):
            name, unit = f"{'xy'[axis]}{corner + 1}", " (m)" * (doc.start.unit == "m")
            limits = -far, far, doc.viewport.grain, name + unit
            fields.append(
                Number(f"sandbox.corner_{name}", value, partial(store, corner, axis), *limits)
            )
    recount = partial(editing.set_value, doc, "corners")
    outline: list[Widget] = [
        Number("sandbox.corners", len(points), recount, 3, _MOST_CORNERS),
        Button("sandbox.mirror", partial(editing.mirror, doc)),
    ]
    return [Row("sandbox.outline", outline), Row("sandbox.corner_list", fields)]
