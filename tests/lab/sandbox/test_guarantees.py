"""The four guarantees of docs/sandbox.md, under random use in two tabs.

The model knows a run only as a start and a list of changes, and works it out in a plain World.
"""

import json
import math
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from carom import Scene
from carom.lab.kit import widgets as w
from tests.lab.sandbox.reader import TWO_BALLS, SandboxReader, link_of

# Three touching balls, which collide twice at time 0, and one that meets a wall at 0.5 s.
ROW = [{"x": 100 + 40 * n, "y": 100, "r": 20, "vx": 300 * (n == 0)} for n in range(3)]
PREPARED = TWO_BALLS | {"balls": [*ROW, {"x": 70, "y": 400, "r": 20, "vx": -100}]}
EDITS = [("add_ball",), ("add_rect",), ("mass", 7), ("vy", -250), ("delete",), ("box_height", 600)]
SLIDES = [("gy", 0), ("gy", 900), ("e", 1), ("e", 0.5)]
UNDONE = (w.Number, w.Slider, w.Toggle, w.Readout, w.Entry)
NOT_UNDONE = ("sandbox.crowd", "sandbox.csv", "sandbox.link")


class Run(NamedTuple):
    start: Scene
    changes: tuple = ()  # of (time, collisions, whether at a hit, gravity, restitution)

    def at(self, time, collisions):
        world = self.start.world()
        for *moment, at_hit, gravity, restitution in self.changes:
            if at_hit and moment <= [time, collisions]:
                reach(world, *moment)
            elif moment[0] < time:  # it comes at the end of its instant
                world.advance_to(math.nextafter(moment[0], math.inf))
            else:
                continue
            world.gravity, world.restitution = gravity, restitution
        reach(world, time, collisions)
        made = [change[-2:] for change in self.changes if change[:2] <= (time, collisions)]
        gravity, restitution = made[-1] if made else (world.gravity, world.restitution)
        return Scene.of(world).replace(gravity=gravity, restitution=restitution)


def reach(world, time, collisions):
    while world.collision_count < collisions:
        assert world.advance_to_collision(until=math.nextafter(time, math.inf))
    if world.time < time:
        world.advance_to(time)


def motion(scene):
    return scene.balls.state_array(), scene.gravity, scene.restitution, scene.obstacles


class Tab(SandboxReader):
    def __init__(self, storage):
        super().__init__(storage=storage)
        self.past, self.future = [], []
        self.begin_run()

    def begin_run(self):
        assert self.moment == (0, 0)
        self.model = Run(self.scene)

    @property
    def scene(self):
        return self.lesson.doc.scene

    @property
    def moment(self):
        return tuple(self.lesson.doc.timeline.moment)

    @property
    def source(self):
        return self.lesson.panel()[0].children[0].value

    def screen(self):
        shown = self.widgets()
        values = {
            key: widget.value
            for key, widget in shown.items()
            if isinstance(widget, UNDONE) and not key.startswith(NOT_UNDONE)
        }
        self.draw()  # the first drawing of a moment adds it to the trails
        plot = self.figure("sandbox.momentum_plot").calls
        extent = shown["sandbox.timeline"].high, shown["sandbox.tab"].value
        status = self.status.partition(" · Nothing collides")[0]  # an answer, and no part of it
        return values, extent, status, self.draw().calls, plot


