"""The open scene going out, as a file, a link, a picture or a CSV."""

import io
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from carom import Scene
from carom.lab.kit.texts import number, reworded
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.model.things import in_play, size_of
from carom.lab.sandbox.playback.run import START, Run
from carom.lab.sandbox.storage.saved import file_stem
from carom.lab.sandbox.tasks import Steps

_LOCAL_ADDRESS = re.compile(r"file:|https?://(?:localhost|127\.[\d.]+|\[::1\])[:/]")


class Link(NamedTuple):
    address: str
    time: float  # in the run, that it begins at


class Exporter:
    def __init__(self, doc: Document) -> None:
        self._doc, self._host = doc, doc.host
        self.moment = "start"  # or "now": which scene goes out
        self.csv_seconds, self.csv_rate, self.csv_comma = 10.0, 60.0, False
        self._link: tuple[Run, Link] | None = None

    @property
    def _outgoing(self) -> Scene:
        scene = self._doc.timeline.run.scene if self.moment == "start" else self._doc.scene
        # A preset's words follow the language.
        return in_play(scene).replace(
            title=reworded(scene.title), question=reworded(scene.question)
        )

    @property
    def difference(self) -> str:
        """How the run of what goes out differs from the one on screen, if it does."""
        timeline = self._doc.timeline
        begins = START if self.moment == "start" else timeline.moment
        if later := [change for change in timeline.run.changes if change.moment > begins]:
            return self._host.text("sandbox.differs.changed", time=number(later[0].moment.time, 2))
        if begins == START:
            return ""
        sunk = self._host.text("sandbox.renumbered") if timeline.tally.sunk else ""
        return self._host.text(
            "sandbox.differs.rounding",
            sunk=sunk and self._host.text("sandbox.differs", difference=sunk),
        )

    def _file_name(self, extension: str) -> str:
        return f"{file_stem(reworded(self._doc.start.title))}.{extension}"

    def _say_done(self, key: str, difference: str, **values: object) -> None:
        differs = difference and self._host.text("sandbox.differs", difference=difference)
        self._doc.say(key, "plain" if differs else "good", differs=differs, **values)

    def _download(
        self, kind: str, media_type: str, pieces: Iterable[bytes], progress: Callable[[int], float]
    ) -> None:
        """`progress` gets the number of lines written."""

        def steps(name: str, difference: str) -> Steps:
            file, lines = io.BytesIO(), 0
            with self._doc.reporting("sandbox.bad_export"):
                for piece in pieces:
                    file.write(piece)
                    yield min(1, progress(lines := lines + piece.count(b"\n")))
                self._host.download(name, file.getvalue(), media_type)
                self._say_done("sandbox.downloaded", difference, name=name)

        self._doc.notice = None
        self._doc.tasks.start(kind, steps(self._file_name(kind), self.difference))

    def save(self) -> None:
        pieces, size = map(str.encode, self._outgoing.iter_json()), size_of(self._outgoing)
        self._download("json", "application/json", pieces, lambda lines: lines / (1 + size))

    def save_trajectory(self) -> None:
        comma = self.csv_comma
        csv = self._outgoing.trajectory(self.csv_seconds, self.csv_rate, decimal_comma=comma)
        if csv.row_count > csv.SPREADSHEET_ROWS:
            rows, most = number(csv.row_count), number(csv.SPREADSHEET_ROWS)
            self._doc.say("sandbox.too_many_rows", "bad", rows=rows, most=most)
        else:
            self._download("csv", "text/csv", csv, lambda _: csv.progress)

    def save_all(self) -> None:
        from carom.lab.sandbox.storage.archive import save_all  # zipfile is slow to import

        self._doc.notice = None
        self._doc.tasks.start("zip", save_all(self._doc))

    @property
    def link(self) -> Link | None:
        """The last link made, for as long as it is of this run."""
        return self._link[1] if self._link and self._link[0] is self._doc.timeline.run else None

    def share(self) -> None:
        timeline, difference = self._doc.timeline, self.difference

        def copied(worked: bool) -> None:
            outcome = "local" if _LOCAL_ADDRESS.match(self._host.address("")) else "copied"
            if worked:
                self._say_done(f"sandbox.link_{outcome}", difference)
            elif self.link:
                self._doc.say("sandbox.link_not_copied")

        with self._doc.reporting("sandbox.bad_export"):
            address = self._host.address(f"sandbox?scene={self._outgoing.to_link()}")
            self._link = timeline.run, Link(address, timeline.time if self.moment == "now" else 0)
            self._host.copy(address, copied)

    def save_picture(self) -> None:
        def steps(name: str) -> Steps:
            yield from (None, None)  # a frame drawn without the selection's marks
            self._host.download_canvas(name)
            self._say_done("sandbox.downloaded", "", name=name)

        self._doc.tasks.start("png", steps(self._file_name("png")))
