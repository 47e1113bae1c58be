"""The Measure tab's figures."""

import math
from collections.abc import Sequence
from itertools import accumulate

from carom.lab.kit.canvas import Canvas, Point
from carom.lab.kit.plot import Plot
from carom.lab.sandbox.model import units
from carom.lab.sandbox.model.document import Document
from carom.lab.sandbox.playback.measures import Speeds
from carom.lab.sandbox.playback.tally import MOST_LOGGED_BALLS
from carom.lab.sandbox.ui.quantities import figures, heading
from carom.lab.sandbox.ui.sample import Sample

_BINS = 20
_SHORTEST_AXIS = 5.0


class Plots:
    def __init__(self, doc: Document, sample: Sample) -> None:
        self._doc, self._t, self._sample = doc, doc.host.text, sample

    def _series(
        self,
        canvas: Canvas,
        quantity: str,
        series: Sequence[tuple[str, str, float]],
        least: tuple[float, float],
    ) -> None:
        """Each series is (a field of Reading, colour, dash). The y axis spans at least `least`."""
        now, run = self._sample.reading, self._sample.run
        edges = [run.log.extremes(name, run.end) for name, _, _ in series]
        for (name, _, _), pair in zip(series, edges, strict=True):
            for edge in pair if now.time >= run.log.latest else ():
                edge.append((now.time, getattr(now, name)))
        low = 1.15 * min([least[0], *(y for lower, _ in edges for _, y in lower)])
        high = 1.15 * max([least[1], *(y for _, upper in edges for _, y in upper)])
        labels = self._t("sandbox.time"), heading(self._doc, quantity, quantity)
        plot = Plot(canvas, (0, max(_SHORTEST_AXIS, run.end)), (low, high), *labels)
        if now.time < run.end:
            ends = [plot.at(now.time, -math.inf), plot.at(now.time, math.inf)]
            canvas.line(ends, canvas.theme.ink, width=1)
        for (lower, upper), (_, color, dash) in zip(edges, series, strict=True):
            plot.line(sorted({*lower, *upper}), color, dash=dash)
        legend = [(self._t(f"sandbox.series.{n}"), color, dash) for n, color, dash in series]
        plot.legend(legend)
        if (pointed := plot.pointed) is None or not edges[0][0]:
            return
        # The edges have a point each for every span of the log, so one index serves them all.
        times = [time for time, _ in edges[0][0]]
        at = min(range(len(times)), key=lambda n: abs(times[n] - pointed))
        lines = [(self._t("sandbox.at_time", time=figures(times[at], count=4)), "")]
        for pair, (name, color, _) in zip(edges, legend, strict=True):
            extremes = [edge[min(at, len(edge) - 1)][1] for edge in pair if edge]
            values = dict.fromkeys(figures(y, 1e-9 * (high - low), 4) for y in extremes)
            lines.append((f"{name}  {' … '.join(values)}", color))
        plot.probe(times[at], lines)

    def energy(self, canvas: Canvas) -> None:
        series, sample = [("kinetic", canvas.theme.orange, 0.0)], self._sample
        if sample.reading.falling or any(span.most[0].falling for span in sample.run.log.spans):
            series.append(("energy", canvas.theme.green, 4))
        self._series(canvas, "energy", series, (0, 0))

    def momentum(self, canvas: Canvas) -> None:
        series = [("px", canvas.theme.blue, 0), ("py", canvas.theme.purple, 4)]
        least = self._sample.momentum_scale / 100  # or round-off would be blown up to fill the plot
        self._series(canvas, "momentum", series, (-least, least))

    def histogram(self, canvas: Canvas) -> None:
        speeds, theme = (
            Speeds(self._sample.scene, self._sample.reading.kinetic, _BINS),
            canvas.theme,
        )
        curve = [(v, speeds.expected(v)) for v in (speeds.top * i / 48 for i in range(49))]
        # Set by the curve while the bars allow, so that the axis does not jitter.
        most = max(1.4 * max(count for _, count in curve), *speeds.counts)
        labels = heading(self._doc, "speed", "speed"), self._t("sandbox.balls_axis")
        plot = Plot(canvas, (0, speeds.top), (0, most), *labels)
        for index, count in enumerate(speeds.counts):
            if count:
                plot.bar(index * speeds.step, (index + 1) * speeds.step, count, theme.blue)
        plot.line(curve, theme.orange)
        plot.legend([(self._t("sandbox.maxwell"), theme.orange, 0)])
        if plot.pointed is not None:
            index = min(int(plot.pointed / speeds.step), _BINS - 1)
            low, middle, high = ((index + share) * speeds.step for share in (0, 0.5, 1))
            end = "∞" if index == _BINS - 1 else figures(high, count=4)
            span = f"{figures(low, count=4)} … {end} {units.symbol(self._doc.start, 'speed')}"
            counted = self._t("sandbox.counted", count=speeds.counts[index])
            expected = self._t("sandbox.expected", count=f"{speeds.expected(middle):.1f}")
            plot.probe(middle, [(span, ""), (counted, theme.blue), (expected, theme.orange)])

    def momenta(self, canvas: Canvas) -> None:
        """Each ball's momentum from the tip of the last, and their sum from the first tail."""
        sample, px, theme = self._sample, canvas.px, canvas.theme
        balls = sample.frame.scene.balls if len(sample.run.start.balls) <= MOST_LOGGED_BALLS else []
        moving = [(number, ball) for number, ball in enumerate(balls) if ball.vx or ball.vy]
        xs = [*accumulate((b.mass * b.vx for _, b in moving), initial=0.0), sample.reading.px]
        ys = [*accumulate((b.mass * b.vy for _, b in moving), initial=0.0), sample.reading.py]
        # The most that one ball could get, so that the scale holds still through most of a run.
        start = sample.run.start
        usual = math.sqrt(2 * max(0.0, start.energy) * max(start.balls.column("mass"), default=0))
        across = max(usual, *map(abs, xs)) / (canvas.width / 2 - 10 * px)
        down = max(usual * any(start.gravity), *map(abs, ys)) / (canvas.height / 2 - 20 * px)
        in_a_pixel = max(across, down) or 1.0
        # Arrows along one line would hide each other, so each gets a row.
        row = 0.0 if any(ys) else min(22 * px, (canvas.height - 50 * px) / (len(moving) + 1))
        middle = canvas.width / 2, canvas.height / 2 + 10 * px

        def at(tip: int, arrow: int) -> Point:
            y = ys[tip] / in_a_pixel + (arrow - len(moving) / 2) * row
            return middle[0] + xs[tip] / in_a_pixel, middle[1] + y

        canvas.clear()
        canvas.line([(0, middle[1]), (canvas.width, middle[1])], theme.grid, width=1)
        canvas.line([(middle[0], 20 * px), (middle[0], canvas.height)], theme.grid, width=1)
        canvas.arrow(at(0, len(moving)), at(-1, len(moving)), theme.ink, width=4, alpha=0.75)
        for arrow, (number, ball) in enumerate(moving):
            (x1, y1), (x2, y2) = at(arrow, arrow), at(arrow + 1, arrow)
            canvas.arrow((x1, y1), (x2, y2), ball.color or theme.blue)
            if math.dist((x1, y1), (x2, y2)) > 14 * px:
                canvas.text(str(number), (x1 + x2) / 2, (y1 + y2) / 2 - 8 * px, size=11.5)
        canvas.text(self._t("sandbox.tip_to_tail"), 0, 9 * px, size=12.5, align="left", bold=True)
        size = figures(math.hypot(xs[-1], ys[-1]), 1e-9 * sample.momentum_scale, 4)
        total = self._t("sandbox.sum", size=size, unit=units.symbol(start, "momentum"))
        canvas.text(total, canvas.width, 9 * px, size=11.5, align="right")
