"""The Build tab: add things, type exact values, add a crowd, and set up the box."""

from collections.abc import Callable
from functools import partial

from carom import Scene
from carom.lab.kit.widgets import Button, Entry, Group, Note, Number, Row, Widget
from carom.lab.sandbox.model import editing
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.model.kinds import KINDS
from carom.lab.sandbox.model.things import Thing, size_of
from carom.lab.sandbox.model.viewport import rounded


class BuildTab:
    def __init__(self, doc: Document, delete: Callable[[], None]) -> None:
        self._doc, self._delete = doc, delete
        self._typed: dict[str, float] = {}  # for a crowd, since this scene was opened
        self._typed_for = 0

    def widgets(self) -> list[Widget]:
        doc = self._doc
        scene = doc.preview or (doc.scene if doc.pick and doc.pick.is_ball else doc.start)
        add = partial(editing.add, doc)
        adders = [
            Button(f"sandbox.add_{kind.name}", partial(add, kind)) for kind in [*KINDS.values()][:4]
        ]
        return [Row("sandbox.add", adders), self._selection(scene), self._crowd_form(), self._box()]

    def _largest(self, times_the_box: float) -> float:
        scene = self._doc.start
        return min(rounded(times_the_box * max(scene.width, scene.height), 1), Scene.MAX_NUMBER / 4)

    def _ranges(self, scene: Scene, thing: Thing) -> dict[str, tuple[float, float]]:
        if isinstance(thing, Scene.Ball):
            r, fastest = thing.r, self._largest(1250)
            widest = min(scene.width, scene.height) / 2
            return {
                "x": (r, scene.width - r),
                "y": (r, scene.height - r),
                "r": (rounded(widest / 25_000, 1), widest),
                "vx": (-fastest, fastest),
                "vy": (-fastest, fastest),
                "mass": (1e-6, 1e12),
            }
        far = self._largest(12.5)
        lengths = ("r", "width", "height")
        return {
            name: (0 if name in lengths else -far, far) for name in self._doc.kind(thing).values()
        }

    def _selection(self, scene: Scene) -> Widget:
        doc, pick, has_any = self._doc, self._doc.pick, size_of(scene) > 0
        buttons = [
            Button("sandbox.previous", partial(editing.select_next, doc, -1), enabled=has_any),
            Button("sandbox.next", partial(editing.select_next, doc, 1), enabled=has_any),
            Button("sandbox.duplicate", partial(editing.duplicate, doc), enabled=pick is not None),
            Button("sandbox.delete", self._delete, enabled=pick is not None),
        ]
        actions = Row("sandbox.actions", buttons)
        if pick is None:
            hint = Note("sandbox.hint", doc.host.text("sandbox.hint"), "quiet")
            return Group("sandbox.selection", [actions, hint])
        thing = pick.of(scene)
        values: list[Widget] = []
        shown = thing._asdict() if isinstance(thing, Scene.Ball) else doc.kind(thing).values()
        for name, limits in self._ranges(scene, thing).items():
            store = partial(editing.set_value, doc, name)
            step = 1 if name == "mass" else doc.viewport.grain
            values.append(Number(f"sandbox.{name}", shown[name], store, *limits, step))
        if isinstance(thing, Scene.Ball):
            paint = partial(editing.set_color, doc)
            values.append(Entry("sandbox.color", thing.color or "", paint, "color"))
        name = doc.name_of(pick)
        return Group("sandbox.selection", [actions, Row("sandbox.values", values)], label=name)

    def _crowd_form(self) -> Widget:
        doc, scene = self._doc, self._doc.start
        unit, grain = doc.viewport.unit, doc.viewport.grain
        if self._typed_for != doc.openings:
            self._typed, self._typed_for = {}, doc.openings
        widest = min(scene.width, scene.height) / 2.02
        usual = {"count": 100, "r": min(5 * unit, widest / 2), "speed": 100 * unit}
        crowd = {name: rounded(value, 1) for name, value in usual.items()} | self._typed
        crowd["count"] = count = round(crowd["count"])

        def field(name: str, low: float, high: float, step: float) -> Widget:
            store = partial(self._typed.__setitem__, name)
            return Number(f"sandbox.crowd_{name}", crowd[name], store, low, high, step)

        def add() -> None:
            doc.tasks.start("crowd", editing.add_crowd(doc, count, crowd["r"], crowd["speed"]))

        settings = [
            field("count", 1, Scene.MAX_BALLS, 1),
            field("r", rounded(widest / 25_000, 1), rounded(widest * 0.95), grain),
            field("speed", 0, self._largest(1250), grain),
        ]
        button = Button("sandbox.add_crowd", add, reads=[widget.key for widget in settings])
        row = Row("sandbox.crowd_settings", settings)
        return Group("sandbox.crowd", [row, button], folded=True)

    def _box(self) -> Widget:
        doc, scene = self._doc, self._doc.start
        (gx, gy), most, grain = scene.gravity, self._largest(125), doc.viewport.grain
        smallest = max(rounded(min(scene.width, scene.height) / 500, 1), 1 / Scene.MAX_NUMBER)
        resize, limits = partial(editing.set_side, doc), (smallest, self._largest(1250), grain)
        sides = [
            Number(f"sandbox.box_{side}", getattr(scene, side), partial(resize, side), *limits)
            for side in ("width", "height")
        ]
        rules = [
            Number("sandbox.gx", gx, lambda x: doc.tune(gravity=(x, gy)), -most, most, grain),
            Number("sandbox.gy", gy, lambda y: doc.tune(gravity=(gx, y)), -most, most, grain),
            Number("sandbox.e", scene.restitution, lambda e: doc.tune(restitution=e), 0, 1, 0.01),
        ]
        rows = [Row("sandbox.sides", sides), Row("sandbox.rules", rules)]
        return Group("sandbox.box", rows, folded=True)
