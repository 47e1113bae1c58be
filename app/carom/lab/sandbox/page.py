"""#sandbox: joins the parts to the page's frames, pointer and keyboard."""

import math
from collections.abc import Callable
from functools import partial

from carom.lab.kit.canvas import Canvas
from carom.lab.kit.host import Host
from carom.lab.kit.lesson import ARROWS, Key, Lesson, Pointer
from carom.lab.kit.texts import number
from carom.lab.kit.widgets import Button, Message, Note, Number, Row, Slider, Widget
from carom.lab.sandbox import geometry
from carom.lab.sandbox.desk import Desk
from carom.lab.sandbox.drawing import Display
from carom.lab.sandbox.editing import Drag, Editor
from carom.lab.sandbox.geometry import Grip
from carom.lab.sandbox.keeping import Keeper
from carom.lab.sandbox.panel import LONGEST_RUN, Panel
from carom.lab.sandbox.player import SPEEDS, Player
from carom.lab.sandbox.scene import Pick, Scene
from carom.lab.sandbox.status import status
from carom.lab.sandbox.tasks import Tasks

# Seconds of work in a frame. With the drawing on top, two frames still fit in a tenth of a second.
FRAME_BUDGET = 0.014
_TIMELINE_STEP = 0.01
_MOST_HOVERED = 2000  # in a larger scene, the cursor does not look for what is under it
_PUSHES = {"a": (-1, 0), "d": (1, 0), "w": (0, -1), "s": (0, 1)}
_RESIZES = {"+": 2, "=": 2, "-": -2, "_": -2}
# The tab that a preset opens on, and what it shows on the canvas.
_PRESET_VIEWS = {
    "cradle": ("", "arrows"),
    "gas": ("measure", "by_speed"),
    "brownian": ("measure", "path"),
    "empty": ("build",),
}


