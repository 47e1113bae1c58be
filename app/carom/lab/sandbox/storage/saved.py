"""The scenes that the browser keeps. Nothing of the reader's own is ever dropped to make room.

Each is a scene file under "sandbox.scene.NAME", where NAME is a number for the reader's own and
"draft." and a number for a draft; an empty text is a free place. "sandbox.open" names the scene
or the preset to open on the next visit.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from carom import Scene, SceneError
from carom.lab.kit.host import Host
from carom.lab.sandbox.model.things import size_of

OWN, DRAFT = "own", "draft"
RECEIVED = "received"  # the last link or file
_EARLIER = "earlier"  # only version 0.1 wrote this one
_KINDS = (OWN, DRAFT, RECEIVED, _EARLIER)  # in the menu's order
_NUMBERED = {OWN: "", DRAFT: "draft."}
_KEY = "sandbox.scene."
# A write as the page closes may not outlive a quit of the browser, so only a large scene waits.
_SAVE_AFTER, _QUICKLY_SAVED = 0.3, 100  # seconds without an edit; balls and obstacles
_LONGEST_GAP = 32  # numbers in a row with nothing under them
_LONGEST_NAME = 60
_TITLE = re.compile(r'"title": ("(?:[^"\\\n]|\\.)*")')


def shortened(text: str) -> str:
    text = "".join(c if c.isprintable() else " " for c in text[: _LONGEST_NAME + 1]).strip()
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def file_stem(title: str) -> str:
    return re.sub(r'[\\/:*?"<>|\s]+', " ", shortened(title)).strip(" .") or "scene"


class Slot:
    """A place for one scene. It gets its number when it is first used."""

    def __init__(self, kind: str, number: int = 0, text: str = "") -> None:
        self.kind, self.number = kind, number
        self.title = ""
        self.scene: Scene | None = None  # read when first opened
        self.stored = hash(text)  # tells whether another tab has written there since
        self.failed = False
        self.lost = False  # to another tab, which changed or removed it
        self.asked_for = False  # named or kept by the reader, and not just a copy
        self.original: Slot | None = None  # the own scene that this draft was just made from
        if found := _TITLE.search(text[:14_000]):
            with suppress(ValueError):
                self.title = json.loads(found[1])

    @property
    def name(self) -> str:
        return _name(self.kind, self.number)


def _name(kind: str, number: int) -> str:
    return f"{_NUMBERED[kind]}{number}" if kind in _NUMBERED else kind


class SavedScenes:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._slots: dict[str, Slot] = {}
        self.last_open = host.recall("sandbox.open") or ""
        self._open: Slot | str = ""
        self._unsaved: dict[Slot, Scene] = {}
        self._saving: Iterator[None] | None = None
        self._wait = 0.0
        self.refresh()

    @property
    def slots(self) -> list[Slot]:
        return sorted(self._slots.values(), key=lambda s: (_KINDS.index(s.kind), s.number))

    def find(self, name: str) -> Slot | None:
        return self._slots.get(name)

    def text(self, name: str) -> str:
        return self._host.recall(_KEY + name) or ""

    def _write(self, name: str, text: str) -> bool:
        return self._host.keep(_KEY + name, text)

    # Other tabs

    def refresh(self, key: str = "") -> None:
        """Take in what others have written under this key of the storage, or under any."""
        if key:
            if found := re.fullmatch(rf"{_KEY}(?:(draft\.)?([1-9]\d*)|received|earlier)", key):
                kind = DRAFT if found[1] else OWN if found[2] else key.removeprefix(_KEY)
                self._notice(kind, int(found[2] or 0))
            return
        for slot in self.slots:
            self._notice(slot.kind, slot.number)
        for kind in _KINDS:
            number = last = 0
            while kind in _NUMBERED and (number := number + 1) <= last + _LONGEST_GAP:
                last = number if self._notice(kind, number) else last
            if kind not in _NUMBERED:
                self._notice(kind, 0)

    def _notice(self, kind: str, number: int) -> bool:
        """Whether that place has ever been used."""
        name = _name(kind, number)
        text, known = self._host.recall(_KEY + name), self.find(name)
        if hash(text or "") != (known.stored if known else hash("")):
            self._slots.pop(name, None)
            if text:
                self._slots[name] = Slot(kind, number, text)
            if known and kind in _NUMBERED and (known in self._unsaved or known.failed):
                self._place(known)  # both tabs have changed it, so both are kept
            elif known:
                known.lost = True
                self._unsaved.pop(known, None)
                self._saving = None
        return text is not None

    # Reading and writing

    def take(self, slot: Slot) -> Scene:
        """Raises SceneError if what is stored is not a scene."""
        if slot.scene is None:
            text = self.text(slot.name)
            slot.scene, slot.stored = Scene.from_json(text), hash(text)
        return slot.scene

    def _place(self, slot: Slot) -> None:
        def is_free(number: int) -> bool:
            name = _name(slot.kind, number)
            return number > 0 and name not in self._slots and not self.text(name)

        if slot.kind in _NUMBERED and not is_free(slot.number):
            slot.number = next(filter(is_free, count(1)))
        if replaced := self.find(slot.name):
            self._unsaved.pop(replaced, None)
        self._slots[slot.name], slot.stored = slot, hash(self.text(slot.name))

    def put(self, slot: Slot, scene: Scene) -> None:
        if self.find(slot.name) is not slot:
            self._place(slot)
            slot.scene = None
        if scene is not slot.scene:
            slot.scene, slot.title = scene, scene.title
            self._unsaved[slot] = scene
            self._saving, self._wait = None, _SAVE_AFTER * (size_of(scene) > _QUICKLY_SAVED)

    def remove(self, slot: Slot) -> None:
        self._notice(slot.kind, slot.number)
        if self.find(slot.name) is slot:
            del self._slots[slot.name]
            self._write(slot.name, "")
            self._unsaved.pop(slot, None)
            self._saving, slot.failed = None, False
            # There may be room now.
            self._unsaved |= {s: s.scene for s in self.slots if s.failed and s.scene}

    def note_open(self, source: Slot | str) -> None:
        """The next visit opens this, or the scene of the reader's own that it is a draft of."""
        original = source.original if isinstance(source, Slot) else None
        self._open = source = original if original and original in self.slots else source
        if source not in self._unsaved:
            self._host.keep("sandbox.open", source if isinstance(source, str) else source.name)

    @property
    def busy(self) -> bool:
        return bool(self._unsaved)

    @property
    def failed(self) -> bool:
        """Whether some of the reader's work would not survive a reload."""
        return any(s.failed and (s.kind in _NUMBERED or s is self._open) for s in self.slots)

    def work(self, seconds: float, deadline: float) -> None:
        self._wait -= seconds
        while self._unsaved and self._wait <= 0:
            # The reader's own work first, in case there is room for only some.
            self._saving = self._saving or self._save(next(filter(self._unsaved.get, self.slots)))
            for _ in self._saving:
                if self._host.now() >= deadline:
                    return
            self._saving = None

    def flush(self) -> None:
        self.work(_SAVE_AFTER, float("inf"))

    def _save(self, slot: Slot) -> Iterator[None]:
        pieces = []
        try:
            # Safari holds half as much of a text that has a character outside Latin-1.
            for piece in self._unsaved[slot].iter_json(ascii_only=True):
                pieces.append(piece)
                yield
        except SceneError:  # the run took a number beyond what a file can hold
            slot.failed = True
        else:
            self._store(slot, "".join(pieces))
        del self._unsaved[slot]
        if slot is self._open and not slot.failed:
            self.note_open(slot)

    def _store(self, slot: Slot, text: str) -> None:
        if slot.kind in _NUMBERED:
            self._notice(slot.kind, slot.number)
        saved = self._write(slot.name, text)
        if not saved and self.text(RECEIVED):
            self._write(RECEIVED, "")  # its file or link still has it
            if (received := self.find(RECEIVED)) and received.scene:
                received.stored, received.failed = hash(""), True
            elif received:
                del self._slots[RECEIVED]
            saved = self._write(slot.name, text)
        slot.failed = not saved
        if saved:
            slot.stored = hash(text)
