"""The open lesson's rule in the page. static/js/editor.js has the editor itself."""

from typing import TYPE_CHECKING, Any

from js import Carom

from carom.lab.kit.widgets import Widget
from carom.web.browser import by_id

if TYPE_CHECKING:
    from carom.web.page import Page


class RuleView:
    def __init__(self, page: "Page") -> None:
        self._page = page
        self._card = by_id("rule")
        self._shown: object = ()
        page.on(self._card, "carom:editor", self._hear)

    def _hear(self, event: Any) -> None:
        workbench, news = self._page.lesson.workbench, event.detail
        if workbench is None or news.page != workbench.page:
            return
        if news.kind == "edit":
            workbench.edit(news.text)
        elif news.kind == "run":
            workbench.run()
        elif news.kind == "wanted":
            workbench.open_editor()
        else:
            workbench.editor_state = news.kind

    def show(self) -> list[Widget]:
        """Updates the code on show, and returns the widgets that go under it."""
        bench = self._page.lesson.workbench
        if bench is None:
            self._card.hidden, self._shown = True, ()
            return []
        label = self._page.host.text("rule.title")
        state = bench.page, bench.draft, bench.fault_line or 0, bench.editor_state, label
        if state != self._shown:
            self._card.hidden, self._shown = False, state
            Carom.editor.show(*state)
        return bench.widgets()
