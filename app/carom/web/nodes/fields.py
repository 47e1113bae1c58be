"""The widgets that take input."""

import math
from typing import Any

from js import Carom, document

from carom.lab.kit.texts import number
from carom.web.browser import make
from carom.web.nodes.node import Node

_COMPLAINT_SECONDS = 0.5


class ButtonNode(Node):
    tag = "button"

    def update(self) -> None:
        self.put(self.root, "textContent", self.label)
        self.put(self.root, "className", "primary" if self.widget.primary else "")
        self.put(self.root, "disabled", not self.widget.enabled)

    def react(self, event: Any) -> None:
        if event.type == "click":
            self.widget.press()


class EntryNode(Node):
    css = "field"

    def build(self) -> None:
        label = make("label", self.root)
        self.caption = make("span", label, "label")
        self._input = make("input", label, type=getattr(self.widget, "kind", "number"))
        self._problem = make("div", self.root, "problem", role="alert")
        self._refused_at: object = None
        self._refused_when = 0.0
        self._settle = True

    def drop_complaint(self) -> None:
        # Not at once: the click that leaves a field is also what commits it.
        if self.host.now() > self._refused_when + _COMPLAINT_SECONDS:
            self._refused_at = None

    def shown_value(self) -> str:
        if self.widget.kind == "color":
            return str(Carom.painter.hex(self.widget.value, self.host.theme.blue))
        return str(self.widget.value)

    def parse(self, typed: str) -> object:
        return typed

    def update(self) -> None:
        self.put(self._input, "readOnly", self.widget.set is None)
        editing = self.widget.set is not None and document.activeElement == self._input
        # What is being typed stays, and so does a refused entry until the value moves on.
        if self._settle or not (editing or self._refused_at == self.widget.value):
            self._settle, self._refused_at = False, None
            self._complain("")
            self.put(self._input, "value", self.shown_value())

    def _complain(self, problem: str) -> None:
        self.put(self._problem, "textContent", problem)
        self.put(self._input, "aria-invalid", "true" if problem else "false")

    def react(self, event: Any) -> None:
        if self.widget.set is None:
            self._input.select()
            return
        self.forget(self._input, "value")
        if event.type == "change":
            try:
                self.widget.set(self.parse(self._input.value))
            except ValueError as error:
                self._refused_at, self._refused_when = self.widget.value, self.host.now()
                self._complain(str(error))
            else:
                self._settle = True


class NumberNode(EntryNode):
    def shown_value(self) -> str:
        value = self.widget.value
        if not value % 1 and abs(value) < 1e15:
            return f"{value:z.0f}"
        typed = f"{value:z.12g}"  # what someone typed reads back whole
        return typed if float(typed) == value else f"{value:z.6g}"

    def parse(self, typed: str) -> float:
        low, high = self.widget.low, self.widget.high
        value = float(typed) if typed else math.nan  # the browser gives "" for a non-number
        if not low <= value <= high:
            raise ValueError(self.host.text("range", low=number(low, 6), high=number(high, 6)))
        return value

    def update(self) -> None:
        self.put(self._input, "step", self.widget.step)
        super().update()


class SliderNode(Node):
    tag, css = "label", "slider"

    def build(self) -> None:
        self.caption = make("span", self.root, "label")
        self._output = make("output", self.root, aria_hidden="true")
        self._input = make("input", self.root, type="range")

    def update(self) -> None:
        slider = self.widget
        self.put(self._output, "textContent", slider.shown)
        self.put(self._input, "aria-label", self.label)
        self.put(self._input, "aria-valuetext", slider.shown)
        for name, value in (("min", slider.low), ("max", slider.high), ("step", slider.step)):
            self.put(self._input, name, value)
        self.put(self._input, "value", slider.value)

    def react(self, event: Any) -> None:
        if event.type == "input":
            self.forget(self._input, "value")
            self.widget.set(float(self._input.value))


class ToggleNode(Node):
    tag, css = "label", "toggle"

    def build(self) -> None:
        self._input = make("input", self.root, type="checkbox")
        self.caption = make("span", self.root)

    def update(self) -> None:
        self.put(self._input, "checked", self.widget.value)

    def react(self, event: Any) -> None:
        if event.type == "change":
            self.forget(self._input, "checked")
            self.widget.set(bool(self._input.checked))


class ChoiceNode(Node):
    def build(self) -> None:
        menu = self.widget.menu
        self.root.className = "field" if menu else "choice"
        holder = make("label", self.root) if menu else self.root
        self.caption = make("span", holder, "label")
        self._list = make("select", holder) if menu else make("div", holder, role="group")
        self._items: dict[str, Any] = {}

    def update(self) -> None:
        choice = self.widget
        if list(self._items) != list(choice.options):
            self._shown.clear()
            self._list.replaceChildren()
            tag = "option" if choice.menu else "button"
            self._items = {name: make(tag, self._list, value=name) for name in choice.options}
        self.put(self._list, "aria-label", self.label)
        texts = choice.names or [self.host.text(f"{choice.key}.{name}") for name in self._items]
        for (name, item), text in zip(self._items.items(), texts, strict=True):
            self.put(item, "textContent", text)
            if not choice.menu:
                self.put(item, "aria-pressed", str(name == choice.value).lower())
        if choice.menu:
            self.put(self._list, "value", choice.value)

    def react(self, event: Any) -> None:
        if (event.type, event.target.tagName) in (("change", "SELECT"), ("click", "BUTTON")):
            self.forget(self._list, "value")
            self.widget.set(event.target.value)


class FilePickerNode(Node):
    """The page reads the chosen file, as it does a dropped one."""

    def build(self) -> None:
        self.caption = make("button", self.root)
        self._input = make("input", self.root, type="file", accept=self.widget.accept, hidden="")

    def react(self, event: Any) -> None:
        if event.type == "click" and event.target == self.caption:
            self._input.value = ""  # or the same file could not be chosen twice
            self._input.click()
