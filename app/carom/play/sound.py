"""Beeps, which need no files."""

from carom.core.checks import non_negative
from carom.play.stage import Beep, current

_WAVES = ("sine", "square", "triangle", "sawtooth", "noise")
_MOST_IN_A_FRAME = 8  # a pile of balls can hit hundreds of times


def beep(
    pitch: float = 440,
    seconds: float = 0.08,
    *,
    to: float | None = None,
    wave: str = "triangle",
    volume: float = 0.5,
    delay: float = 0,
) -> None:
    """Play a note of `pitch` hertz, after `delay` seconds. With `to`, it slides to that pitch.

    `wave` is "sine", "square", "triangle", "sawtooth" or "noise", and `volume` is from 0 to 1.
    """
    if wave not in _WAVES:
        raise ValueError(f"wave must be one of {', '.join(_WAVES)}, not {wave!r:.60}")
    pitches = non_negative("pitch", pitch), non_negative("to", pitch if to is None else to)
    loudness = min(non_negative("volume", volume), 1)
    note = Beep(
        *pitches, non_negative("seconds", seconds), loudness, wave, non_negative("delay", delay)
    )
    if len(current.stage.beeps) < _MOST_IN_A_FRAME:
        current.stage.beeps.append(note)
