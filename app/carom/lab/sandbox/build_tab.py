"""The Build tab: add things, type exact values, add a crowd, and set up the box."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial

from carom.lab.kit.widgets import Button, Entry, Group, Note, Number, Row, Widget
from carom.lab.sandbox.desk import Desk
from carom.lab.sandbox.editing import Editor
from carom.lab.sandbox.scene import LARGEST, MOST_BALLS, BallValues, Pick, Scene, Thing
from carom.lab.sandbox.stage import rounded
from carom.lab.sandbox.tasks import Tasks

KINDS = ("ball", "rect", "circle", "segment")


def name_of(scene: Scene, pick: Pick, text: Callable[..., str]) -> str:
    kind = "ball" if pick.is_ball else type(scene.thing(pick)).__name__.lower()
    return text(f"sandbox.name.{kind}", number=pick.number)


class BuildTab:
    def __init__(
        self, desk: Desk, editor: Editor, tasks: Tasks, delete: Callable[[], None]
    ) -> None:
        self._desk, self._editor, self._tasks, self._delete = desk, editor, tasks, delete
        self._t = desk.host.text
        self._crowd: dict[str, float] = {}
        self._crowd_unit = 0.0

    def widgets(self, draft: Scene | None) -> list[Widget]:
        desk = self._desk
        scene = draft or (desk.scene if desk.pick and desk.pick.is_ball else desk.start)
        adders = [Button(f"sandbox.add_{kind}", partial(self._editor.add, kind)) for kind in KINDS]
        return [Row("sandbox.add", adders), self._selection(scene), self._crowd_form(), self._box()]

    def _largest(self, times_the_box: float) -> float:
        scene = self._desk.start
        return min(rounded(times_the_box * max(scene.width, scene.height), 1), LARGEST / 4)

    def _ranges(self, scene: Scene, thing: Thing) -> dict[str, tuple[float, float]]:
        if isinstance(thing, BallValues):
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
        return {f.name: (0 if f.name in lengths else -far, far) for f in fields(thing)}

    def _selection(self, scene: Scene) -> Widget:
        editor, pick = self._editor, self._desk.pick
        buttons = [
            Button("sandbox.previous", partial(editor.select_next, -1), enabled=scene.size > 0),
            Button("sandbox.next", partial(editor.select_next, 1), enabled=scene.size > 0),
            Button("sandbox.duplicate", editor.duplicate, enabled=pick is not None),
            Button("sandbox.delete", self._delete, enabled=pick is not None),
        ]
        actions = Row("sandbox.actions", buttons)
        if pick is None:
            hint = Note("sandbox.hint", self._t("sandbox.hint"), "quiet")
            return Group("sandbox.selection", [actions, hint])
        thing = scene.thing(pick)
        values: list[Widget] = [
            Number(
                f"sandbox.{name}",
                getattr(thing, name),
                partial(editor.set_value, name),
                *limits,
                step=1 if name == "mass" else self._desk.stage.grain,
            )
            for name, limits in self._ranges(scene, thing).items()
        ]
        if isinstance(thing, BallValues):
            values.append(Entry("sandbox.color", thing.color or "", editor.set_color, "color"))
        name = name_of(scene, pick, self._t)
        return Group("sandbox.selection", [actions, Row("sandbox.values", values)], label=name)

    def _crowd_form(self) -> Widget:
        scene, stage, crowd = self._desk.start, self._desk.stage, self._crowd
        widest = min(scene.width, scene.height) / 2.02
        if stage.unit != self._crowd_unit or crowd["r"] > widest:
            self._crowd_unit = stage.unit
            r = rounded(min(5 * stage.unit, widest / 2), 1)
            crowd |= {"count": 100, "r": r, "speed": rounded(100 * stage.unit, 1)}

        def field(name: str, low: float, high: float, step: float) -> Widget:
            store = partial(crowd.__setitem__, name)
            return Number(f"sandbox.crowd_{name}", crowd[name], store, low, high, step)

        def add() -> None:
            steps = self._editor.add_crowd(int(crowd["count"]), crowd["r"], crowd["speed"])
            self._tasks.start("crowd", steps)

        crowd["count"] = round(crowd["count"])
        settings = [
            field("count", 1, MOST_BALLS, 1),
            field("r", rounded(widest / 25_000, 1), rounded(widest * 0.95), stage.grain),
            field("speed", 0, self._largest(1250), stage.grain),
        ]
        form: list[Widget] = [
            Row("sandbox.crowd_settings", settings),
            Button("sandbox.add_crowd", add),
        ]
        return Group("sandbox.crowd", form, folded=True)

    def _box(self) -> Widget:
        desk, scene = self._desk, self._desk.start
        (gx, gy), most, grain = scene.gravity, self._largest(125), desk.stage.grain
        smallest = max(rounded(min(scene.width, scene.height) / 500, 1), 1 / LARGEST)
        sides = [
            Number(
                f"sandbox.box_{side}",
                getattr(scene, side),
                partial(self._editor.set_side, side),
                smallest,
                self._largest(1250),
                grain,
            )
            for side in ("width", "height")
        ]
        rules = [
            Number("sandbox.gx", gx, lambda x: desk.tune(gravity=(x, gy)), -most, most, grain),
            Number("sandbox.gy", gy, lambda y: desk.tune(gravity=(gx, y)), -most, most, grain),
            Number("sandbox.e", scene.restitution, lambda e: desk.tune(restitution=e), 0, 1, 0.01),
        ]
        rows = [Row("sandbox.sides", sides), Row("sandbox.rules", rules)]
        return Group("sandbox.box", rows, folded=True)
