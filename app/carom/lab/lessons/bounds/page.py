"""The page of #bounds: the two sprites, the reader's own images, and the table of verdicts."""

from dataclasses import dataclass
from functools import partial

from carom.lab.kit.canvas import Canvas, Picture
from carom.lab.kit.host import Host
from carom.lab.kit.lesson import Handle, Lesson, Pointer, clamp
from carom.lab.kit.widgets import (
    Button,
    Choice,
    Figure,
    FilePicker,
    Message,
    Note,
    Row,
    Table,
    Widget,
)
from carom.lab.lessons.bounds.drawing import draw_scene, draw_views
from carom.lab.lessons.bounds.sprites import (
    METHODS,
    Judgement,
    Placed,
    Sprite,
    enlarged,
    mask_of,
    without_faint_pixels,
)
from carom.lab.lessons.bounds.stopwatch import Stopwatch, tick_of

SPRITES = ("round", "long", "hollow")
EXAMPLES = {
    "miss": (("long", 380, 265), ("round", 452, 128)),
    "false_hit": (("long", 380, 265), ("round", 496, 231)),
    "hole": (("hollow", 400, 250), ("round", 404, 247)),
}
LONGEST_SIDE = 330
SMALL_SIDE = 80  # up to this, an image is enlarged
_SLOT_KEYS = ("bounds.a", "bounds.b")
_IMAGE_TYPES = "image/png,image/jpeg,image/webp,image/gif"
_READINGS = 5 * len(METHODS)  # after each move, one a frame

# A reading takes up to two ticks of the clock, and a browser set for privacy has long ticks.
_LONGEST_TICK = 0.02
_LONGEST_TICK_IN_A_DRAG = 0.003


@dataclass
class Slot:
    """Sprite A or B."""

    kind: str
    x: int
    y: int
    own: Sprite | None = None


