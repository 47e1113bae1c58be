"""The open scene: its run, what is selected, and every change to it, undoable and kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from carom import Scene, SceneError
from carom.lab.kit.host import Host
from carom.lab.kit.widgets import Message, Tone
from carom.lab.sandbox.model.history import History, Step
from carom.lab.sandbox.model.kinds import KINDS, Kind
from carom.lab.sandbox.model.things import Pick, Thing
from carom.lab.sandbox.model.viewport import Viewport
from carom.lab.sandbox.playback.player import Player
from carom.lab.sandbox.playback.timeline import Timeline
from carom.lab.sandbox.storage.saved import EARLIER, SavedScenes, Slot
from carom.lab.sandbox.tasks import Tasks

EMPTY = Scene(800, 500)
_ONE_GESTURE = 1.0  # seconds between repeats of a key, or moves of a slider, that undo as one


class Document:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.saved = SavedScenes(host)
        self.history = History()
        self.tasks = Tasks(host.now)
        self.player = Player(Timeline(EMPTY, host.now), host.now)
        self.openings = 0
        self.tab = "build"
        self.shows: frozenset[str] = frozenset()  # the measures drawn on the canvas
        self.preview: Scene | None = None  # as it would be if the drag in hand ended now
        self.source: Slot | str = ""
        self.pick: Pick | None = None
        self._said: Message | tuple[str, Tone, dict[str, Any]] | None = None
        self._gesture: tuple[object, float] = (None, 0.0)
        self._prepared = True  # the start was last changed with the clock at 0
        self._guarded = True  # an edit in mid-run goes to a copy
        self._show(self.player.timeline)

    def _show(self, timeline: Timeline) -> None:
        self.timeline = self.player.timeline = timeline
        self.preview = None
        self.viewport = Viewport(timeline.start.width, timeline.start.height)

    @property
    def start(self) -> Scene:
        """Cheaper than `scene`, and the same in all but the balls' positions and velocities."""
        return self.timeline.start

    @property
    def scene(self) -> Scene:
        return self.timeline.scene

    @property
    def selected(self) -> Kind | None:
        return self.pick and self.kind(self.pick.of(self.scene))

    def kind(self, thing: Thing) -> Kind:
        return KINDS[type(thing)](thing, self.start, self.viewport)

    def name_of(self, pick: Pick) -> str:
        kind = self.kind(pick.of(self.start))
        return self.host.text(f"sandbox.name.{kind.name}", number=pick.number)

    # Messages, worded when shown so that they follow the language

    def say(self, key: str, tone: Tone = "plain", **values: Any) -> None:
        """A value may be a function that gives the words."""
        self._said = key, tone, values

    @contextmanager
    def reporting(self, key: str, **values: object) -> Iterator[None]:
        """A SceneError ends the block, and is said as the {cause} in this text."""
        try:
            yield
        except SceneError as error:
            cause = partial(self.host.text, f"scene.{error.code}", place=error.place)
            self.say(key, "bad", cause=partial(cause, **error.details), **values)

    @property
    def notice(self) -> Message | None:
        if self._said is None or isinstance(self._said, Message):
            return self._said
        key, tone, values = self._said
        words = {name: value() if callable(value) else value for name, value in values.items()}
        return Message(self.host.text(key, **words), tone)

    @notice.setter
    def notice(self, message: Message | None) -> None:
        self._said = message

    # Changes

    def open(self, scene: Scene, source: Slot | str) -> None:
        self.player.play(False)
        if self.source:
            self._record()
        self.source, self.pick, self.openings = source, None, self.openings + 1
        self._prepared = self._guarded = True
        self._show(Timeline(scene, self.host.now))
        self._keep()

    def edit(self, scene: Scene, pick: Pick | None, gesture: object = None) -> None:
        """Make `scene`, a changed copy of the one in view, the start of a new run."""
        if scene == self.scene:
            return
        self._record(gesture)
        mid_run = self.timeline.time > 0
        if mid_run and self._is_own and self._guarded:
            # A ball flung in class must not overwrite the demonstration that was prepared.
            self._copy()
            self.say("sandbox.copied")
        elif mid_run and self._is_own and self._prepared:
            self.saved.put(self.saved.new_slot(EARLIER), self.start)
            self.say("sandbox.new_start")
        self.pick, self._prepared = pick, not mid_run
        self._guarded &= not mid_run
        self._show(Timeline(scene, self.host.now))
        self._keep_as_own()

    def edit_selected(self, thing: Thing, gesture: object = None) -> None:
        if self.pick is not None:
            scene = self.pick.replaced(self.scene, thing)
            self.edit(scene, self.pick, gesture and (gesture, self.pick))

    def tune(self, gesture: object = None, **settings: Any) -> None:
        """Change what holds for the whole run: the start keeps its balls, and the run goes on."""
        start = self.start.replace(**settings)
        if start != self.start:
            self._record(gesture)
            self.timeline.retune(start)
            self._guarded |= "title" in settings
            self._keep_as_own()

    def restart(self) -> None:
        self.player.play(False)
        if self.timeline.earliest:
            self._show(Timeline(self.start, self.host.now))
        else:
            self.timeline.go_to(0.0)

    def undo(self) -> None:
        if self.history.past:
            self.player.play(False)
            left, step = self.source, self.history.undo(self._step())
            self._return_to(step)
            if step.was_copied and isinstance(left, Slot) and left in self.saved.slots:
                self.saved.remove(left)  # Redo puts it back

    def redo(self) -> None:
        if self.history.future:
            self.player.play(False)
            self._return_to(self.history.redo(self._step()))

    def _step(self) -> Step:
        return Step(self.start, self.source, self.pick, self.timeline)

    def _record(self, gesture: object = None) -> None:
        (last, then), now = self._gesture, self.host.now()
        if gesture is None or gesture != last or now > then + _ONE_GESTURE:
            self.history.record(self._step())
            self.notice = None
        self._gesture = gesture, now

    def _return_to(self, step: Step) -> None:
        timeline = step.timeline or Timeline(step.start, self.host.now)
        timeline.stop()
        timeline.retune(step.start)
        self._guarded |= step.source is not self.source
        self.source, self.pick, self.notice = step.source, step.pick, None
        self._gesture, self._prepared = (None, 0.0), True
        self._show(timeline)
        self._keep()

    @property
    def _is_own(self) -> bool:
        return isinstance(self.source, Slot) and self.source.is_own

    def _copy(self) -> None:
        self.source, past = self.saved.new_slot(), self.history.past
        past[-1] = past[-1]._replace(was_copied=True)

    def _keep_as_own(self) -> None:
        if not self._is_own:
            self._copy()
        self._keep()

    def _keep(self) -> None:
        if isinstance(self.source, Slot):
            self.saved.put(self.source, self.start)
        self.saved.note_open(self.source)
