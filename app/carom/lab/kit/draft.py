"""The code in an editor, kept over reloads, and the versions that it has replaced."""

import json

from carom.lab.kit.host import Host


def _letters(code: str) -> str:
    return "".join(code.split())


class Draft:
    def __init__(self, host: Host, key: str, original: str) -> None:
        self._host, self._key, self.original = host, key, original
        self.text = host.recall(key) or original
        self.is_kept = True
        self.set_aside = self._stored_aside()  # the latest first

    def _stored_aside(self) -> list[str]:
        """The latest has a key of its own, which is all that older copies of the lab know of."""
        try:
            earlier = json.loads(self._host.recall(f"{self._key}.earlier") or "[]")
        except ValueError:
            earlier = []
        latest = self._host.recall(f"{self._key}.discarded")
        versions = [latest, *(earlier if isinstance(earlier, list) else [])]
        return [code for code in versions if code and isinstance(code, str)]

    @property
    def is_changed(self) -> bool:
        return self.text != self.original

    def edit(self, text: str) -> None:
        self.text = text
        self.is_kept = self._host.keep(self._key, text if self.is_changed else "")

    def restore(self) -> None:
        self._replace(self.original, [self.text, *self.set_aside])

    def bring_back(self) -> None:
        """What it replaces goes last, so that asking again reaches every version in turn."""
        self._replace(self.set_aside[0], [*self.set_aside, self.text])

    def _replace(self, text: str, versions: list[str]) -> None:
        trivial = ("", _letters(self.original))  # a stray space is no work to keep
        every = dict.fromkeys([*versions, *self._stored_aside()])  # another tab's too
        worthy = [code for code in every if code != text and _letters(code) not in trivial]
        self.set_aside = worthy
        stored = {"earlier": json.dumps(worthy[1:]), "discarded": next(iter(worthy), "")}
        if all(self._host.keep(f"{self._key}.{name}", value) for name, value in stored.items()):
            self.edit(text)
        else:  # storage is full, and holds the only copy of what is being replaced
            self.text, self.is_kept = text, False