class Sandbox(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.storage = {"sandbox.open": "1", "sandbox.scene.1": json.dumps(PREPARED, indent=1)}
        self.tab, self.other, self.heard = Tab(self.storage), None, dict(self.storage)
        self.mine = self.stored()
        self.named = {"1"}

    def stored(self, kind=str.isdecimal):
        names = {key.removeprefix("sandbox.scene."): key for key in self.storage}
        texts = {name: self.storage[key] for name, key in names.items() if name != key}
        return {name: Scene.from_json(text) for name, text in texts.items() if text and kind(name)}

    def act(self, action, *, playing=False):
        """Whether that was a step that Undo should take back."""
        tab, history = self.tab, self.tab.lesson.doc.history
        tab.host.time += 2  # so that it is no part of the last gesture
        before, steps = (tab.screen(), tab.model, tab.source), len(history.past)
        was = tab.scene
        tab.lesson.playing = playing
        action()
        tab.lesson.playing = False
        tab.finish()
        if len(history.past) == steps:
            assert tab.scene == was or tab.moment == (0, 0)
            return False
        tab.past.append(before)
        tab.future.clear()
        return True

    def change(self, action, playing, *, asked=False):
        tab, source = self.tab, self.tab.source
        at_start = tab.time == 0 and not playing
        if not self.act(action, playing=playing):
            return False
        if at_start or asked:
            assert tab.source == source if source in self.mine else tab.source not in self.mine
            self.mine[tab.source] = Scene.from_json(tab.download("save"))
        else:
            assert tab.source.startswith("draft")
        return True

    # Changes

    @rule(edit=st.sampled_from(EDITS), playing=st.booleans())
    def edit(self, edit, playing):
        tab, key = self.tab, f"sandbox.{edit[0]}"
        if edit[0] in ("mass", "vy", "delete"):
            tab.do("next") if tab["sandbox.next"].enabled else None
            if "sandbox.mass" not in tab.widgets():
                return
        if self.change(lambda: tab.do(*edit), playing):
            tab.begin_run()
            assert not edit[1:] or tab[key].value == edit[1]

    @rule(slide=st.sampled_from(SLIDES), playing=st.booleans())
    def slide(self, slide, playing):
        tab, moment = self.tab, self.tab.moment
        if self.change(lambda: tab.do(*slide), playing):
            assert (tab.time, tab[f"sandbox.{slide[0]}"].value) == (moment[0], slide[1])
            earlier = [change for change in tab.model.changes if change[:2] <= moment]
            change = *moment, "↔" in tab.status, tab.scene.gravity, tab.scene.restitution
            tab.model = Run(tab.model.start, (*earlier, change))
            if tab.time == 0:
                tab.begin_run()

    @rule(title=st.sampled_from(["9B", "九班"]))
    def name(self, title):
        if self.change(lambda: self.tab.do("scene_title", title), False, asked=True):
            self.named.add(self.tab.source)

    @precondition(lambda self: self.tab.source in self.stored(bool))
    @rule()
    def remove(self):
        self.mine.pop(self.tab.source, None)
        self.named.discard(self.tab.source)
        assert self.act(lambda: self.tab.do("remove"))
        self.tab.begin_run()

    # Time and view

    @rule(frames=st.integers(1, 40))
    def play(self, frames):
        self.tab.play(frames)

    @rule(move=st.sampled_from([("next_collision",), ("back",), ("time", 0), ("time", 0.5)]))
    def go(self, move):
        self.tab.do(*move)

    @rule()
    def restart(self):
        tab, (start, changes) = self.tab, self.tab.model
        assert self.act(lambda: tab.do("restart")) == bool(changes)
        if changes:
            tab.model = Run(start.replace(gravity=changes[-1][-2], restitution=changes[-1][-1]))

    @rule(tab=st.sampled_from(["build", "measure"]), show=st.sampled_from(["by_speed", "trails"]))
    def look(self, tab, show):
        self.tab.do("tab", tab)
        self.tab.do(show, not self.tab[f"sandbox.{show}"].value)

    @rule(back=st.sampled_from([True, True, False]), times=st.integers(1, 3))
    def travel(self, back, times):
        tab = self.tab
        here, there = (tab.future, tab.past) if back else (tab.past, tab.future)
        for _ in range(min(times, len(there))):
            here.append((tab.screen(), tab.model, left := tab.source))
            screen, tab.model, source = there.pop()
            tab.do("undo" if back else "redo")
            assert tab.screen() == screen
            assert self.other or tab.source == source
            # Only the scene that is come to may change, and only the one that is left may go.
            if tab.source.isdecimal():
                self.mine[tab.source] = Scene.from_json(tab.download("save"))
            if left in self.mine and left not in self.stored():
                assert left not in self.named if back else tab.source == "empty"
                del self.mine[left]
                self.named.discard(left)
        assert (tab["sandbox.undo"].enabled, tab["sandbox.redo"].enabled) == (
            bool(tab.past),
            bool(tab.future),
        )

    # Coming and going

    @rule(index=st.integers(0, 9))
    def choose(self, index):
        kept = self.stored(bool)
        name = (names := [*kept, "cradle", "empty"])[index % len(names)]
        assert self.act(lambda: self.tab.do("scene", name))
        assert name not in kept or self.tab.scene == kept[name]
        self.tab.begin_run()

    @rule()
    def open_link(self):
        assert self.act(lambda: self.tab.lesson.open_query(f"scene={link_of(PREPARED)}"))
        self.tab.begin_run()

    @rule()
    def reload(self):
        self.tab.lesson.leave()
        source, kept = self.tab.source, self.stored(bool)
        self.tab = Tab(self.storage)
        assert self.stored(bool) == kept
        assert self.other or self.tab.source == source or source.startswith("draft")
        assert self.tab.source not in kept or self.tab.scene == kept[self.tab.source]

    @rule()
    def switch_tabs(self):
        self.tab.lesson.leave()
        self.tab, self.other = self.other or Tab(self.storage), self.tab

    # What always holds

    @invariant()
    def own_scenes_change_only_when_asked_and_each_menu_lists_what_is_kept(self):
        for key, text in self.storage.items():
            if self.other and self.heard.get(key) != text:
                self.other.lesson.storage_changed(key)
        self.heard = dict(self.storage)
        assert self.stored() == self.mine
        for tab in filter(None, (self.tab, self.other)):
            menu = {name: words for words, name in tab.menu.items() if ":" in words}
            assert menu.keys() - {"lost"} == (kept := self.stored(bool)).keys()
            assert all(menu[name].endswith(scene.title) for name, scene in kept.items())

    @invariant()
    def the_screen_shows_the_models_run(self):
        tab, shown = self.tab, self.tab.widgets()
        scene, (time, collisions) = tab.model.at(*tab.moment), tab.moment
        assert motion(tab.scene) == motion(scene)
        assert tab.batches("balls")[0][0] == scene.balls.state_array()
        assert shown["sandbox.time"].value == time
        assert f"· {collisions:,} collision" in tab.status
        assert shown["sandbox.gravity"].value == shown["sandbox.gy"].value == scene.gravity[1]
        assert shown["restitution"].value == shown["sandbox.e"].value == scene.restitution
        if "sandbox.mass" in shown:
            ball = scene.balls[tab.lesson.doc.pick.number]
            assert [shown[f"sandbox.{name}"].value for name in ball._fields[:6]] == [*ball[:6]]

    @invariant()
    def a_file_is_the_run_on_screen_or_the_page_says_otherwise(self):
        tab = self.tab
        saved = Scene.from_json(tab.download("save"))
        warned = "not the one on screen" in tab.lesson.notice.text
        assert warned == bool(tab.model.changes)
        assert warned or motion(Run(saved).at(*tab.moment)) == motion(tab.scene)
        assert tab.source not in (kept := self.stored(bool)) or kept[tab.source] == saved


TestSandbox = Sandbox.TestCase
TestSandbox.settings = settings(max_examples=25, stateful_step_count=40)
