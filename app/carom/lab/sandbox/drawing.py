"""The scene on the canvas, with the measures and marks that are switched on."""

import math
from array import array
from typing import Any

from carom import Circle, Rect, Segment
from carom.lab.kit.canvas import Canvas
from carom.lab.kit.lesson import clamp
from carom.lab.kit.plot import short
from carom.lab.sandbox import geometry
from carom.lab.sandbox.desk import Desk
from carom.lab.sandbox.geometry import LONGEST_ARROW, RING_GAP, Grip
from carom.lab.sandbox.measures import read
from carom.lab.sandbox.scene import BallValues, Scene, Shape, Thing
from carom.lab.sandbox.stage import rounded
from carom.lab.sandbox.trails import Trail

# From slow to fast. Lightness rises all the way, so the order shows without colour vision too.
SPEED_COLORS = (
    *("#3f5bd8", "#5a59dc", "#7a55d8", "#9b50cc", "#ba4cb6", "#d34c99"),
    *("#e65479", "#f26559", "#f77c3b", "#f69522", "#efae12"),
)
_LONGEST_COLOR = 64
_MOST_OUTLINED = 200
_MOST_MARKED = 1000  # more arrows or trails would be a blot, and slow to paint
_TRAIL_POINTS, _LONGEST_TRAIL, _LONGEST_PATH = 8000, 40, 3600
_FAR = 1e5  # a canvas draws nothing reliably beyond this


def _row(shape: Shape) -> tuple[float, ...]:
    """As the painter's `obstacles` reads it."""
    if isinstance(shape, Circle):
        return 0, shape.x, shape.y, shape.r, 0
    if isinstance(shape, Rect):
        return 1, shape.x, shape.y, shape.right, shape.bottom
    return 2, shape.x1, shape.y1, shape.x2, shape.y2


