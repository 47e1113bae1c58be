"""The open scene: its run, what is selected, and every change to it, undoable and kept."""

from dataclasses import replace
from typing import Any

from carom.lab.kit.host import Host
from carom.lab.kit.widgets import Message, Tone
from carom.lab.sandbox.history import History, Step
from carom.lab.sandbox.scene import Pick, Scene, Thing
from carom.lab.sandbox.shelf import EARLIER, Shelf, Slot
from carom.lab.sandbox.stage import Stage
from carom.lab.sandbox.timeline import Timeline

_ONE_GESTURE = 1.0  # seconds between repeats of a key, or moves of a slider, that undo as one


class Desk:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.shelf = Shelf(host)
        self.history = History()
        self.source: Slot | str = ""
        self.pick: Pick | None = None
        self._said: Message | tuple[str, Tone, dict[str, Any]] | None = None
        self._gesture: tuple[object, float] = (None, 0.0)
        self._prepared = True  # the start was last changed with the clock at 0
        self._guarded = True  # an edit in mid-run goes to a copy
        self._show(Timeline(Scene(), host.now))

    def _show(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.stage = Stage(timeline.start.width, timeline.start.height)

    @property
    def start(self) -> Scene:
        """Cheaper than `scene`, and the same in all but the balls' positions and velocities."""
        return self.timeline.start

    @property
    def scene(self) -> Scene:
        return self.timeline.scene

    @property
    def selected(self) -> Thing | None:
        return None if self.pick is None else self.scene.thing(self.pick)

    # Messages, worded when shown so that they follow the language

    def say(self, key: str, tone: Tone = "plain", **values: Any) -> None:
        """A value may be a function that gives the words."""
        self._said = key, tone, values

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
        if self.source:
            self._record()
        self.source, self.pick = source, None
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
            self.shelf.put(self.shelf.new_slot(EARLIER), self.start)
            self.say("sandbox.new_start")
        self.pick, self._prepared = pick, not mid_run
        self._guarded &= not mid_run
        self._show(Timeline(scene, self.host.now))
        self._keep_as_own()

    def edit_selected(self, thing: Thing, gesture: object = None) -> None:
        if self.pick is not None:
            self.edit(self.scene.changing(self.pick, thing), self.pick, gesture)

    def tune(self, gesture: object = None, **settings: Any) -> None:
        """Change what holds for the whole run: the start keeps its balls, and the run goes on."""
        start = replace(self.start, **settings)
        if start != self.start:
            self._record(gesture)
            self.timeline.retune(start)
            self._guarded |= "title" in settings
            self._keep_as_own()

    def restart(self) -> None:
        if self.timeline.earliest:
            self._show(Timeline(self.start, self.host.now))
        else:
            self.timeline.go_to(0.0)

    def undo(self) -> None:
        if self.history.past:
            left, step = self.source, self.history.undo(self._step())
            self._return_to(step)
            if step.was_copied and isinstance(left, Slot) and left in self.shelf.slots:
                self.shelf.remove(left)  # Redo puts it back

    def redo(self) -> None:
        if self.history.future:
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
        self.source, past = self.shelf.new_slot(), self.history.past
        past[-1] = past[-1]._replace(was_copied=True)

    def _keep_as_own(self) -> None:
        if not self._is_own:
            self._copy()
        self._keep()

    def _keep(self) -> None:
        if isinstance(self.source, Slot):
            self.shelf.put(self.source, self.start)
        self.shelf.note_open(self.source)
