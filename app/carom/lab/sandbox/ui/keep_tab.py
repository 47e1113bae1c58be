"""The Keep tab: the title, files, links and the CSV."""

from functools import partial

from carom.lab.kit.widgets import Button, Choice, Entry, FilePicker, Group, Number, Row, Widget
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.model.editing import set_title
from carom.lab.sandbox.playback.player import LONGEST_RUN
from carom.lab.sandbox.storage.exporting import Exporter
from carom.lab.sandbox.storage.opening import open_file, remove_open
from carom.lab.sandbox.storage.saved import Slot


def keep_tab(doc: Document, out: Exporter) -> list[Widget]:
    buttons: list[Widget] = [
        Button("sandbox.save", out.save),
        FilePicker("sandbox.open", partial(open_file, doc), ".json,application/json"),
        Button("sandbox.share", out.share),
        Button("sandbox.png", out.save_picture),
    ]
    widgets: list[Widget] = [
        Entry("sandbox.scene_title", doc.start.title, partial(set_title, doc)),
        Choice("sandbox.moment", out.moment, partial(setattr, out, "moment"), ("start", "now")),
        Row("sandbox.files", buttons),
    ]
    if out.link:
        widgets.append(Entry("sandbox.link", out.link, None))
    set_seconds, set_rate = (partial(setattr, out, n) for n in ("csv_seconds", "csv_rate"))
    trajectory: list[Widget] = [
        Number("sandbox.csv_seconds", out.csv_seconds, set_seconds, 0, LONGEST_RUN),
        Number("sandbox.csv_rate", out.csv_rate, set_rate, 0.01, 10_000),
        Button("sandbox.csv", out.save_trajectory),
    ]
    widgets.append(Group("sandbox.trajectory", [Row("sandbox.csv_settings", trajectory)]))
    if isinstance(doc.source, Slot):
        widgets.append(Button("sandbox.remove", partial(remove_open, doc)))
    return widgets
