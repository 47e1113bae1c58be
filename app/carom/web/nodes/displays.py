"""The widgets that only show something, or hold other widgets."""

from collections.abc import Sequence
from typing import Any

from carom.lab.kit.texts import reworded
from carom.lab.kit.widgets import Group, Message
from carom.web.browser import make
from carom.web.host import BrowserHost
from carom.web.nodes.node import Node
from carom.web.painter import Surface


def _marked(text: str) -> list[Any]:
    parts: list[Any] = text.split("`")
    for at in range(1, len(parts), 2):
        code, parts[at] = parts[at], make("code")
        parts[at].textContent = code
    return parts


class ReadoutNode(Node):
    css = "readout"

    def build(self) -> None:
        self.caption = make("span", self.root, "label")
        self._value = make("span", self.root, "value")

    def update(self) -> None:
        self.put(self._value, "textContent", self.widget.value)


class NoteNode(Node):
    tag, css = "p", "note"
    _text = ""

    def update(self) -> None:
        self.put(self.root, "role", "alert" if self.widget.live else "paragraph")
        self.put(self.root, "data-tone", self.widget.tone)
        if self._text != (text := reworded(self.widget.text)):
            self._text = text
            self.root.replaceChildren(*(_marked(text) if self.widget.marked else [text]))


class GlossaryNode(Node):
    tag, css = "dl", "glossary"
    _terms: object = None

    def update(self) -> None:
        if self._terms != self.widget.terms:
            self._terms = self.widget.terms
            self.root.replaceChildren()
            for term, meaning in self.widget.terms:
                make("code", make("dt", self.root)).textContent = term
                make("dd", self.root).append(*_marked(meaning))


class ConsoleNode(Node):
    def build(self) -> None:
        self.caption = make("span", self.root, "label")
        self._lines = make("pre", self.root, "console", tabindex="0")
        self._text = ""

    def update(self) -> None:
        if self._text != self.widget.text:
            self._text = self._lines.textContent = self.widget.text
            self._lines.scrollTop = self._lines.scrollHeight


class TableNode(Node):
    css = "table"

    def build(self) -> None:
        self._table = make("table", self.root)
        self._cells: list[list[Any]] = []

    def _lay_out(self, rows: Sequence[Sequence[object]]) -> None:
        self._shown.clear()
        self._table.replaceChildren()
        header, body = make("tr", make("thead", self._table)), make("tbody", self._table)
        self._cells = [[make("th", header, scope="col") for _ in rows[0]]]
        for row in rows[1:]:
            line = make("tr", body)
            self._cells.append(
                [make("th", line, scope="row"), *(make("td", line) for _ in row[1:])]
            )

    def update(self) -> None:
        rows = [self.widget.header, *self.widget.rows]
        if list(map(len, rows)) != list(map(len, self._cells)):
            self._lay_out(rows)
        self.put(self._table, "aria-label", self.label)
        for row, cells in zip(rows, self._cells, strict=True):
            for content, cell in zip(row, cells, strict=True):
                text, tone = Message(content) if isinstance(content, str) else content
                self.put(cell, "textContent", text)
                self.put(cell, "data-tone", tone)


class FigureNode(Node):
    css = "plot"

    def build(self) -> None:
        self._surface = Surface(make("canvas", self.root, role="img"))
        self._style = self._surface.element.style
        self._drawn: object = None

    def update(self) -> None:
        self.put(self._surface.element, "aria-label", self.label)
        self.put(self._style, "height", f"{self.widget.height * self.host.zoom}px")
        view = self._surface.view()
        look = self.widget.stamp, view.buffer_size, self.host.theme, self.label
        if view.css_width > 1 and (self.widget.stamp is None or look != self._drawn):
            self._drawn = look
            self.widget.draw(self._surface.canvas(view, self.host.theme, self.host.zoom))


class RowNode(Node):
    css = "row"

    def build(self) -> None:
        self.inside = self.root


class GroupNode(Node):
    css = "group"

    def __init__(self, widget: Group, host: BrowserHost) -> None:
        self.tag = "section" if widget.folded is None else "details"
        super().__init__(widget, host)

    def build(self) -> None:
        self.caption = make("h2" if self.tag == "section" else "summary", self.root)
        self.inside = make("div", self.root)

    def update(self) -> None:
        if self.tag == "details":
            self.put(self.root, "open", not self.widget.folded)
