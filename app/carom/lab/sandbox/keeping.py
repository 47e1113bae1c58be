"""Scenes coming in (presets, files, links, the shelf) and going out (file, link, PNG, CSV)."""

import io
import re
from collections.abc import Callable
from dataclasses import replace

from carom import SceneError, World, load_scene
from carom.lab.kit.texts import number
from carom.lab.sandbox.desk import Desk
from carom.lab.sandbox.scene import Scene
from carom.lab.sandbox.shelf import RECEIVED, Slot
from carom.lab.sandbox.tasks import Steps, Tasks
from carom.lab.sandbox.writing import file_text, link_text

PRESETS = ("pool", "cradle", "gas", "brownian", "pi", "galton", "pit", "empty")
_QUICK_FILE = 100_000  # bytes; a larger one is announced before it is read
_LONGEST_NAME = 60
_LOCAL_ADDRESS = re.compile(r"file:|https?://(?:localhost|127\.[\d.]+|\[::1\])[:/]")


def shortened(text: str) -> str:
    text = "".join(c if c.isprintable() else " " for c in text[: _LONGEST_NAME + 1]).strip()
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


class Keeper:
    def __init__(self, desk: Desk, tasks: Tasks, opened: Callable[[str], None]) -> None:
        """`opened` hears the name of each preset that is opened, and "" for any other scene."""
        self._desk, self._tasks, self._opened = desk, tasks, opened
        self._host = desk.host
        self.moment = "start"  # or "now": which scene goes out
        self.csv_seconds, self.csv_rate = 10.0, 60.0
        self.taking_picture = False
        self._link: tuple[Scene, str] | None = None

    def _refuse(self, key: str, error: SceneError, **values: object) -> None:
        def cause() -> str:
            return self._host.text(f"scene.{error.code}", place=error.place, **error.details)

        self._desk.say(key, "bad", cause=cause, **values)

    # In

    def resume(self) -> None:
        self.open_named(self._desk.shelf.last_open)
        if not self._desk.source:
            self.open_named(PRESETS[0])

    def open_named(self, name: str) -> None:
        desk = self._desk
        if name in PRESETS:
            scene = Scene()
            if name != "empty":
                scene = Scene.of(load_scene(io.BytesIO(self._host.asset(f"scenes/{name}.json"))))
                scene = replace(scene, title=self._host.text(f"sandbox.scene.{name}"))
            desk.open(scene, name)
            self._opened(name)
        elif slot := desk.shelf.find(name):
            try:
                desk.open(desk.shelf.take(slot), slot)
            except SceneError as error:
                self._refuse("sandbox.bad_stored", error)
            else:
                self._opened("")

    def open_file(self, name: str, data: bytes) -> None:
        def steps() -> Steps:
            if len(data) > _QUICK_FILE:
                yield from (None, None)  # a frame in which to say so
            try:
                world = load_scene(io.BytesIO(data))
            except SceneError as error:
                self._refuse("sandbox.bad_file", error, name=shortened(name))
            else:
                self._receive(world, "sandbox.opened_file", shortened(name))

        self._tasks.start("open", steps())

    def open_link(self, text: str) -> None:
        from carom.lab.sandbox.links import decode_link

        try:
            world = decode_link(text)
        except SceneError as error:
            self._refuse("sandbox.bad_link", error)
        else:
            self._receive(world, "sandbox.opened_link", "")

    def _receive(self, world: World, message: str, name: str) -> None:
        desk = self._desk
        desk.open(Scene.of(world), desk.shelf.new_slot(RECEIVED))
        self._opened("")
        has_own = any(slot.is_own for slot in desk.shelf.slots)
        scene = desk.start
        places = enumerate(zip(scene.state[0::5], scene.state[1::5], strict=True))
        outside = (
            n for n, (x, y) in places if not (0 <= x <= scene.width and 0 <= y <= scene.height)
        )
        stray = next(outside, None)

        def more() -> str:
            warning = "" if stray is None else self._host.text("sandbox.outside", number=stray)
            return warning + (self._host.text("sandbox.own_are_safe") if has_own else "")

        desk.say(message, "good" if stray is None else "plain", name=name, more=more)

    def remove_open(self) -> None:
        if isinstance(slot := self._desk.source, Slot):
            self.open_named("empty")
            self._desk.shelf.remove(slot)
            self._desk.say("sandbox.removed")

    # Out

    @property
    def _outgoing(self) -> Scene:
        return self._desk.start if self.moment == "start" else self._desk.scene

    def _file_name(self, extension: str) -> str:
        name = re.sub(r'[\\/:*?"<>|\s]+', " ", shortened(self._desk.start.title)).strip(" .")
        return f"{name or 'scene'}.{extension}"

    def _export(self, kind: str, steps: Steps) -> None:
        def guarded() -> Steps:
            try:
                yield from steps
            except SceneError as error:
                self._refuse("sandbox.bad_export", error)

        self._desk.notice = None
        self._tasks.start(kind, guarded())

    def _download(self, name: str, data: bytes, media_type: str) -> None:
        self._host.download(name, data, media_type)
        self._desk.say("sandbox.downloaded", "good", name=name)

    def save(self) -> None:
        def steps(scene: Scene, name: str) -> Steps:
            text = yield from file_text(scene)
            self._download(name, text.encode(), "application/json")

        self._export("save", steps(self._outgoing, self._file_name("json")))

    @property
    def link(self) -> str:
        """The last link made, for as long as it is this scene's."""
        return self._link[1] if self._link and self._link[0] is self._outgoing else ""

    def share(self) -> None:
        def copied(worked: bool) -> None:
            if worked:
                is_local = _LOCAL_ADDRESS.match(self._host.address(""))
                self._desk.say("sandbox.link_local" if is_local else "sandbox.link_copied", "good")
            else:
                self._desk.say("sandbox.link_not_copied")

        def steps(scene: Scene) -> Steps:
            address = self._host.address(f"sandbox?scene={(yield from link_text(scene))}")
            self._link = scene, address
            self._host.copy(address, copied)

        self._export("link", steps(self._outgoing))

    def save_picture(self) -> None:
        def steps(name: str) -> Steps:
            self.taking_picture = True
            try:
                yield from (None, None)  # a frame drawn without the selection's marks
                self._host.download_canvas(name)
            finally:
                self.taking_picture = False
            self._desk.say("sandbox.downloaded", "good", name=name)

        self._export("png", steps(self._file_name("png")))

    def save_trajectory(self) -> None:
        from carom.core.scene.trajectory import SPREADSHEET_ROWS, Trajectory

        def steps(scene: Scene, seconds: float, rate: float, name: str) -> Steps:
            world = scene.empty_world()
            for _ in scene.fill(world):
                yield 0.0
            trajectory, file = Trajectory(world, seconds, rate), io.BytesIO()
            if trajectory.row_count > SPREADSHEET_ROWS:
                rows, most = number(trajectory.row_count), number(SPREADSHEET_ROWS)
                self._desk.say("sandbox.too_many_rows", "bad", rows=rows, most=most)
                return
            for chunk in trajectory:
                file.write(chunk)
                yield trajectory.progress
            self._download(name, file.getvalue(), "text/csv")

        name = self._file_name("csv")
        self._export("csv", steps(self._outgoing, self.csv_seconds, self.csv_rate, name))
