"""A lesson's editable rule: the learner's draft, the rule that runs, and the exercise."""

import inspect
import linecache
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from carom.lab.kit.host import Host
from carom.lab.kit.learner_code import Fault, FaultError, Output, Runner
from carom.lab.kit.widgets import Button, Console, Group, Message, Note, Row, Widget

Rule = Callable[..., Any]
Words = Callable[[], str]  # worded when shown, so that they follow the language
_T = TypeVar("_T")
_RULES_KEPT = 5


class Exercise(Protocol):
    """What a lesson with a workbench provides."""

    @property
    def cases(self) -> Sequence[Any]: ...

    def probe(self, rule: Rule) -> object:
        """Call the rule as the lesson now would, changing nothing."""

    def judge(self, rule: Rule, case: Any) -> Words | None:
        """What the rule gets wrong in this case, if anything."""

    def show_case(self, case: Any) -> None: ...


class _Edit(NamedTuple):
    source: str
    rule: Rule


def source_of(function: Rule) -> str:
    """From its `def` on, as it stands in its module."""
    code = inspect.unwrap(function).__code__
    # Not inspect.getsource, which first searches every module that is loaded.
    lines = inspect.getblock(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :])
    return "".join(line for line in lines if not line.startswith("@"))


def yes_or_no(answer: object) -> bool:
    if not isinstance(answer, int):
        raise FaultError(Fault("rule.not_bool", None, repr(answer)[:60]))
    return bool(answer)


