"""The frame loop, and the open lesson shown in the page."""

import traceback
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy

from carom.lab.catalogue import open_lesson
from carom.lab.kit.lesson import Lesson
from carom.lab.kit.timing import FrameClock
from carom.lab.kit.view import View
from carom.lab.kit.widgets import Message
from carom.web.browser import by_id, listen, options
from carom.web.controls import Controls
from carom.web.host import BrowserHost
from carom.web.painter import Surface
from carom.web.rule_view import RuleView, hear

# Digits that change in every frame cannot be read, and would cost more than the drawing.
_WIDGET_INTERVAL_MS = 100
_ANNOUNCE_AFTER_MS = 400


class Page:
    lesson: Lesson

    def __init__(self) -> None:
        self.host = BrowserHost(self.changed, self._fail)
        self.surface = Surface(by_id("myCanvas"))
        self.controls = Controls(self.host)
        self._rule_view = RuleView(self.host)
        self._lessons: dict[str, Lesson] = {}
        self._name = ""
        self.fault: Message | None = None  # shown until the reader tries something else
        self._clock = FrameClock()
        self._stale = True
        self._aspect = 0.0
        self._widgets_due = 0.0
        self._announce_at: float | None = None
        self._messages: dict[str, Message | None] = {}
        self._frame_proxy = create_proxy(self._frame)

    def start(self) -> None:
        self._follow_shell()
        self.on(
            by_id("rule"), "carom:editor", lambda news: hear(self.lesson.workbench, news.detail)
        )
        self.on(js.document, "carom:change", lambda _: self._follow_shell())
        self.on(js.window, "resize", lambda _: self.host.follow_shell())
        self.on(js.window, "pagehide", lambda _: self.lesson.leave())
        self.on(js.document, "visibilitychange", self._visibility)
        # A scroll bar that comes or goes resizes the canvas without resizing the window.
        js.ResizeObserver.new(create_proxy(lambda *_: self.changed())).observe(by_id("screen"))
        self._frame(js.performance.now())
        js.Carom.ready()

    def on(
        self, target: Any, events: str, handler: Callable[[Any], object], *, redraw: bool = True
    ) -> None:
        def guarded(event: Any) -> None:
            try:
                handler(event)
            except Exception:
                self._fail()
            if redraw:
                self.changed()

        listen(target, events, guarded)

    def changed(self) -> None:
        self._stale = True

    def view(self) -> View:
        return self.surface.view((self.lesson.width, self.lesson.height))

    def _fail(self) -> None:
        """A fault of ours stops this lesson and is shown; the rest of the page goes on."""
        js.console.error(traceback.format_exc())
        self.lesson.playing = False
        cause = traceback.format_exc(limit=0).strip()
        self.fault = Message(self.host.text("failure.lesson", cause=cause), "bad")
        self._show_message("notice", self.fault)

    def _visibility(self, _: Any) -> None:
        if js.document.hidden:
            self.lesson.leave()

    def _follow_shell(self) -> None:
        shell = js.Carom.shell
        self.host.follow_shell()
        if shell.page != self._name:
            if shell.page not in self._lessons:
                self._lessons[shell.page] = open_lesson(shell.page, self.host)
            if self._name:
                self.lesson.leave()
            self._name, self.lesson = shell.page, self._lessons[shell.page]
            self.fault = None
            self.controls.clear()
        if query := shell.query:
            # Off the address, so that a reload keeps the reader's work and not the link's.
            js.history.replaceState(None, "", f"#{self._name}")
            shell.query = ""
            self.lesson.open_query(query)

    def _frame(self, timestamp: float) -> None:
        js.requestAnimationFrame(self._frame_proxy)
        seconds = self._clock.elapsed(timestamp)
        stale, self._stale = self._stale, False
        try:
            busy = self.lesson.busy
            if busy:
                self.lesson.advance(seconds)
            if busy or stale:
                self._draw()
            if stale or (busy and (timestamp >= self._widgets_due or not self.lesson.busy)):
                self._widgets_due = timestamp + _WIDGET_INTERVAL_MS
                self._show_widgets(timestamp)
        except Exception:
            self._fail()
        if self._announce_at is not None and timestamp >= self._announce_at:
            self._announce_at = None
            by_id("announcer").textContent = by_id("verdict").textContent

    def _draw(self) -> None:
        lesson = self.lesson
        if (aspect := lesson.width / lesson.height) != self._aspect:
            self._aspect = aspect
            by_id("screen").style.setProperty("--aspect", str(aspect))
        canvas = self.surface.canvas(self.view(), self.host.theme, self.host.zoom)
        lesson.draw(canvas)
        lesson.draw_focus(canvas)

    def _show_widgets(self, timestamp: float) -> None:
        lesson = self.lesson
        regions = {"toolbar": lesson.toolbar(), "panel": lesson.panel(), "below": lesson.below()}
        self.controls.show(regions | {"rule-controls": self._rule_view.show(lesson.workbench)})
        notice = (
            self.fault or lesson.notice or (lesson.workbench.notice if lesson.workbench else None)
        )
        if self._show_message("notice", notice) and notice and notice.tone == "bad":
            # On a phone, the control that led to it is a screen or two below.
            js.document.querySelector(".stage").scrollIntoView(options(block="nearest"))
        verdict = lesson.verdict()
        if self._show_message("verdict", verdict):
            by_id("verdict").hidden = verdict is None
            self._announce_at = timestamp + _ANNOUNCE_AFTER_MS

    def _show_message(self, place: str, message: Message | None) -> bool:
        if message == self._messages.get(place):
            return False
        self._messages[place] = message
        element = by_id(place)
        element.textContent, element.dataset.tone = message or Message("")
        return True
