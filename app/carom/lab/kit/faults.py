"""What went wrong in a learner's code, and how to say it in their language.

Python and Carom raise their errors in English. So each English text in errors.json is also a
pattern: a message that fits it is worded again from the same key.
"""

import functools
import json
import re
from typing import NamedTuple

from carom.lab.kit.host import Host

_PHRASES = ("rest", "wanted")  # placeholders that hold more English, rather than names or values


class Fault(NamedTuple):
    key: str  # of the text that explains it
    line: int | None = None
    detail: str = ""
    kind: str = ""  # the exception's class, if `detail` is its message


class FaultError(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def _generality(english: str) -> tuple[bool, int]:
    return not english.startswith("{rest}"), -len(re.sub(r"\{\w+\}", "", english))


@functools.cache
def _patterns(table: bytes) -> dict[str, str]:
    """Those with the most fixed words come first, so that a general one does not hide them."""
    texts = sorted(json.loads(table).items(), key=lambda pair: _generality(pair[1]))
    return {
        key: re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(english)) for key, english in texts
    }


def _translated(host: Host, english: str, patterns: dict[str, str]) -> str | None:
    for key, pattern in patterns.items():
        if key.startswith("error.") and (match := re.fullmatch(pattern, english)):
            values = {
                name: _translated(host, part, patterns) if name in _PHRASES else part
                for name, part in match.groupdict().items()
            }
            if None not in values.values():
                return host.text(key, **values)
    return None


def translated(host: Host, english: str, kind: str = "") -> str:
    """A message that no pattern fits is quoted, after a word on its `kind` of error."""
    patterns = _patterns(host.asset("texts/en/errors.json"))
    general = f"quoted.{kind}" if f"quoted.{kind}" in patterns else "quoted"
    return _translated(host, english, patterns) or host.text(general, message=english)


def describe(fault: Fault, host: Host) -> str:
    key, line, detail, kind = fault
    if kind and detail:
        detail = host.text("rule.kind", kind=kind, message=translated(host, detail, kind))
    words = host.text(key, detail=detail or kind)
    return host.text("rule.line", line=line, words=words) if line else words
