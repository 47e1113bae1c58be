"""The Measure tab: what to show on the canvas, readings, and the plots."""

import math
from collections.abc import Sequence
from functools import partial

from carom.lab.kit.canvas import Canvas
from carom.lab.kit.plot import Plot
from carom.lab.kit.texts import number
from carom.lab.kit.widgets import Figure, Note, Readout, Row, Toggle, Widget
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.playback.measures import Speeds, read
from carom.lab.sandbox.ui.drawing import marked

FEWEST_FOR_HISTOGRAM = 30
_SHOWS = ("arrows", "by_speed", "trails", "path")
_BINS = 20
_SHORTEST_AXIS = 5.0
_PLOT_HEIGHT = 132
_QUICKLY_MEASURED = 2000  # balls
_LONGEST_REFRESH = 1.0  # seconds; after a longer gap, the tab has just been opened


def figures(value: float, noise: float = 0.0) -> str:
    """About five significant figures. What is smaller than `noise` is round-off."""
    if abs(value) <= noise:
        return "0"
    if not 1e-3 <= abs(value) < 1e9:
        return f"{value:.3g}".replace("-", "−")
    return number(value, max(0, 4 - math.floor(math.log10(abs(value)))))


class MeasureTab:
    def __init__(self, doc: Document) -> None:
        self._doc, self._t = doc, doc.host.text
        self._scene, self._run = doc.scene, doc.timeline.run
        self._reading = read(doc.scene, 0)
        self._readings_taken = 0
        self._due = 0.0
        self._shown_at = -math.inf

    def _refresh(self, moving: bool) -> None:
        doc, now = self._doc, self._doc.host.now()
        resting = moving and now < self._due and doc.timeline.run is self._run
        if not resting and (doc.scene is not self._scene or doc.timeline.run is not self._run):
            self._scene, self._run = doc.scene, doc.timeline.run
            self._reading = read(doc.scene, doc.timeline.time)
            self._readings_taken += 1
            # A crowd is read less often.
            self._due = now + min(0.05 + len(doc.scene.balls) / 2500, 1.0)

    def _toggle(self, name: str, shown: bool) -> None:
        view = self._doc.view
        view.shows, view.usual_speed = view.shows | {name} if shown else view.shows - {name}, 0.0

    def _note(self, name: str, **values: object) -> Widget:
        return Note(f"sandbox.{name}", self._t(f"sandbox.{name}", **values), "quiet")

    def widgets(self) -> list[Widget]:
        shows, pick, moving = self._doc.view.shows, self._doc.pick, self._doc.player.busy
        toggles = [Toggle(f"sandbox.{n}", n in shows, partial(self._toggle, n)) for n in _SHOWS]
        widgets: list[Widget] = [Row("sandbox.shows", toggles)]
        if "path" in shows and not (pick and pick.is_ball):
            widgets.append(self._note("path_hint"))
        if shows & {"arrows", "trails"} and (every := marked(self._doc.start).step) > 1:
            widgets.append(self._note("sampled", every=every))
        away, self._shown_at = self._doc.host.now() - self._shown_at, self._doc.host.now()
        if moving and away > _LONGEST_REFRESH and len(self._doc.start.balls) > _QUICKLY_MEASURED:
            return widgets  # the tab answers first; a crowd's plots follow with the next refresh
        self._refresh(moving)
        reading = self._reading
        plots = {"energy_plot": self._draw_energy, "momentum_plot": self._draw_momentum}
        if len(self._scene.balls) >= FEWEST_FOR_HISTOGRAM:
            plots = {"histogram": self._draw_histogram, **plots}
        stamp = self._readings_taken
        widgets += [Figure(f"sandbox.{n}", plots[n], _PLOT_HEIGHT, stamp=stamp) for n in plots]
        noise = 1e-9 * self._momentum_scale()
        readouts = [
            Readout("sandbox.energy", figures(reading.energy)),
            Readout("sandbox.px", figures(reading.px, noise)),
            Readout("sandbox.py", figures(reading.py, noise)),
        ]
        return [*widgets, Row("sandbox.readings", readouts), self._note("walls_note")]

    def _momentum_scale(self) -> float:
        """The momentum if all the balls moved as one."""
        return math.sqrt(2 * self._reading.kinetic * sum(self._scene.balls.column("mass")))

    def _draw_series(
        self,
        canvas: Canvas,
        label: str,
        series: Sequence[tuple[str, str, float]],
        least: tuple[float, float],
    ) -> None:
        """Each series is (a field of Reading, colour, dash). The y axis spans at least `least`."""
        now, end = self._reading, self._run.end
        edges = [self._run.log.extremes(name, end) for name, _, _ in series]
        for (name, _, _), pair in zip(series, edges, strict=True):
            for edge in pair if now.time >= self._run.log.latest else ():
                edge.append((now.time, getattr(now, name)))
        low = 1.15 * min([least[0], *(y for lower, _ in edges for _, y in lower)])
        high = 1.15 * max([least[1], *(y for _, upper in edges for _, y in upper)])
        span = 0, max(_SHORTEST_AXIS, end)
        plot = Plot(canvas, span, (low, high), self._t("sandbox.time"), self._t(label))
        if now.time < end:
            ends = [plot.at(now.time, -math.inf), plot.at(now.time, math.inf)]
            canvas.line(ends, canvas.theme.ink, width=1)
        for (lower, upper), (_, color, dash) in zip(edges, series, strict=True):
            plot.band(lower, upper, color, dash=dash)
        plot.legend([(self._t(f"sandbox.series.{n}"), color, dash) for n, color, dash in series])

    def _draw_energy(self, canvas: Canvas) -> None:
        series = [("kinetic", canvas.theme.orange, 0.0)]
        if self._reading.falling or any(span.most[0].falling for span in self._run.log.spans):
            series.append(("energy", canvas.theme.green, 4))
        self._draw_series(canvas, "sandbox.energy_axis", series, (0, 0))

    def _draw_momentum(self, canvas: Canvas) -> None:
        series = [("px", canvas.theme.blue, 0), ("py", canvas.theme.purple, 4)]
        least = self._momentum_scale() / 100  # or round-off would be blown up to fill the plot
        self._draw_series(canvas, "sandbox.momentum_axis", series, (-least, least))

    def _draw_histogram(self, canvas: Canvas) -> None:
        speeds, theme = Speeds(self._scene, self._reading.kinetic, _BINS), canvas.theme
        curve = [(v, speeds.expected(v)) for v in (speeds.top * i / 48 for i in range(49))]
        # Set by the curve while the bars allow, so that the axis does not jitter.
        most = max(1.4 * max(count for _, count in curve), *speeds.counts)
        labels = self._t("sandbox.speed_axis"), self._t("sandbox.balls_axis")
        plot = Plot(canvas, (0, speeds.top), (0, most), *labels)
        for index, count in enumerate(speeds.counts):
            if count:
                plot.bar(index * speeds.step, (index + 1) * speeds.step, count, theme.blue)
        plot.line(curve, theme.orange)
        plot.legend([(self._t("sandbox.maxwell"), theme.orange, 0)])
