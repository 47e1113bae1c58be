"""Asteroids. The ship and the rocks are turning Polygons in a Space."""

from math import cos, sin, tau
from random import uniform

from carom import Circle, Polygon, Rect, Space, overlaps
from carom.play import *

TITLE = {"en": "Asteroids", "zh": "小行星"}
HELP = {"en": "← → turn, ↑ thrust, Space/● fire", "zh": "← → 转向，↑ 推进，空格/● 开火"}
WON = {"en": "The sky is clear!", "zh": "星空清理完毕！"}
LOST = {"en": "Game over", "zh": "游戏结束"}
AGAIN = {"en": "Tap or press Enter to play again", "zh": "点击或按回车再玩一次"}
HULL = Polygon([(16, 0), (-10, -10), (-10, 10)])
FLAME = Polygon([(-10, -5), (-28, 0), (-10, 5)])
STARS = [Circle(uniform(0, 640), uniform(0, 400), uniform(0.4, 1.4)) for _ in range(60)]

space = Space()
x, y, vx, vy, angle = 320, 200, 0, 0, -tau / 4
lives, score, wave, shield, reload, ending = 3, 0, 1, 0, 0, None


def add_rock(x, y, size):
    turns = [(n + uniform(0, 0.8)) * tau / 8 for n in range(8)]
    shape = Polygon([(x + size * cos(a), y + size * sin(a) * 0.85) for a in turns])
    way, speed = uniform(0, tau), uniform(60, 100) + 12 * wave - size
    drift = (cos(way) * speed, sin(way) * speed)
    space.add(shape, layer="rock", data=(size, drift, uniform(-1.5, 1.5)))


def add_wave(count):
    for n in range(count):  # in a ring round the ship
        add_rock(x + 230 * cos(n * 2.4), y + 160 * sin(n * 2.4), 44)


def smash(rock):
    size = rock.data[0]
    space.remove(rock)
    sparks(rock, "#ffc27a", size, 180)
    beep(2400 / size, 0.25, wave="noise")
    for _ in range(2 if size > 15 else 0):
        add_rock(*rock.shape.center, size * 0.55)


def wrapped(x, y, r):
    """What leaves by one side comes back by the other."""
    return (x + r) % (640 + 2 * r) - r, (y + r) % (400 + 2 * r) - r


def aboard(shape):
    return shape.rotated(angle, about=(0, 0)).moved((x, y))


def update(dt):
    global x, y, vx, vy, angle, lives, score, wave, shield, reload, ending
    for rock in space.items("rock"):
        size, (dx, dy), spin = rock.data
        old_x, old_y = rock.shape.center
        new_x, new_y = wrapped(old_x + dx * dt, old_y + dy * dt, size)
        rock.shape = rock.shape.rotated(spin * dt).moved((new_x - old_x, new_y - old_y))
    if ending:
        if pressed("enter", "pointer"):
            restart()
        return
    angle += (held("right", "d") - held("left", "a")) * 4 * dt
    push = 330 if held("up", "w") else 0
    vx += (cos(angle) * push - vx) * dt
    vy += (sin(angle) * push - vy) * dt
    x, y = wrapped(x + vx * dt, y + vy * dt, 10)
    shield, reload = shield - dt, reload - dt
    if held("space") and reload <= 0:
        flight = (cos(angle) * 520, sin(angle) * 520)
        space.add(aboard(Circle(16, 0, 3)), layer="bullet", data=flight)
        reload = 0.18
        beep(900, to=300, volume=0.2)
    for bullet in space.items("bullet"):
        dx, dy = bullet.data
        hits = space.move(bullet, (dx * dt, dy * dt), "stop", "rock").hits
        if hits:
            smash(hits[0].item)
            score += 10
        if hits or not overlaps(bullet, Rect(0, 0, 640, 400)):
            space.remove(bullet)
    struck = space.query(aboard(HULL), "rock")
    if struck and shield <= 0 and score > 0:  # you are safe until you hit a rock
        smash(struck[0])
        sparks((x, y), "#7df3ff", 50, 300)
        lives, shield = lives - 1, 2.5
    if not space.items("rock"):
        wave, shield = wave + 1, 2.5
        add_wave(wave + 2 if wave <= 3 else 0)
    if lives == 0 or wave > 3:
        ending = WON if lives else LOST
        beep(440, 0.6, to=1320 if lives else 80)


def draw():
    clear("#070818", "#1c1442")
    fill(STARS, "white", alpha=0.7)
    fill(space.items("rock"), "#5d5578", shine=0.6)
    outline(space.items("rock"), "#b9aee0")
    fill(space.items("bullet"), "#fff3a3", glow=10)
    if held("up", "w") and not ending:
        fill(aboard(FLAME), "orange", glow=14, alpha=uniform(0.5, 1))
    fill(aboard(HULL), "#7df3ff" if lives else "gray", glow=14)
    fill(Circle(x, y, 3.5), "#1c1442")
    if shield > 0 or score == 0:
        outline(Circle(x, y, 24), "#7df3ff", alpha=0.5)
    text(score, (20, 26), "white", 26, align="left", bold=True)
    text(f"{min(wave, 3)} / 3", (320, 26), "#b9aee0")
    text("♥" * lives, (620, 26), "#ff5d73", 26, align="right")
    if ending:
        fill(Rect(0, 140, 640, 120), "black", alpha=0.7)
        text(ending, (320, 184), "gold", 44, bold=True)
        text(AGAIN, (320, 230), "white")
    elif score == 0:
        text(HELP, (320, 330), "white", 22)


add_wave(3)
