"""Checks that keep a world's numbers within what the engine can multiply."""

from typing import Any

from carom.core import checks
from carom.core.engine.tolerances import LARGEST


def bounded(name: str, value: Any) -> float:
    if type(value) is float and -LARGEST <= value <= LARGEST:
        return value
    number = checks.finite(name, value)
    if abs(number) > LARGEST:
        raise ValueError(f"{name} must be within ±{LARGEST:g}, not {number:g}")
    return number


def sizeable(name: str, value: Any) -> float:
    number = bounded(name, value)
    if number < 1 / LARGEST:
        checks.positive(name, number)
        raise ValueError(f"{name} must be at least {1 / LARGEST:g}, not {number:g}")
    return number


def radius(value: Any, width: float, height: float) -> float:
    r = checks.non_negative("r", value)
    if 2 * r > width or 2 * r > height:
        raise ValueError(
            f"r is too large: a ball of radius {r:g} does not fit {width:g}×{height:g}"
        )
    return r