class Display:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.shows = dict.fromkeys(("arrows", "by_speed", "trails", "path"), False)
        self._px = 1.0
        self._trails, self._path = Trail(), Trail()
        self._colors: tuple[str | None, ...] = ()
        self._palette: list[str] = []
        self._shades = array("I")
        self._obstacles: tuple[Shape, ...] = ()
        self._rows = array("d")
        self._scaled_for: Scene | None = None
        self._usual_speed = 0.0

    def reset(self, *shown: str) -> None:
        self.shows = {name: name in shown for name in self.shows}
        self.rescale()

    def rescale(self) -> None:
        self._scaled_for, self._usual_speed = None, 0.0

    @property
    def usual_speed(self) -> float:
        """What arrows and colours are scaled to. It holds still through all but drastic edits."""
        start = self._desk.start
        if start is not self._scaled_for:
            energy = max(0.0, read(start, 0).energy)
            speed = math.sqrt(2 * energy / sum(start.masses)) if energy else 0.0
            speed = speed or 200 * self._desk.stage.unit
            if not self._usual_speed / 8 < speed < self._usual_speed * 4:
                self._usual_speed = rounded(speed, 1)
            self._scaled_for = start
        return self._usual_speed

    @property
    def marked(self) -> range:
        """The balls that get arrows and trails."""
        count = self._desk.start.count
        return range(0, count, math.ceil(count / _MOST_MARKED) or 1)

    @property
    def arrow_seconds(self) -> float:
        length = clamp(300 / math.sqrt(1 + len(self.marked)), 6, 50)
        return length * self._desk.stage.unit / self.usual_speed

    def grips(self, scene: Scene, playing: bool) -> list[Grip]:
        """A moving ball has none: they could not be caught."""
        desk = self._desk
        if desk.pick is None or (playing and desk.pick.is_ball):
            return []
        stage, px = desk.stage, self._px * desk.stage.unit
        found = geometry.grips(scene, stage, scene.thing(desk.pick), px, self.arrow_seconds)
        left, top = stage.to_scene(6 * self._px, 6 * self._px)
        right, bottom = stage.to_scene(stage.width - 6 * self._px, stage.height - 6 * self._px)
        return [g._replace(x=clamp(g.x, left, right), y=clamp(g.y, top, bottom)) for g in found]

    def _refresh(self, scene: Scene) -> None:
        if scene.colors is not self._colors:
            self._colors = scene.colors
            shades = {color: shade for shade, color in enumerate(dict.fromkeys(scene.colors))}
            self._palette = [c if c and len(c) <= _LONGEST_COLOR else "" for c in shades]
            self._shades = array("I", map(shades.__getitem__, scene.colors))
        if scene.obstacles is not self._obstacles:
            self._obstacles = scene.obstacles
            self._rows = array("d", [value for shape in scene.obstacles for value in _row(shape)])

    def draw(self, canvas: Canvas, draft: Scene | None) -> None:
        desk, theme, shows = self._desk, canvas.theme, self.shows
        scene = draft or desk.start
        stage, self._px = desk.stage, canvas.px
        place = stage.place
        self._refresh(scene)
        sides = array("d", [scene.width, scene.height])
        canvas.batch("box", sides, place, color=theme.solid, margin=theme.grid)
        if scene.obstacles:
            canvas.batch("obstacles", self._rows, place, color=theme.solid)

        paint: dict[str, Any] = {"palette": self._palette, "fallback": theme.blue}
        if shows["by_speed"]:
            paint |= {"palette": SPEED_COLORS, "fastest": 2 * self.usual_speed}
        if shows["trails"] and scene.count:
            balls = self.marked
            most = int(clamp(_TRAIL_POINTS / len(balls), 2, _LONGEST_TRAIL))
            self._trails.follow(desk.timeline, balls, most)
            states = self._trails.up_to(desk.scene, balls)
            shades = self._shades[:: balls.step]
            canvas.batch("trails", states, place, shades, count=len(balls), **paint)
        outline = theme.ink if scene.count <= _MOST_OUTLINED else ""
        if not draft and (flights := desk.timeline.flights):
            state, ahead = flights.lines, desk.timeline.time - flights.since
        else:
            state, ahead = (draft or desk.scene).state, 0.0
        canvas.batch("balls", state, place, self._shades, ahead=ahead, outline=outline, **paint)
        if shows["path"] and desk.pick is not None and desk.pick.is_ball:
            balls = range(desk.pick.number, desk.pick.number + 1)
            self._path.follow(desk.timeline, balls, _LONGEST_PATH)
            states = self._path.up_to(desk.scene, balls)
            canvas.batch(
                "trails", states, place, count=1, palette=[], fallback=theme.ink, alpha=0.8
            )
        if shows["arrows"]:
            self._draw_arrows(canvas, (draft or desk.scene).state_of(self.marked))
        if shows["by_speed"]:
            self._draw_key(canvas)

    def _draw_arrows(self, canvas: Canvas, state: "array[float]") -> None:
        place, ink, seconds = self._desk.stage.place, canvas.theme.ink, self.arrow_seconds
        canvas.batch("arrows", state, place, color=ink, seconds=seconds, longest=LONGEST_ARROW)

    def _draw_key(self, canvas: Canvas) -> None:
        px, theme = canvas.px, canvas.theme
        left, top, step = 10 * px, canvas.height - 36 * px, 11 * px
        width = step * len(SPEED_COLORS)
        canvas.rect(
            left - 5 * px, top - 5 * px, width + 10 * px, 36 * px, fill=theme.paper, alpha=0.9
        )
        steps = array("d", [left, top, left + width, top + 9 * px])
        canvas.batch("swatches", steps, (1, 0, 0), palette=SPEED_COLORS)
        fastest = self._desk.host.text("sandbox.key", speed=short(2 * self.usual_speed))
        canvas.text("0", left, top + 20 * px, size=12, align="left", halo=False)
        canvas.text(fastest, left + width, top + 20 * px, size=12, align="right", halo=False)

    def draw_marks(self, canvas: Canvas, draft: Scene | None, playing: bool) -> None:
        """The selection with its knobs, and the collision that the reader stepped to."""
        desk, theme, px = self._desk, canvas.theme, canvas.px
        if (hit := desk.timeline.hit) and not draft:
            (x, y), (nx, ny) = desk.stage.to_canvas(*hit.point), hit.normal
            reach = 26 * px
            ends = [(x - nx * reach, y - ny * reach), (x + nx * reach, y + ny * reach)]
            canvas.line(ends, theme.ink, width=1.5, dash=3)
            canvas.circle(x, y, 4.5 * px, fill=theme.red, stroke=theme.paper, width=1.5)
        if desk.pick is None:
            return
        scene = draft or (desk.scene if desk.pick.is_ball else desk.start)
        thing = scene.thing(desk.pick)
        self._outline(canvas, thing)
        for grip in self.grips(scene, playing):
            x, y = desk.stage.to_canvas(grip.x, grip.y)
            if grip.aims and isinstance(thing, BallValues):
                canvas.line(
                    [desk.stage.to_canvas(thing.x, thing.y), (x, y)], theme.ink, width=1, dash=3
                )
                self._draw_arrows(canvas, array("d", thing[:5]))
                canvas.knob(x, y, theme.ink)
            else:
                side = 9 * px
                canvas.rect(
                    x - side / 2, y - side / 2, side, side, fill=theme.paper, stroke=theme.ink
                )

    def _outline(self, canvas: Canvas, thing: Thing) -> None:
        stage, ink, gap = self._desk.stage, canvas.theme.ink, RING_GAP * canvas.px
        if isinstance(thing, Segment):
            ends = [stage.to_canvas(thing.x1, thing.y1), stage.to_canvas(thing.x2, thing.y2)]
            canvas.line(ends, ink, width=3)
        elif isinstance(thing, Rect):
            width, height = thing.width * stage.scale, thing.height * stage.scale
            canvas.rect(*stage.to_canvas(thing.x, thing.y), width, height, stroke=ink)
        elif (r := thing.r * stage.scale + gap) < _FAR:
            canvas.circle(*stage.to_canvas(thing.x, thing.y), r, stroke=ink, width=1.5, dash=4)