class Workbench:
    def __init__(
        self, host: Host, page: str, original: Rule, given: Mapping[str, object], lesson: Exercise
    ) -> None:
        """`given` has the names that the learner's code can use with no import."""
        self.page = page
        self._host, self._original, self._lesson = host, original, lesson
        self._given = {"math": math, **given}
        self._runner = Runner(host.now)
        self._edits: list[_Edit] = []  # the last one runs; the others are there to fall back on
        self._output = Output()
        self._fault: tuple[Fault, str] | None = None  # with the source that it is in
        self._outcome: tuple[int, Words | None] | None = None
        self._discarded = host.recall(f"{page}.rule.discarded") or ""
        self._kept = True
        self.wants_canvas_seen = False
        self.original_source = source_of(original)
        self.draft = host.recall(f"{page}.rule") or self.original_source
        self.editor_state = "closed"  # then "loading", and "open" or "failed"

    @property
    def rule(self) -> Rule:
        """Tells one running rule from another. To call it, use `apply`."""
        return self._edits[-1].rule if self._edits else self._original

    def apply(self, use: Callable[[Rule], _T]) -> _T:
        """`use(rule)`, falling back on earlier rules. So `use` must change nothing itself."""
        reported = False
        while self._edits:
            try:
                with self._runner.guard(self._output):
                    return use(self._edits[-1].rule)
            except FaultError as error:
                failed = self._edits.pop()
                if not reported:
                    self._fault, self._outcome, reported = (error.fault, failed.source), None, True
        return use(self._original)

    # What the learner does

    def open_editor(self) -> None:
        if self.editor_state != "open":
            self.editor_state = "loading"

    def edit(self, draft: str) -> None:
        if draft != self.draft:
            self.draft, self._outcome = draft, None
            stored = "" if draft == self.original_source else draft
            self._kept = self._host.keep(f"{self.page}.rule", stored)

    def _define(self) -> Rule:
        return self._runner.define(self.draft, self._original.__name__, self._given)

    def run(self) -> bool:
        """Swap the draft in, if it gets through a trial."""
        self._fault = self._outcome = None
        try:
            # The trial has its own copy, whose prints and globals are dropped if all goes well.
            self._output = Output()
            with self._runner.guard(self._output):
                self._lesson.probe(self._define())
            self._output = Output()
            with self._runner.guard(self._output):
                rule = self._define()
        except FaultError as error:
            self._fault = error.fault, self.draft
            return False
        self._edits = [*self._edits, _Edit(self.draft, rule)][-_RULES_KEPT:]
        return True

    def check(self) -> None:
        if not self.run():
            return
        cases = self._lesson.cases
        for index, case in enumerate(cases):
            try:
                with self._runner.guard(self._output):
                    problem = self._lesson.judge(self.rule, case)
            except FaultError as error:
                self._fault = error.fault, self._edits.pop().source
                problem = partial(self._host.text, "exercise.error")
            if problem:
                self._outcome = index + 1, problem
                self._lesson.show_case(case)
                self.wants_canvas_seen = True
                return
        self._outcome = len(cases), None

    def _replace_draft(self, draft: str) -> None:
        """Sets the learner's code aside, where it can be brought back from."""
        if self.draft != self.original_source or draft == self._discarded:
            self._discarded = "" if self.draft == self.original_source else self.draft
            self._host.keep(f"{self.page}.rule.discarded", self._discarded)
        self.edit(draft)

    def dismiss_notice(self) -> None:
        self._outcome = None

    def restore(self) -> None:
        self._replace_draft(self.original_source)
        self._edits, self._output = [], Output()
        self._fault = self._outcome = None

    # What the learner sees

    @property
    def fault_line(self) -> int | None:
        """The line to mark, while the draft is still the code that went wrong."""
        return self._fault[0].line if self._fault and self._fault[1] == self.draft else None

    @property
    def notice(self) -> Message | None:
        """What the case on the canvas shows, to stand beside it."""
        problem = self._outcome[1] if self._outcome else None
        return Message(problem(), "bad") if problem else None

    def _status(self) -> Note | None:
        t = self._host.text
        if self._fault:
            key, line, detail = self._fault[0]
            place = t("rule.line", line=line) if line else ""
            words = f"{place}{t(key, detail=detail)}\n"
            if self._fault[1] != self.draft:
                return Note("rule.status", words + t("rule.run_again"), "quiet")
            words += t("rule.fallback")
            return Note("rule.status", words, "bad", live=True)
        if self.editor_state == "failed":
            return Note("rule.status", t("rule.no_editor"), "bad", live=True)
        running = self._edits[-1].source if self._edits else self.original_source
        if self.draft != running:
            key = "rule.waiting" if self._kept else "rule.not_kept"
            return Note("rule.status", t(key), "quiet", live=True)
        if running != self.original_source:
            return Note("rule.status", t("rule.running"), "good", live=True)
        return Note("rule.status", t("rule.keys"), "quiet") if self.editor_state == "open" else None

    def _exercise(self) -> Widget:
        t = self._host.text
        parts: list[Widget] = [
            Note("exercise.task", t(f"{self.page}.exercise")),
            Group("exercise.hint", [Note("exercise.tip", t(f"{self.page}.hint"), "quiet")], True),
            Row("exercise.buttons", [Button("exercise.check", self.check)]),
        ]
        if self._outcome:
            place, problem = self._outcome
            key, count = (
                "exercise.failed" if problem else "exercise.passed",
                len(self._lesson.cases),
            )
            words = t(key, place=place, count=count, problem=problem() if problem else "")
            parts.append(Note("exercise.result", words, "bad" if problem else "good", live=True))
        return Group("exercise", parts)

    def widgets(self) -> list[Widget]:
        changed = self.draft != self.original_source
        is_open = self.editor_state == "open"
        buttons: list[Widget] = []
        if not is_open:
            buttons.append(Button("rule.edit", self.open_editor, primary=not changed))
        if is_open or changed:
            buttons.append(Button("rule.run", self.run, primary=True))
        if changed or self._edits:
            buttons.append(Button("rule.restore", self.restore))
        if self._discarded:
            buttons.append(Button("rule.bring_back", partial(self._replace_draft, self._discarded)))
        printed = self._output.text
        parts = [self._status(), Console("rule.output", printed) if printed else None]
        return [Row("rule.buttons", buttons), *filter(None, parts), self._exercise()]