class Sandbox(Lesson):
    largest_file = 50 * 2**20

    def __init__(self, host: Host) -> None:
        self.desk = Desk(host)
        self.player = Player(self.desk, host.now)
        super().__init__(host)
        self.tasks = Tasks(host.now)
        self.editor = Editor(self.desk)
        self.display = Display(self.desk)
        self.keeper = Keeper(self.desk, self.tasks, self._opened)
        self.side = Panel(self)
        self._drag: Drag | None = None
        self._last_work = 0.0
        self.keeper.resume()

    # What the frame reads and sets lives in the parts.

    @property
    def width(self) -> float:  # type: ignore[override]
        return self.desk.stage.width

    @property
    def height(self) -> float:  # type: ignore[override]
        return self.desk.stage.height

    @property
    def playing(self) -> bool:
        return self.player.playing

    @playing.setter
    def playing(self, playing: bool) -> None:
        self.player.play(playing)

    @property
    def notice(self) -> Message | None:
        return self.desk.notice

    @notice.setter
    def notice(self, message: Message | None) -> None:
        self.desk.notice = message

    # Coming and going

    def _opened(self, preset: str) -> None:
        self.playing = preset not in ("", "empty") and not self.host.reduced_motion
        self.display.rescale()
        if preset:
            tab, *shown = _PRESET_VIEWS.get(preset, ("",))
            self.side.tab = tab or self.side.tab
            self.display.reset(*shown)
            if "path" in shown:
                self.desk.pick = Pick(True, 0)

    def open_query(self, query: str) -> None:
        _, found, link = f"&{query}".partition("&scene=")
        if found:
            self.keeper.open_link(link.partition("&")[0])

    def open_file(self, name: str, data: bytes) -> None:
        self.keeper.open_file(name, data)

    def leave(self) -> None:
        self._drag = None
        self.player.interrupt()
        self.desk.shelf.flush()

    def toggle_play(self) -> None:
        self.notice = None
        super().toggle_play()

    def undo(self) -> None:
        if self.desk.history.past:
            self.playing = False
            self.desk.undo()

    def redo(self) -> None:
        if self.desk.history.future:
            self.playing = False
            self.desk.redo()

    # Frames

    @property
    def busy(self) -> bool:
        return self.player.busy or bool(self.tasks.running) or self.desk.shelf.busy

    def advance(self, seconds: float) -> None:
        began = self.host.now()
        if self.host.was_pressed() and self._last_work > FRAME_BUDGET / 2:
            self._last_work = 0.0
            return  # this frame shows the answer to the press, and the work can wait
        self.desk.shelf.work(seconds, began + FRAME_BUDGET / 2)
        self.tasks.work(began + FRAME_BUDGET)
        if self._live_drag or "crowd" in self.tasks.running:  # both start from the scene in view
            self.player.interrupt()
        else:
            self.player.advance(seconds, began + FRAME_BUDGET)
        self._last_work = self.host.now() - began

    @property
    def draft(self) -> Scene | None:
        """The scene as it would be if the drag in hand ended now."""
        return drag.draft if (drag := self._live_drag) else None

    def draw(self, canvas: Canvas) -> None:
        self.display.draw(canvas, self.draft)
        if not self.keeper.taking_picture:
            self.display.draw_marks(canvas, self.draft, self.playing)

    # Controls

    def verdict(self) -> Message:
        return status(self.desk, self.player)

    def _scrub(self, time: float) -> None:
        end = self.desk.timeline.end
        self.player.go_to(end if time > end - _TIMELINE_STEP else time)

    def _set_speed(self, index: float) -> None:
        self.player.speed = SPEEDS[int(index)]

    def toolbar(self) -> list[Widget]:
        player, timeline = self.player, self.desk.timeline
        speed = f"{player.speed:g}×" if player.speed >= 1 else f"1/{1 / player.speed:g}×"
        time = timeline.time if self.playing or timeline.searching else timeline.goal
        first, last = timeline.earliest, max(timeline.end, time)
        shown = self.t("sandbox.seconds", time=number(time, 2))
        typed = round(time, 2) if self.playing else time
        clock: list[Widget] = [
            Slider("sandbox.timeline", time, self._scrub, first, last, _TIMELINE_STEP, shown),
            Number("sandbox.time", typed, player.go_to, first, math.ceil(last) + LONGEST_RUN, 0.1),
        ]
        play = self.play_button()
        if player.jump_is_slow and not timeline.arrived:
            play = play._replace(label=self.t("sandbox.stop"), press=partial(player.play, False))
        return [
            play,
            Button("sandbox.restart", player.restart),
            Button("sandbox.back", partial(player.step, -1)),
            Button("step", partial(player.step, 1)),
            Button("next_collision", player.next_collision),
            Slider(
                "speed", SPEEDS.index(player.speed), self._set_speed, 0, len(SPEEDS) - 1, 1, speed
            ),
            Row("sandbox.clock", clock),
        ]

    def panel(self) -> list[Widget]:
        return self.side.widgets()

    def below(self) -> list[Widget]:
        if (kind := self.tasks.current) is None:
            return []
        words = self.t(f"sandbox.task.{kind}", percent=int(100 * self.tasks.progress))
        progress: list[Widget] = [
            Note("sandbox.progress", words),
            Button("sandbox.cancel", self.tasks.cancel),
        ]
        return [Row("sandbox.task", progress)]

    # Pointer

    @property
    def _live_drag(self) -> Drag | None:
        """A drag lapses if anything else changes the scene under it."""
        if self._drag and self._drag.base is not self.desk.scene:
            self._drag = None
        return self._drag

    def _under(self, pointer: Pointer) -> tuple[Pick | None, Grip | None]:
        desk = self.desk
        at = desk.stage.to_scene(pointer.x, pointer.y)
        slack = max(pointer.slack, 1) * desk.stage.unit
        grips = self.display.grips(desk.scene, self.playing)
        if grips and (thing := desk.selected) is not None:
            grip = min(grips, key=lambda grip: math.dist(at, grip[:2]))
            # On a small thing the knobs crowd round, and its middle must still move it.
            if math.dist(at, grip[:2]) <= min(slack, math.dist(at, geometry.centre(thing))):
                return desk.pick, grip
        return geometry.find(desk.scene, *at, slack), None

    def cursor(self, pointer: Pointer) -> str:
        if self._live_drag:
            return "grabbing"
        if self.desk.start.size > _MOST_HOVERED:
            return "default"
        pick, grip = self._under(pointer)
        return "crosshair" if grip else "grab" if pick else "default"

    def pointer_down(self, pointer: Pointer) -> None:
        desk = self.desk
        desk.pick, grip = self._under(pointer)
        self._drag = None
        if desk.pick is not None:
            at, slack = desk.stage.to_scene(pointer.x, pointer.y), pointer.slack * desk.stage.unit
            self._drag = Drag(desk, desk.pick, at, slack, grip)

    def pointer_move(self, pointer: Pointer) -> None:
        if drag := self._live_drag:
            drag.move(self.desk.stage.to_scene(pointer.x, pointer.y))

    def pointer_up(self, pointer: Pointer) -> None:
        drag, self._drag = self._live_drag, None
        if drag:
            drag.release(fling=self.playing)
            if drag.draft is None and not (
                self.side.tab == "measure" and self.display.shows["path"]
            ):
                self.side.tab = "build"  # where its values are

    # Keyboard

    def _escape(self) -> None:
        if self._live_drag:
            self._drag = None
        else:
            self.desk.pick = None

    def _action(self, key: Key) -> Callable[[], object] | None:
        editor, player, name = self.editor, self.player, key.name
        if key.command:
            return {"z": self.redo if key.shift else self.undo, "y": self.redo}.get(name)
        if self.desk.pick is not None and not self._live_drag:
            stride = 1 if key.shift else 5
            if name in ARROWS:
                return partial(editor.nudge, *(stride * way for way in ARROWS[name]))
            if name in _PUSHES:
                return partial(editor.push, *(4 * stride * way for way in _PUSHES[name]))
            if name in _RESIZES:
                return partial(editor.grow, _RESIZES[name])
            if name in ("Delete", "Backspace"):
                return editor.delete
        actions: dict[str, Callable[[], object]] = {
            " ": self.toggle_play,
            "Enter": partial(editor.select_next, -1 if key.shift else 1),
            "Escape": self._escape,
            "Home": player.restart,
            ",": partial(player.step, -1),
            ".": partial(player.step, 1),
            "n": player.next_collision,
            "b": partial(editor.add, "ball"),
        }
        return actions.get(name)

    def key_down(self, key: Key) -> bool:
        if action := self._action(key):
            action()
        return action is not None
