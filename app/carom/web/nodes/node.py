"""What the elements of all widgets have in common."""

from typing import Any, cast

from carom.web.browser import make
from carom.web.host import BrowserHost


class Node:
    """Builds a widget's elements once, then touches only what changed."""

    tag, css = "div", ""
    caption: Any = None  # where the label goes
    inside: Any = None  # where the children of a Row or a Group go

    def __init__(self, widget: Any, host: BrowserHost) -> None:
        self.widget, self.host = widget, host
        self._shown: dict[tuple[int, str], object] = {}
        self.root = make(self.tag, css=self.css, data_key=widget.key)
        self.build()

    def build(self) -> None:
        pass

    def show(self) -> None:
        if self.caption is not None:
            self.put(self.caption, "textContent", self.label)
        self.update()

    def update(self) -> None:
        pass

    def react(self, event: Any) -> None:
        """An event came from inside this widget."""

    @property
    def label(self) -> str:
        return cast(str, self.widget.label) or self.host.text(self.widget.key)

    def put(self, element: Any, name: str, value: object) -> None:
        """Set a property, or an attribute if its name has a hyphen."""
        slot = (id(element), name)
        if self._shown.get(slot) != value:
            self._shown[slot] = value
            if "-" in name:
                element.setAttribute(name, value)
            else:
                setattr(element, name, value)

    def forget(self, element: Any, name: str) -> None:
        """The reader changed this property, so what was last put there no longer holds."""
        self._shown.pop((id(element), name), None)
