"""The scenes that the browser keeps. Nothing of the reader's own is ever dropped to make room.

Each is a scene file under "sandbox.scene.NAME", where NAME is a number for the reader's own;
an empty text is a free place. "sandbox.open" names the scene or the preset that was open.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from carom import Scene
from carom.lab.kit.host import Host

RECEIVED = "received"  # the last link or file, until it is edited
EARLIER = "earlier"  # the last prepared start that an edit in mid-run replaced
_SAVE_AFTER = 0.3  # seconds without an edit
_LONGEST_GAP = 32  # numbers in a row with nothing under them
_LONGEST_NAME = 60
_TITLE = re.compile(r'"title": ("(?:[^"\\\n]|\\.)*")')


def shortened(text: str) -> str:
    text = "".join(c if c.isprintable() else " " for c in text[: _LONGEST_NAME + 1]).strip()
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


class Slot:
    def __init__(self, name: str, text: str = "") -> None:
        self.name = name
        self.title = ""
        self.scene: Scene | None = None  # read when first opened
        self.stored = hash(text)  # tells whether another tab has written there since
        self.failed = False
        if found := _TITLE.search(text[:8000]):
            with suppress(ValueError):
                self.title = json.loads(found[1])

    @property
    def is_own(self) -> bool:
        return self.name.isdecimal()

    @property
    def kind(self) -> str:
        return "own" if self.is_own else self.name


class SavedScenes:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.slots = [Slot(name, text) for name, text in self._stored()]
        self.last_open = host.recall("sandbox.open") or ""
        self._open: Slot | str = ""
        self._unsaved: dict[Slot, Scene] = {}
        self._saving: Iterator[None] | None = None
        self._wait = 0.0

    def _text(self, name: str) -> str | None:
        return self._host.recall(f"sandbox.scene.{name}")

    def _write(self, name: str, text: str) -> bool:
        return self._host.keep(f"sandbox.scene.{name}", text)

    def _stored(self) -> Iterator[tuple[str, str]]:
        number = last = 0
        while (number := number + 1) <= last + _LONGEST_GAP:
            if (text := self._text(str(number))) is not None:
                last = number
            if text:
                yield str(number), text
        for name in (RECEIVED, EARLIER):
            if text := self._text(name):
                yield name, text

    def find(self, name: str) -> Slot | None:
        return next((slot for slot in self.slots if slot.name == name), None)

    def _free_name(self) -> str:
        taken = {slot.name for slot in self.slots}
        return next(n for n in map(str, count(1)) if n not in taken and not self._text(n))

    def new_slot(self, name: str = "") -> Slot:
        return self.find(name) or Slot(name or self._free_name())

    def take(self, slot: Slot) -> Scene:
        """Raises SceneError if what is stored is not a scene."""
        if slot.scene is None:
            text = self._text(slot.name) or ""
            slot.scene, slot.stored = Scene.from_json(text), hash(text)
        return slot.scene

    def put(self, slot: Slot, scene: Scene) -> None:
        if slot not in self.slots:
            if self.find(slot.name):  # it was removed, and its number has been used again
                slot.name = self._free_name()
            self.slots.append(slot)
        if scene is not slot.scene:
            slot.scene, slot.title = scene, scene.title
            self._unsaved[slot] = scene
            self._saving, self._wait = None, _SAVE_AFTER

    def remove(self, slot: Slot) -> None:
        self.slots.remove(slot)
        self._unsaved.pop(slot, None)
        if hash(self._text(slot.name) or "") == slot.stored:
            self._write(slot.name, "")
        slot.scene, slot.stored, self._saving = None, hash(""), None
        # There may be room now.
        self._unsaved |= {s: s.scene for s in self.slots if s.failed and s.scene}

    def note_open(self, source: Slot | str) -> None:
        self._open = source
        if source not in self._unsaved:
            self._host.keep("sandbox.open", source if isinstance(source, str) else source.name)

    @property
    def busy(self) -> bool:
        return bool(self._unsaved)

    @property
    def failed(self) -> bool:
        """Whether some of the reader's work would not survive a reload."""
        return any(slot.failed and (slot.is_own or slot is self._open) for slot in self.slots)

    def work(self, seconds: float, deadline: float) -> None:
        self._wait -= seconds
        if self._unsaved and self._wait <= 0:
            self._saving = self._saving or self._save()
            for _ in self._saving:
                if self._host.now() >= deadline:
                    return
            self._saving = None

    def flush(self) -> None:
        self.work(_SAVE_AFTER, float("inf"))

    def _save(self) -> Iterator[None]:
        # The reader's own work first, in case there is room for only some.
        for slot in sorted(self._unsaved, key=lambda slot: not slot.is_own):
            try:
                pieces = []
                for piece in self._unsaved[slot].iter_json():
                    pieces.append(piece)
                    yield
            except ValueError:  # the run took a number beyond what a file can hold
                slot.failed = True
            else:
                self._store(slot, "".join(pieces))
            del self._unsaved[slot]
            if slot is self._open and not slot.failed:
                self.note_open(slot)

    def _store(self, slot: Slot, text: str) -> None:
        if slot.is_own and hash(self._text(slot.name) or "") != slot.stored:
            # Another tab has written there. Keep both.
            slot.name, slot.stored = self._free_name(), hash("")
        saved = self._write(slot.name, text)
        if not saved and slot.name != EARLIER and self._text(RECEIVED):
            self._write(RECEIVED, "")  # its file or link still has it
            self.slots = [s for s in self.slots if s.name != RECEIVED or s.scene]
            saved = self._write(slot.name, text)
        slot.failed = not saved
        if saved:
            slot.stored = hash(text)
