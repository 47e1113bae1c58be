"""The line under the canvas: the count of collisions, and whatever else is going on."""

from carom import Ball
from carom.lab.kit.texts import number
from carom.lab.kit.widgets import Message
from carom.lab.sandbox.build_tab import name_of
from carom.lab.sandbox.desk import Desk
from carom.lab.sandbox.geometry import centre
from carom.lab.sandbox.player import Player
from carom.lab.sandbox.scene import Pick
from carom.lab.sandbox.timeline import SEARCH_SECONDS


def status(desk: Desk, player: Player) -> Message:
    t, timeline = desk.host.text, desk.timeline

    def counted(key: str, count: int) -> str:
        return t(f"sandbox.{key}_{'one' if count == 1 else 'many'}", count=number(count))

    parts = [counted("balls", desk.start.count), counted("collisions", timeline.collisions)]
    slow = player.playing and player.pace is not None
    if player.pace is not None and slow:
        key = "sandbox.slow" if player.speed >= 1 > player.pace else "sandbox.behind"
        parts.append(t(key, pace=number(max(player.pace, 0.001), 2 if player.pace > 0.02 else 3)))
    elif player.jump_is_slow and not timeline.arrived:
        key = "sandbox.searching" if timeline.searching else "sandbox.seeking"
        parts.append(t(key, time=number(timeline.world.time, 2)))
    elif timeline.searched_in_vain:
        parts.append(t("sandbox.no_collision", seconds=number(SEARCH_SECONDS)))
    elif timeline.hit:
        parts.append(_collision(desk))
    elif desk.pick is not None and not player.playing:
        x, y = (number(value, 2).replace(",", "") for value in centre(desk.scene.thing(desk.pick)))
        parts.append(t("sandbox.selected", name=name_of(desk.scene, desk.pick, t), x=x, y=y))
    return Message(" · ".join(parts), "bad" if slow else "plain")


def _collision(desk: Desk) -> str:
    t, hit, balls = desk.host.text, desk.timeline.hit, desk.timeline.world.balls
    assert hit is not None

    def name(thing: object) -> str:
        if isinstance(thing, str):
            return t(f"sandbox.wall.{thing}")
        things = balls if isinstance(thing, Ball) else desk.scene.obstacles
        return name_of(desk.scene, Pick(things is balls, things.index(thing)), t)

    return t("sandbox.hit", one=name(hit.ball), other=name(hit.other))
