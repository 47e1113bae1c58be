"""The open scene going out, as a file, a link, a picture or a CSV."""

import io
import re
from collections.abc import Callable, Iterable

from carom import Scene
from carom.lab.kit.texts import number
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.model.things import size_of
from carom.lab.sandbox.storage.saved import shortened
from carom.lab.sandbox.tasks import Steps

_LOCAL_ADDRESS = re.compile(r"file:|https?://(?:localhost|127\.[\d.]+|\[::1\])[:/]")


class Exporter:
    def __init__(self, doc: Document) -> None:
        self._doc, self._host = doc, doc.host
        self.moment = "start"  # or "now": which scene goes out
        self.csv_seconds, self.csv_rate = 10.0, 60.0
        self._link: tuple[Scene, str] | None = None

    @property
    def _outgoing(self) -> Scene:
        return self._doc.start if self.moment == "start" else self._doc.scene

    def _file_name(self, extension: str) -> str:
        name = re.sub(r'[\\/:*?"<>|\s]+', " ", shortened(self._doc.start.title)).strip(" .")
        return f"{name or 'scene'}.{extension}"

    def _download(
        self, kind: str, media_type: str, pieces: Iterable[bytes], progress: Callable[[int], float]
    ) -> None:
        """`progress` gets the number of lines written."""

        def steps(name: str) -> Steps:
            file, lines = io.BytesIO(), 0
            with self._doc.reporting("sandbox.bad_export"):
                for piece in pieces:
                    file.write(piece)
                    yield min(1, progress(lines := lines + piece.count(b"\n")))
                self._host.download(name, file.getvalue(), media_type)
                self._doc.say("sandbox.downloaded", "good", name=name)

        self._doc.notice = None
        self._doc.tasks.start(kind, steps(self._file_name(kind)))

    def save(self) -> None:
        pieces, size = map(str.encode, self._outgoing.iter_json()), size_of(self._outgoing)
        self._download("json", "application/json", pieces, lambda lines: lines / (1 + size))

    def save_trajectory(self) -> None:
        csv = self._outgoing.trajectory(self.csv_seconds, self.csv_rate)
        if csv.row_count > csv.SPREADSHEET_ROWS:
            rows, most = number(csv.row_count), number(csv.SPREADSHEET_ROWS)
            self._doc.say("sandbox.too_many_rows", "bad", rows=rows, most=most)
        else:
            self._download("csv", "text/csv", csv, lambda _: csv.progress)

    @property
    def link(self) -> str:
        """The last link made, for as long as it is this scene's."""
        return self._link[1] if self._link and self._link[0] is self._outgoing else ""

    def share(self) -> None:
        def copied(worked: bool) -> None:
            if worked:
                is_local = _LOCAL_ADDRESS.match(self._host.address(""))
                self._doc.say("sandbox.link_local" if is_local else "sandbox.link_copied", "good")
            else:
                self._doc.say("sandbox.link_not_copied")

        with self._doc.reporting("sandbox.bad_export"):
            address = self._host.address(f"sandbox?scene={self._outgoing.to_link()}")
            self._link = self._outgoing, address
            self._host.copy(address, copied)

    def save_picture(self) -> None:
        def steps(name: str) -> Steps:
            yield from (None, None)  # a frame drawn without the selection's marks
            self._host.download_canvas(name)
            self._doc.say("sandbox.downloaded", "good", name=name)

        self._doc.tasks.start("png", steps(self._file_name("png")))
