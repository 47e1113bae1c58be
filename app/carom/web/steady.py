"""Keeps the reader's place, under the pointer and for the keyboard, while the controls change."""

import contextlib
from collections.abc import Iterator
from typing import Any

from js import document, window

from carom.web.browser import options

_CLICKED = "button, summary, a, .toggle"
_FOCUSABLE = "button:enabled, summary"  # not a field, which would raise a phone's keyboard


class Steady:
    def __init__(self) -> None:
        self.mid_click = False  # the controls must stay as they are until the button comes up
        self._pressed: Any = None

    def hear(self, event: Any) -> None:
        """A pointer went down or up, or a key took over from it."""
        down = event.type == "pointerdown"
        self.mid_click = down and event.button == 0 and bool(event.target.closest(_CLICKED))
        if down or event.type == "keydown":
            self._pressed = event.target.closest("#myCanvas, [data-key]") if down else None

    def _top(self) -> float | None:
        box = self._pressed.getBoundingClientRect() if self._pressed else None
        return float(box.top) if box and box.height else None

    @contextlib.contextmanager
    def kept(self) -> Iterator[None]:
        """What was last pressed stays where it is on the screen, and the focus stays near."""
        top, focused = self._top(), document.activeElement
        around = focused.parentElement, focused.closest("section")
        yield
        if not focused.isConnected or focused.matches(":disabled"):
            heirs = (part.querySelector(_FOCUSABLE) for part in around if part and part.isConnected)
            if (heir := next(filter(None, heirs), None)) and not _focus_moved_on(focused):
                heir.focus(options(preventScroll=True))
        if top is not None and (moved := self._top()) is not None and abs(moved - top) >= 1:
            window.scrollBy(0, moved - top)


def _focus_moved_on(focused: Any) -> bool:
    return document.activeElement not in (focused, document.body)