class Bounds(Lesson):
    width, height = 800.0, 500.0
    largest_file = 40 * 2**20

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.slots = [Slot(*place) for place in EXAMPLES["miss"]]
        self.outlines = "all"
        self.judgement: Judgement | None = None  # until the sprites are decoded
        self.stopwatches = {method: Stopwatch(host.now) for method in METHODS}
        self._readings_due = 0
        self._turn = 0
        self._tick = tick_of(host.now)
        self._last_moved = self.slots[1]
        self._sprites: dict[str, Sprite] = {}
        for kind in SPRITES:
            data = host.asset(f"sprites/{kind}.png")
            host.decode_image(data, LONGEST_SIDE, partial(self._take_sprite, kind))

    def _take_sprite(self, kind: str, picture: Picture | None) -> None:
        if picture is None:
            raise ValueError(f"static/sprites/{kind}.png is damaged")
        self._sprites[kind] = Sprite(picture)
        self._judge()

    def _judge(self) -> None:
        pair = [
            Placed(sprite, slot.x, slot.y)
            for slot in self.slots
            if (sprite := slot.own if slot.kind == "own" else self._sprites.get(slot.kind))
        ]
        if len(pair) == 2:
            self.judgement = Judgement(*pair)
            self._readings_due = _READINGS

    # Measuring

    @property
    def busy(self) -> bool:
        longest = _LONGEST_TICK if self.held is None else _LONGEST_TICK_IN_A_DRAG
        return self._readings_due > 0 and self._tick <= longest

    def advance(self, seconds: float) -> None:
        if self.judgement:
            self._readings_due -= 1
            self._turn = (self._turn + 1) % len(METHODS)
            method = METHODS[self._turn]
            self.stopwatches[method].read(self.judgement.tests[method])

    # Choosing and moving

    def _show_example(self, name: str) -> None:
        for slot, place in zip(self.slots, EXAMPLES[name], strict=True):
            slot.kind, slot.x, slot.y = place
        self.notice = None
        self._judge()

    def _choose(self, slot: Slot, kind: str) -> None:
        slot.kind, self.notice = kind, None
        self._judge()

    def _set_outlines(self, outlines: str) -> None:
        self.outlines = outlines

    def _move(self, slot: Slot, x: float, y: float) -> None:
        slot.x, slot.y = round(clamp(x, 0, self.width)), round(clamp(y, 0, self.height))
        self._last_moved = slot
        self._judge()

    def handles(self) -> list[Handle]:
        """B first: it is drawn on top, and is the one that the arrow keys start with."""
        if self.judgement is None:
            return []
        return [
            Handle(slot.x, slot.y, placed.sprite.size / 2, partial(self._move, slot))
            for slot, placed in zip(self.slots[::-1], self.judgement.pair[::-1], strict=True)
        ]

    def handle_at(self, pointer: Pointer) -> int | None:
        """The sprite whose pixel is under the pointer, and failing that one that is near."""
        for index, placed in enumerate(self.judgement.pair[::-1] if self.judgement else ()):
            if placed.covers(pointer.x, pointer.y):
                return index
        return super().handle_at(pointer)

    # The reader's own images

    def open_file(self, name: str, data: bytes) -> None:
        self._open(self._last_moved, name, data)

    def _open(self, slot: Slot, name: str, data: bytes) -> None:
        self.host.decode_image(data, LONGEST_SIDE, partial(self._take_own, slot, name))

    def _take_own(self, slot: Slot, name: str, picture: Picture | None) -> None:
        if picture is None or not (solid := mask_of(picture).area):
            problem = "unreadable" if picture is None else "invisible"
            self.notice = Message(self.t(f"bounds.file.{problem}", name=name), "bad")
            return
        opaque = self.t("bounds.file.opaque") if solid == picture.width * picture.height else ""
        counted = without_faint_pixels(picture)
        faint = self.t("bounds.file.faint") if counted.rgba != picture.rgba else ""
        before, longest, resized = picture.original_size, max(picture.width, picture.height), ""
        if longest <= SMALL_SIDE:
            counted = enlarged(counted, 2 * SMALL_SIDE // longest)
        if (after := (counted.width, counted.height)) != before:
            sizes = {"before": "{} × {}".format(*before), "after": "{} × {}".format(*after)}
            change = "enlarged" if longest <= SMALL_SIDE else "scaled_down"
            resized = self.t(f"bounds.file.{change}", **sizes)
        slot.own = Sprite(counted)
        self._choose(slot, "own")
        letter = "A" if slot is self.slots[0] else "B"
        remarks = {"opaque": opaque, "faint": faint, "resized": resized}
        self.notice = Message(self.t("bounds.file.opened", name=name, letter=letter, **remarks))

    # What to show

    def draw(self, canvas: Canvas) -> None:
        canvas.clear()
        if self.judgement:
            outlines = [method for method in METHODS[:-1] if self.outlines in (method, "all")]
            draw_scene(self.host, canvas, self.judgement, outlines)

    def verdict(self) -> Message | None:
        if (judgement := self.judgement) is None:
            return None
        truth = "hit" if judgement.hits["mask"] else "apart"
        wrong = [method for method in METHODS if judgement.outcome(method) != "right"]
        if not wrong:
            return Message(self.t(f"bounds.agree.{truth}"), "good")
        names = self.t("bounds.comma").join(self.t(f"bounds.short.{method}") for method in wrong)
        return Message(self.t(f"bounds.disagree.{truth}", names=names), "bad")

    def toolbar(self) -> list[Widget]:
        """The pickers are here, so that what is said of a file shows just under them."""
        examples = [
            Button(f"bounds.example.{name}", partial(self._show_example, name)) for name in EXAMPLES
        ]
        pickers = [
            FilePicker(f"{key}.open", partial(self._open, slot), _IMAGE_TYPES)
            for key, slot in zip(_SLOT_KEYS, self.slots, strict=True)
        ]
        show = Note("bounds.example", self.t("bounds.example"), "quiet")
        return [Row("examples", [show, *examples]), Row("pickers", pickers)]

    def _row(self, judgement: Judgement, method: str) -> list[str | Message]:
        outcome, seconds = judgement.outcome(method), self.stopwatches[method].seconds
        verdict = self.t(f"bounds.outcome.{'exact' if method == 'mask' else outcome}")
        return [
            self.t(f"bounds.method.{method}"),
            self.t("bounds.says.hit" if judgement.hits[method] else "bounds.says.apart"),
            Message(verdict, "good" if outcome == "right" else "bad"),
            "…" if seconds is None else f"{seconds * 1e6:,.{2 if seconds < 1e-6 else 1}f} µs",
        ]

    def _menu(self, key: str, slot: Slot) -> Choice:
        kinds = [*SPRITES, "own"] if slot.own else SPRITES
        return Choice(key, slot.kind, partial(self._choose, slot), kinds, menu=True)

    def panel(self) -> list[Widget]:
        if (judgement := self.judgement) is None:
            return []
        header = [self.t(f"bounds.column.{name}") for name in ("method", "says", "verdict", "cost")]
        menus = map(self._menu, _SLOT_KEYS, self.slots)
        outlines = ["all", *METHODS[:-1], "none"]
        menu = Choice("bounds.outlines", self.outlines, self._set_outlines, outlines, menu=True)
        timed = self._tick <= _LONGEST_TICK
        return [
            Figure("bounds.views", partial(draw_views, self.host, judgement), 340),
            Table("bounds.verdicts", header, [self._row(judgement, name) for name in METHODS]),
            Row("menus", [*menus, menu]),
            Note("bounds.hint", self.t("bounds.hint" if timed else "bounds.untimed"), "quiet"),
        ]
