"""The side panel: the scene menu, gravity and restitution, and the three tabs."""

from functools import partial
from typing import TYPE_CHECKING

from carom.lab.kit.texts import number
from carom.lab.kit.widgets import (
    Button,
    Choice,
    Entry,
    FilePicker,
    Group,
    Note,
    Number,
    Row,
    Slider,
    Widget,
)
from carom.lab.sandbox.build_tab import BuildTab
from carom.lab.sandbox.keeping import PRESETS, shortened
from carom.lab.sandbox.measure_tab import MeasureTab
from carom.lab.sandbox.shelf import Slot
from carom.lab.sandbox.stage import rounded

if TYPE_CHECKING:
    from carom.lab.sandbox.page import Sandbox

TABS = ("build", "measure", "keep")
LONGEST_RUN = 3600  # seconds that can be asked for at once


class Panel:
    def __init__(self, page: "Sandbox") -> None:
        self._page, self._desk, self._t = page, page.desk, page.t
        self.tab = TABS[0]
        self._build = BuildTab(page.desk, page.editor, page.tasks, self._delete)
        self._measure = MeasureTab(page.desk, page.display)

    def _delete(self) -> None:
        self._page.editor.delete()
        self._page.wants_keyboard = True  # the button is now disabled, and would lose it

    def widgets(self) -> list[Widget]:
        page, desk = self._page, self._desk
        top = [
            self._menu(),
            Button("sandbox.undo", page.undo, enabled=bool(desk.history.past)),
            Button("sandbox.redo", page.redo, enabled=bool(desk.history.future)),
        ]
        widgets: list[Widget] = [Row("sandbox.top", top)]
        if desk.shelf.failed:
            widgets.append(Note("sandbox.unkept", self._t("sandbox.unkept"), "bad", live=True))
        elif isinstance(desk.source, str):
            widgets.append(Note("sandbox.story", self._t(f"sandbox.story.{desk.source}"), "quiet"))
        else:
            widgets.append(Note("sandbox.story", self._t(self._slot_story(desk.source)), "quiet"))
        widgets += [
            self._rules(),
            Choice("sandbox.tab", self.tab, partial(setattr, self, "tab"), TABS),
        ]
        if self.tab == "build":
            return widgets + self._build.widgets(page.draft)
        if self.tab == "measure":
            return widgets + self._measure.widgets(page.player.busy)
        return widgets + self._keep()

    @staticmethod
    def _slot_story(slot: Slot) -> str:
        return f"sandbox.story.{'own' if slot.is_own else slot.name}"

    def _menu(self) -> Widget:
        t, source = self._t, self._desk.source
        names = {name: t(f"sandbox.scene.{name}") for name in PRESETS}
        for slot in self._desk.shelf.slots:
            title = shortened(slot.title) or t("sandbox.untitled")
            kind = "own" if slot.is_own else slot.name
            names[slot.name] = t(f"sandbox.slot.{kind}", number=slot.name, title=title)
        chosen, choose = (
            source if isinstance(source, str) else source.name,
            self._page.keeper.open_named,
        )
        return Choice("sandbox.scene", chosen, choose, [*names], menu=True, names=[*names.values()])

    def _rules(self) -> Widget:
        desk = self._desk
        (gx, gy), e = desk.start.gravity, desk.start.restitution
        step = rounded(10 * desk.stage.unit, 1)
        pull = number(gy, 2) if not gx else f"{number(gx, 2)}, {number(gy, 2)}"

        def set_gravity(down: float) -> None:
            desk.tune("gravity", gravity=(gx, down))

        def set_restitution(value: float) -> None:
            desk.tune("restitution", restitution=value)

        sliders = [
            Slider("sandbox.gravity", gy, set_gravity, min(0, gy), max(150 * step, gy), step, pull),
            Slider("restitution", e, set_restitution, 0, 1, 0.01, number(e, 3)),
        ]
        return Row("sandbox.settings", sliders)

    def _keep(self) -> list[Widget]:
        page, keeper, source = self._page, self._page.keeper, self._desk.source
        buttons: list[Widget] = [
            Button("sandbox.save", keeper.save),
            FilePicker("sandbox.open", page.open_file, ".json,application/json"),
            Button("sandbox.share", keeper.share),
            Button("sandbox.png", keeper.save_picture),
        ]
        widgets: list[Widget] = [
            Entry("sandbox.scene_title", self._desk.start.title, page.editor.set_title),
            Choice(
                "sandbox.moment",
                keeper.moment,
                partial(setattr, keeper, "moment"),
                ("start", "now"),
            ),
            Row("sandbox.files", buttons),
        ]
        if keeper.link:
            widgets.append(Entry("sandbox.link", keeper.link, None))
        set_seconds, set_rate = (partial(setattr, keeper, n) for n in ("csv_seconds", "csv_rate"))
        trajectory: list[Widget] = [
            Number("sandbox.csv_seconds", keeper.csv_seconds, set_seconds, 0, LONGEST_RUN),
            Number("sandbox.csv_rate", keeper.csv_rate, set_rate, 0.01, 10_000),
            Button("sandbox.csv", keeper.save_trajectory),
        ]
        widgets.append(Group("sandbox.trajectory", [Row("sandbox.csv_settings", trajectory)]))
        if isinstance(source, Slot):
            widgets.append(Button("sandbox.remove", keeper.remove_open))
        return widgets
