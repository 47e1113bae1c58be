"""The program in the editor. A starter is never changed: the first change makes a copy."""

import functools
import json
from typing import Any

from carom.lab.kit.host import Host
from carom.lab.make import guide
from carom.lab.make.saved import SavedPrograms, Work
from carom.play.program import Program

GUIDED = "ball"
GAMES = ("breakout", "platformer", "pool", "shooter", "merge", "asteroids")
LONGEST_NAME = 60


def _starters(host: Host) -> dict[str, str]:
    found = {GUIDED: guide.answer(host, 0)}
    for name in GAMES:
        try:
            found[name] = host.asset(f"../examples/games/{name}.py").decode().replace("\r\n", "\n")
        except FileNotFoundError:
            continue
    return found


@functools.cache
def _in_chinese(code: str, comments: bytes) -> str:
    for english, chinese in json.loads(comments).items():
        for form in ("# {}\n", '"""{}"""'):
            code = code.replace(form.format(english), form.format(chinese))
    return code


class Document:
    work: Work

    def __init__(self, host: Host) -> None:
        self._host = host
        self.saved = SavedPrograms(host)
        self.starters = _starters(host)
        self.removed: list[Work] = []
        self.starter = ""  # which one is open, unchanged
        self.number: int | None = None  # or else which of the saved programs
        self.opened = 0  # counts the programs opened, since each has its own undo history
        last = host.recall("make.open") or ""
        if last in map(str, self.saved.works):
            self.open_saved(int(last))
        else:
            self.open_starter(last if last in self.starters else GUIDED)

    @property
    def program(self) -> Program:
        """A starter's name and comments follow the language."""
        if not self.starter:
            return self.work.program
        host, code = self._host, self.work.program.code
        if host.language == "zh":
            code = _in_chinese(code, host.asset("make/comments.zh.json"))
        return Program(host.text(f"make.starter.{self.starter}"), code)

    @property
    def is_kept(self) -> bool:
        return self.number not in self.saved.not_kept

    def open_starter(self, name: str) -> None:
        self.work = Work(Program(name, self.starters[name]), int(name == GUIDED))
        self.starter, self.number = name, None
        self.opened += 1
        self._host.keep("make.open", name)

    def open_saved(self, number: int) -> None:
        self._settle_on(number)
        self.opened += 1

    def open_new(self, work: Work) -> None:
        self.open_saved(self.saved.add(work))

    def _settle_on(self, number: int) -> None:
        self.work, self.starter, self.number = self.saved.works[number], "", number
        self._host.keep("make.open", str(number))

    def go_to(self, step: int) -> None:
        self.work = self.work._replace(step=step)
        if not self.starter:
            self.change()

    def change(self, **fields: Any) -> None:
        """Set any of the program's fields."""
        program = self.program
        if self.starter:
            program = program._replace(name=str(self._host.text("make.copy", name=program.name)))
        work = Work(program._replace(**fields), self.work.step)
        saved, number = self.saved, self.number
        self._settle_on(saved.add(work) if number is None else saved.put(number, work))

    def remove(self) -> None:
        if self.number is not None:
            self.removed.append(self.work)
            self.saved.remove(self.number)
            self.open_starter(GUIDED)

    def bring_back(self) -> None:
        self.open_new(self.removed.pop())

    def follow_storage(self) -> None:
        """Another tab's edit shows here. What it removed stays, and is saved at the next change."""
        self.saved.refresh()
        if self.number in self.saved.works:
            self.work = self.saved.works[self.number]
        else:
            self.number = None
