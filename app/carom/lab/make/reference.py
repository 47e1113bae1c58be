"""The reference on the page. Signatures and English come from the library itself.

static/make/reference.zh.json has the Chinese, by the names that are listed here.
"""

import inspect
import json
from typing import Any

import carom
from carom import play
from carom.lab.kit.host import Host
from carom.lab.kit.widgets import Glossary, Group, Note, Widget
from carom.play.inputs import Pointer

TOPICS = {
    "drawing": "clear fill outline line text sparks camera",
    "images": "Image Image.from_text stamp Image.rect Image.overlaps Image.mask",
    "input": "held pressed pointer",
    "rounds": "beep restart elapsed best",
    "shapes": "Circle Rect Segment Polygon Rect.moved Rect.rotated overlaps contact sweep move",
    "world": "World World.add_ball World.add World.remove World.advance World.ignore World.query "
    "World.raycast World.contacts Ball Item Collision",
    "space": "Space Space.add Space.remove Space.move Space.walk Space.carry Space.query "
    "Space.items Space.pairs Space.raycast Movement Hit",
}
_MADE_FOR_YOU = ("Ball", "Item", "Collision", "Movement", "Hit")  # so their fields are listed
_OWNERS = {"Image": "image", "Rect": "shape", "World": "world", "Space": "space"}


def _fields(kind: type) -> str:
    names = [*getattr(kind, "_fields", ()), *inspect.get_annotations(kind), *vars(kind)]
    names = [name for name in dict.fromkeys(names) if not name.startswith("_")]
    return " ".join(f".{name}" for name in names if not callable(getattr(kind, name, None)))


def _signature(function: Any) -> str:
    parts = []
    for each in inspect.signature(function).parameters.values():
        if each.name != "self":
            default = f"{each.default:.3g}" if type(each.default) is float else repr(each.default)
            name = "*" * (each.kind is each.VAR_POSITIONAL) + each.name
            parts.append(name if each.default is each.empty else f"{name}={default}")
    return ", ".join(parts).replace("'", '"')


def entry(name: str) -> tuple[str, str]:
    """How it is written, and its docstring up to the first example."""
    first, _, member = name.partition(".")
    thing = getattr(play if first in play.__all__ else carom, first)
    thing = getattr(thing, member) if member else thing
    shown = f"{_OWNERS[first]}.{member}" if member and not inspect.ismethod(thing) else name
    if isinstance(thing, Pointer) or name in _MADE_FOR_YOU:
        shown = f"{name}: {_fields(thing if isinstance(thing, type) else Pointer)}"
    elif callable(thing):
        shown = f"{shown}({_signature(thing)})"
    return shown, " ".join((thing.__doc__ or "").partition(">>>")[0].split())


class Reference:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._by_language: dict[str, list[Widget]] = {}

    def _topics(self) -> list[Widget]:
        host = self._host
        chinese = json.loads(host.asset("make/reference.zh.json")) if host.language == "zh" else {}
        topics: list[Widget] = [
            Note("reference.about", host.text("reference.about"), "quiet", marked=True)
        ]
        for topic, names in TOPICS.items():
            entries = [(name, *entry(name)) for name in names.split()]
            terms = [(shown, chinese.get(name, meaning)) for name, shown, meaning in entries]
            topics.append(Group(f"reference.{topic}", [Glossary(f"terms.{topic}", terms)], True))
        return topics

    def widget(self) -> Widget:
        if self._host.language not in self._by_language:
            self._by_language[self._host.language] = self._topics()
        return Group("reference", self._by_language[self._host.language])
