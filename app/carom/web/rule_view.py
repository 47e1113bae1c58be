"""The open lesson's code in the page. static/js/editor.js has the editor itself."""

from typing import Any

from js import Carom

from carom.lab.kit.host import Host
from carom.lab.kit.lesson import CodeCard
from carom.lab.kit.widgets import Widget
from carom.web.browser import by_id


def hear(workbench: CodeCard | None, news: Any) -> None:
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


class RuleView:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._card = by_id("rule")
        self._shown: object = ()

    def show(self, bench: CodeCard | None) -> list[Widget]:
        """Updates the code on show, and returns the widgets that go under it."""
        if bench is None:
            self._card.hidden, self._shown = True, ()
            return []
        label = self._host.text("rule.title")
        state = bench.page, bench.edition, bench.code, *bench.marked, bench.editor_state, label
        if state != self._shown:
            self._card.hidden, self._shown = False, state
            Carom.editor.show(*state)
        return bench.widgets()
