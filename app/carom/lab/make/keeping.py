"""The controls that keep a program: its name, its images, files and the export."""

from collections.abc import Callable
from functools import partial

from carom.lab.kit.faults import FaultError, describe, translated
from carom.lab.kit.host import Host
from carom.lab.kit.learner_code import Output, Runner, compiled
from carom.lab.kit.widgets import (
    Button,
    Choice,
    Entry,
    FilePicker,
    Group,
    Message,
    Note,
    Row,
    Widget,
)
from carom.lab.make import files
from carom.lab.make.document import LONGEST_NAME, Document
from carom.lab.make.saved import Work


class Keeping:
    def __init__(self, host: Host, document: Document, tell: Callable[[Message], None]) -> None:
        self._host, self._t, self._document, self._tell = host, host.text, document, tell
        self._is_exporting = False

    def open_file(self, name: str, data: bytes) -> None:
        document = self._document
        try:
            if name.lower().endswith(".png"):
                self._add_image(name, data)
                return
            program = files.opened(name, data)
        except ValueError as refusal:
            self._tell(Message(translated(self._host, str(refusal)), "bad"))
            return
        document.open_new(Work(program._replace(name=program.name[:LONGEST_NAME])))
        self._tell(Message(self._t("make.opened", name=document.program.name), "good"))

    def _add_image(self, name: str, data: bytes) -> None:
        images, stem, copy = self._document.program.images, name.rpartition(".")[0], 1
        more = files.with_image(images, name, data)
        while images.get(name, data) != data:  # never in place of another
            copy += 1
            name = f"{stem}-{copy}.png"
            more = files.with_image(images, name, data)
        self._document.change(images=more)
        self._tell(Message(self._t("make.image_added", use=f"Image({name!r})"), "good"))

    def _remove_image(self, name: str) -> None:
        document = self._document
        document.removed.append(document.work)
        images = document.program.images
        document.change(images={key: data for key, data in images.items() if key != name})

    def _rename(self, name: str) -> None:
        if not 0 < len(name := name.strip()) <= LONGEST_NAME:
            raise ValueError(self._t("make.bad_name", limit=LONGEST_NAME))
        if name != self._document.program.name:
            self._document.change(name=name)

    def _save(self) -> None:
        self._host.download(*files.saved(self._document.program))

    def _export(self) -> None:
        program = self._document.program
        name = files.file_name(program, ".html")
        try:
            with Runner(self._host).guard(Output()):
                compiled(program.code)  # but not run: only Run does that
        except FaultError as error:
            words = self._t("make.export_broken", error=describe(error.fault, self._host))
            self._tell(Message(words, "bad"))
            return

        def done(page: bytes | None, problem: str) -> None:
            self._is_exporting = False
            if page is None:
                self._tell(Message(self._t("make.export_failed", cause=problem), "bad"))
                return
            self._host.download(name, page, "text/html")
            size = f"{len(page) / 1e6:.0f}"
            self._tell(Message(self._t("make.exported", name=name, size=size), "good"))

        self._is_exporting = True
        self._host.export_game(program, done)

    def _open_saved(self, number: str) -> None:
        if number and int(number) in self._document.saved.works:
            self._document.open_saved(int(number))

    def top_row(self) -> Widget:
        t, document = self._t, self._document
        menu = {str(number): work.program.name for number, work in document.saved.works.items()}
        if document.number is None:
            menu = {"": t("make.choose" if menu else "make.none"), **menu}
        chosen, names = str(document.number or ""), list(menu.values())
        label = t("make.exporting" if self._is_exporting else "make.export")
        parts: list[Widget] = [
            Choice("make.mine", chosen, self._open_saved, list(menu), menu=True, names=names),
            Entry("make.name", document.program.name, self._rename),
            Button("make.export", self._export, label, enabled=not self._is_exporting),
        ]
        return Row("make.top", parts)

    def buttons(self) -> list[Widget]:
        document = self._document
        buttons: list[Widget] = [
            Button("make.save", self._save),
            FilePicker("make.open", self.open_file, ".py,.zip"),
            FilePicker("make.add_image", self.open_file, ".png"),
            Button("make.remove", document.remove, enabled=document.number is not None),
        ]
        if document.removed:
            label = self._t("make.bring_back", name=document.removed[-1].program.name)
            buttons.append(Button("make.bring_back", document.bring_back, label))
        return buttons

    def images(self) -> list[Widget]:
        rows: list[Widget] = []
        for name in self._document.program.images:
            remove = Button(f"drop {name}", partial(self._remove_image, name), self._t("make.drop"))
            rows.append(
                Row(
                    f"image {name}",
                    [Note(f"use {name}", f"`Image({name!r})`", marked=True), remove],
                )
            )
        return [Group("make.images", rows)] if rows else []
