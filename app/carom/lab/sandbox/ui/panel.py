"""The top of the side panel: the scene menu, gravity and restitution, and the three tabs."""

from functools import partial

from carom.lab.kit.texts import number, reworded
from carom.lab.kit.widgets import Button, Choice, Note, Row, Slider, Widget
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.model.viewport import rounded
from carom.lab.sandbox.storage.opening import PRESETS, open_named
from carom.lab.sandbox.storage.saved import shortened


def panel_top(doc: Document, tabs: list[str]) -> list[Widget]:
    t, source = doc.host.text, doc.source
    names = {name: t(f"sandbox.scene.{name}") for name in PRESETS}

    def entry(kind: str, number: int, title: str) -> str:
        title = shortened(reworded(title)) or t("sandbox.untitled")
        return t(f"sandbox.slot.{kind}", number=number, title=title)

    names |= {slot.name: entry(slot.kind, slot.number, slot.title) for slot in doc.saved.slots}
    if doc.slot:
        chosen, kind = doc.slot.name, doc.slot.kind
    elif isinstance(source, str):
        chosen = kind = source
    else:
        chosen = kind = "lost"
        names[chosen] = entry(kind, 0, doc.start.title)
    choose = partial(open_named, doc)
    top: list[Widget] = [
        Choice("sandbox.scene", chosen, choose, [*names], menu=True, names=[*names.values()]),
        Button("sandbox.undo", doc.undo, enabled=bool(doc.history.past)),
        Button("sandbox.redo", doc.redo, enabled=bool(doc.history.future)),
    ]
    story = Note("sandbox.story", t(f"sandbox.story.{kind}"), "quiet")
    if doc.saved.failed:
        story = Note("sandbox.unkept", t("sandbox.unkept"), "bad", live=True)
    tab = Choice("sandbox.tab", doc.view.tab, lambda tab: setattr(doc.view, "tab", tab), tabs)
    return [Row("sandbox.top", top), story, _sliders(doc), tab]


def _sliders(doc: Document) -> Widget:
    (gx, gy), e = doc.start.gravity, doc.start.restitution
    step = rounded(10 * doc.viewport.unit, 1)
    pull = number(gy, 2) if not gx else f"{number(gx, 2)}, {number(gy, 2)}"

    def slide(name: str, value: float) -> None:
        doc.tune(name, **{name: (gx, value) if name == "gravity" else value})

    low, high = min(0, gy), max(150 * step, gy)
    gravity = Slider("sandbox.gravity", gy, partial(slide, "gravity"), low, high, step, pull)
    bounce = Slider("restitution", e, partial(slide, "restitution"), 0, 1, 0.01, number(e, 3))
    return Row("sandbox.settings", [gravity, bounce])
