"""Merge. Fruit piles up in a World with gravity, and two of a kind become the next."""

from random import randrange, uniform

from carom import Circle, Rect, World
from carom.play import *

TITLE = {"en": "Merge", "zh": "合成"}
WIDTH, HEIGHT = 400, 460
HELP = {
    "en": "Two of a kind merge. Grow a melon!\nTap to drop, or use ← → and Space",
    "zh": "相同的水果会合成，合出大西瓜！\n点击放下，或按 ← → 和空格",
}
WON = {"en": "A melon!", "zh": "大西瓜！"}
LOST = {"en": "The jar is full", "zh": "罐子满了"}
AGAIN = {"en": "Tap or press Enter to play again", "zh": "点击或按回车再玩一次"}
SIZES = [16, 22, 29, 37, 46, 56, 68, 84]
COLORS = [
    "#e5395a",
    "#a463e0",
    "#ffab2e",
    "#ff6f3c",
    "#c5dc4a",
    "#ff9db8",
    "#ffd93b",
    "#35b558",
]
BRIM, FLOOR = 110, 420

world = World(WIDTH, FLOOR, gravity=(0, 1100), restitution=0.15)
x, kind, coming = WIDTH / 2, 0, 1  # a fruit's kind is its place in SIZES
score, wait, danger, ending = 0, 0, 0, None


def add_fruit(x, y, kind):
    r = SIZES[kind]
    world.add_ball(x, y, r, mass=r, data=kind)


def merge(a, b):
    global score, ending
    bigger = a.data + 1
    world.remove(a)
    world.remove(b)
    add_fruit((a.x + b.x) / 2, (a.y + b.y) / 2, bigger)
    score += 2**bigger
    sparks(a, COLORS[bigger], 10 + 4 * bigger, 140 + 30 * bigger)
    beep(300 + 80 * bigger, 0.15, to=600 + 160 * bigger)
    if bigger == len(SIZES) - 1:
        ending = WON


def on_hit(hit):
    if hit.other in world.balls and hit.ball.data == hit.other.data and not ending:
        merge(hit.ball, hit.other)


def update(dt):
    global x, kind, coming, wait, danger, ending
    world.advance(dt, on_hit=on_hit)
    if ending:
        if pressed("enter", "pointer"):
            restart()
        return
    for a, b in world.contacts():  # fruit that rolls gently together makes no hit
        if a in world and b in world.balls and a.data == b.data and not ending:
            merge(a, b)
    x = pointer.x if pointer.moved else x
    x += (held("right", "d") - held("left", "a")) * 260 * dt
    x = max(SIZES[kind], min(x, WIDTH - SIZES[kind]))
    wait -= dt
    if (pressed("space", "down") or pointer.released) and wait <= 0 and elapsed() > 0.3:
        add_fruit(x + uniform(-1, 1), 60, kind)  # or they would stack in a tower
        kind, coming, wait = coming, randrange(4), 0.4
        beep(330, to=220)
    too_high = [f for f in world.query(Rect(0, 0, WIDTH, BRIM)) if f.speed < 60]
    danger = danger + dt if too_high else 0
    if danger > 2:
        ending = LOST
        beep(300, 0.6, to=60)


def draw_fruit(x, y, r, kind):
    fill(Circle(x, y, r), COLORS[kind], shine=0.35)
    for side in [-r / 3, r / 3]:
        fill(Circle(x + side, y - r / 10, r / 9), "#40241a")
    smile = [(-0.2, 0.2), (0.2, 0.2), (0.12, 0.36), (0, 0.4), (-0.12, 0.36)]
    fill([(x + dx * r, y + dy * r) for dx, dy in smile], "#40241a")


def draw():
    clear("#fff6df", "#ffddb0")
    fill(Rect(0, FLOOR, WIDTH, 40), "#7a4524")
    for each in range(len(SIZES)):
        draw_fruit(60 + each * 40, FLOOR + 20, 9 + each, each)
    color = "red" if danger > 0.3 else "#d9a96c"
    line((0, BRIM), (WIDTH, BRIM), color, 2 + 3 * danger, dash=9)
    if wait <= 0 and not ending:
        line((x, 60), (x, FLOOR), "white", 3)
        draw_fruit(x, 60, SIZES[kind], kind)
    for fruit in world.balls:
        draw_fruit(*fruit.shape, fruit.data)
    text(score, (14, 24), "#7a4524", 28, align="left", bold=True)
    text({"en": "Next", "zh": "下一个"}, (354, 22), "#7a4524", 16, align="right")
    draw_fruit(376, 22, 13, coming)
    if not world.balls:
        text(HELP, (200, 240), "#7a4524")
    if ending:
        fill(Rect(0, 130, WIDTH, 120), "black", alpha=0.7)
        text(ending, (200, 174), "gold", 40, bold=True)
        text(AGAIN, (200, 220), "white")
