"""The reader's programs in the browser's storage, which other tabs share.

`make.count` is the highest number given out. `make.N` has a program's name, code and step, or is
empty once it is removed. Its images are apart, in `make.N.images`, so typing does not rewrite them.
"""

import json
from typing import NamedTuple

from carom.lab.kit.host import Host
from carom.play.program import Program, images_as_text, images_from_text

_MOST_PROGRAMS = 100_000  # in case the count is damaged


class Work(NamedTuple):
    program: Program
    step: int = 0  # of the guided path, or 0 for a program that is not on it


def _texts(work: Work) -> tuple[str, str]:
    name, code, images = work.program
    entry = json.dumps({"name": name, "code": code, "step": work.step})
    return entry, json.dumps(images_as_text(images)) if images else ""


def _work(entry: str, images: str) -> Work | None:
    try:
        fields, pictures = json.loads(entry), images_from_text(json.loads(images or "{}"))
        return Work(
            Program(str(fields["name"]), str(fields["code"]), pictures), int(fields["step"])
        )
    except (ValueError, TypeError, KeyError, AttributeError):
        return None


class SavedPrograms:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.works: dict[int, Work] = {}
        self.not_kept: set[int] = set()  # storage refused these, so they last as long as the tab
        self._seen: dict[int, tuple[str, str]] = {}  # what storage held when this tab last looked
        self.refresh()

    def _stored(self, number: int) -> tuple[str, str]:
        recall = self._host.recall
        return recall(f"make.{number}") or "", recall(f"make.{number}.images") or ""

    def _count(self) -> int:
        count = self._host.recall("make.count") or ""
        return min(int(count[:9]), _MOST_PROGRAMS) if count.isdecimal() else 0

    def refresh(self) -> None:
        """Take in what other tabs have done."""
        for number in sorted({*range(1, self._count() + 1), *self.works} - self.not_kept):
            if (stored := self._stored(number)) != self._seen.get(number):
                self._seen[number] = stored
                if work := _work(*stored):
                    self.works[number] = work
                else:
                    self.works.pop(number, None)

    def _is_ours(self, number: int) -> bool:
        return self._stored(number) == self._seen.get(number, ("", ""))

    def add(self, work: Work) -> int:
        """Under a new number, and a name that no other has."""
        self.refresh()
        number = max([self._count(), *self._seen, *self.works]) + 1
        while not self._is_ours(number):
            number += 1
        taken, name = {each.program.name for each in self.works.values()}, work.program.name
        names = (f"{name} {copy}" if copy > 1 else name for copy in range(1, len(taken) + 2))
        free = next(each for each in names if each not in taken)
        self._write(number, work._replace(program=work.program._replace(name=free)))
        return number

    def put(self, number: int, work: Work) -> int:
        """Returns its number: a new one, if another tab has changed it unseen."""
        if not self._is_ours(number):
            self.not_kept.discard(number)
            return self.add(work)
        self._write(number, work)
        return number

    def _write(self, number: int, work: Work) -> None:
        keep, old = self._host.keep, self.works.get(number)
        self.works[number] = work
        if old and old.program.images is work.program.images and number not in self.not_kept:
            entry, images = _texts(work._replace(program=work.program._replace(images={})))
            images_kept = True
        else:
            entry, images = _texts(work)
            images_kept = keep(f"make.{number}.images", images)
        counted = number <= self._count() or keep("make.count", str(number))
        if keep(f"make.{number}", entry) and counted and images_kept:
            self.not_kept.discard(number)
        else:
            self.not_kept.add(number)
        self._seen[number] = self._stored(number)

    def remove(self, number: int) -> None:
        if self._is_ours(number):
            self._host.keep(f"make.{number}", "")
            self._host.keep(f"make.{number}.images", "")
        self.not_kept.discard(number)
        self._seen.pop(number, None)
        del self.works[number]
        self.refresh()
