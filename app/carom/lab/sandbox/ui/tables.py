"""The Measure tab's numbers: for each ball, for each collision, and for a gas."""

import math

from carom.lab.kit.canvas import Point
from carom.lab.kit.widgets import Note, Readout, Row, Table, Widget
from carom.lab.sandbox.model import units
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.playback.gas import read_gas
from carom.lab.sandbox.playback.measures import centre_of_mass
from carom.lab.sandbox.playback.tally import MOST_LOGGED_BALLS, PRESSURE_SECONDS
from carom.lab.sandbox.ui.quantities import figures, heading
from carom.lab.sandbox.ui.sample import Sample

_ROWS = 5
_ROUND_OFF = 1e-9
_UNKNOWN = "–"


def note(doc: Document, name: str, **values: object) -> Widget:
    return Note(f"sandbox.{name}", doc.host.text(f"sandbox.{name}", **values), "quiet")


def _column(doc: Document, name: str, quantity: str) -> str:
    return f"{doc.host.text(f'sandbox.column.{name}')}\n{units.symbol(doc.start, quantity)}"


def _parts(sample: Sample, vector: Point, scale: float = 0.0) -> list[str]:
    """x and y, or on one line only x. `scale` tells what is round-off."""
    noise = _ROUND_OFF * max(scale, math.hypot(*vector))
    return [figures(part, noise, 4) for part in vector[: 1 if sample.is_on_line else 2]]


def ball_table(doc: Document, sample: Sample) -> list[Widget]:
    """A few balls, with the selected one among them, and then all balls as one."""
    balls, t, reading = sample.frame.scene.balls, doc.host.text, sample.reading
    first = doc.pick.number // _ROWS * _ROWS if doc.pick and doc.pick.is_ball else 0
    speed = sample.momentum_scale / sample.mass if sample.mass else 0.0

    def row(name: str, place: Point, velocity: Point, mass: float, energy: float) -> list[str]:
        momentum = mass * velocity[0], mass * velocity[1]
        vectors = (
            _parts(sample, place),
            _parts(sample, velocity, speed),
            _parts(sample, momentum, mass * speed),
        )
        noise = _ROUND_OFF**2 * reading.kinetic
        return [name, *map("\n".join, vectors), figures(energy, noise, 4)]

    rows = []
    for number, (x, y, r, vx, vy, mass, *_) in enumerate(balls[first : first + _ROWS], first):
        if r:
            rows.append(row(str(number), (x, y), (vx, vy), mass, mass * (vx * vx + vy * vy) / 2))
        else:
            rows.append([str(number), t("sandbox.out"), *3 * [_UNKNOWN]])
    if mass := sample.mass:
        drift = reading.px / mass, reading.py / mass
        rows.append(
            row(t("sandbox.all"), centre_of_mass(sample.scene), drift, mass, reading.kinetic)
        )
    columns = {
        "position": "length",
        "velocity": "speed",
        "momentum": "momentum",
        "kinetic": "energy",
    }
    header = [t("sandbox.column.ball"), *(_column(doc, *column) for column in columns.items())]
    widgets: list[Widget] = [Table("sandbox.ball_table", header, rows)]
    widgets.append(note(doc, "table_note_line" if sample.is_on_line else "table_note"))
    return widgets + ([note(doc, "table_pages")] if len(balls) > _ROWS else [])


def collision_log(doc: Document, sample: Sample) -> list[Widget]:
    t, rows = doc.host.text, []
    if len(doc.start.balls) > MOST_LOGGED_BALLS:
        return [note(doc, "log_crowded", most=MOST_LOGGED_BALLS)]
    if not sample.frame.tally.log:
        return [note(doc, "log_empty")]
    for time, between, impulse, before, after in sample.frame.tally.log:
        scale = max(math.hypot(*velocity) for velocity in before + after)
        when = t("sandbox.at_time", time=figures(time, count=4))
        for n, velocity in enumerate(before):  # a row for each ball, which is named first
            names = doc.names_of(between[::-1] if n else between)
            was, *now = ("\n".join(_parts(sample, v, scale)) for v in (velocity, *after[n : n + 1]))
            outcome = [*now, figures(impulse, count=4)] if now else [t("sandbox.out"), _UNKNOWN]
            rows.append([names if n else f"{when}\n{names}", was, *outcome])
    columns = {"before": "speed", "after": "speed", "impulse": "impulse"}
    header = [t("sandbox.column.collision"), *(_column(doc, *column) for column in columns.items())]
    return [
        Table("sandbox.log", header, rows),
        note(doc, "log_note_line" if sample.is_on_line else "log_note"),
    ]


def gas_readings(doc: Document, sample: Sample) -> list[Widget]:
    if not len(sample.scene.balls):
        return [note(doc, "gas_empty")]
    gas = read_gas(sample.scene, sample.frame.tally.force(sample.reading.time))
    quantities = {"pressure": "pressure", "area": "area", "temperature": "energy", "ratio": ""}
    readouts = []
    for name, quantity in quantities.items():
        value = getattr(gas, name)
        shown = _UNKNOWN if value is None else figures(value, count=4)
        readouts.append(
            Readout(f"sandbox.{name}", shown, quantity and heading(doc, name, quantity))
        )
    told = (
        note(doc, "gas_note", seconds=f"{PRESSURE_SECONDS:g}")
        if gas.area
        else note(doc, "gas_open")
    )
    return [Row("sandbox.gas", readouts), told]
