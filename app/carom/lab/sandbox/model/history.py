"""Undo and redo, in bounded memory."""

from typing import NamedTuple

from carom import Scene
from carom.lab.sandbox.model.things import Pick, size_of
from carom.lab.sandbox.playback.timeline import Timeline
from carom.lab.sandbox.storage.saved import Slot

MOST_STEPS = 200
MOST_THINGS = 500_000  # balls and obstacles in all the steps together: about 30 MB
FEWEST_STEPS = 5
RUNS_KEPT = 2  # the steps before these come back at their start, not at the moment left


class Step(NamedTuple):
    start: Scene
    source: Slot | str  # where it is kept, or the name of a preset
    pick: Pick | None
    timeline: Timeline | None
    was_copied: bool = False  # the next change was kept as a new scene of the reader's own


class History:
    def __init__(self) -> None:
        self.past: list[Step] = []
        self.future: list[Step] = []

    def record(self, step: Step) -> None:
        self.future.clear()
        _push(self.past, step)

    def undo(self, present: Step) -> Step:
        _push(self.future, present)
        return self.past.pop()

    def redo(self, present: Step) -> Step:
        _push(self.past, present)
        return self.future.pop()


def _push(steps: list[Step], step: Step) -> None:
    steps.append(step)
    things = 0
    runs: set[Timeline] = set()
    for age, index in enumerate(reversed(range(len(steps)))):
        older = steps[index]
        things += size_of(older.start)
        if age >= MOST_STEPS or (things > MOST_THINGS and age >= FEWEST_STEPS):
            del steps[: index + 1]
            return
        if older.timeline and older.timeline not in runs:
            if older.timeline.end and len(runs) < RUNS_KEPT:
                runs.add(older.timeline)
            else:
                steps[index] = older._replace(timeline=None)
