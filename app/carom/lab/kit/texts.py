"""The texts of one language, and numbers as people read them."""

import json
from pathlib import Path


class Texts:
    """Every static/texts/LANG/*.json as one table. A missing key is a KeyError."""

    def __init__(self, static: Path, lang: str) -> None:
        self._table: dict[str, str] = {}
        for path in sorted((static / "texts" / lang).glob("*.json")):
            self._table |= json.loads(path.read_text("utf-8"))

    def __call__(self, key: str, /, **values: object) -> str:
        return self._table[key].format_map(values)


def number(value: float, places: int = 1) -> str:
    """At most `places` decimals, with a real minus sign and never −0."""
    if abs(value) >= 1e12:
        return f"{value:.3g}".replace("-", "−")
    text = f"{value:z,.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", "−")
