"""A platform game. Space.walk knows about slopes and ledges. Draw your own level!"""

from carom import Circle, Polygon, Rect, Space
from carom.play import *

TITLE = {"en": "Platformer", "zh": "平台跳跃"}
HELP = {
    "en": "← → run, Space jumps. Find the flag!",
    "zh": "← → 跑，空格跳。找到旗子！",
}
WON = {"en": "You made it!", "zh": "到达终点！"}
LOST = {"en": "Ouch!", "zh": "哎哟！"}
AGAIN = {"en": "Tap or press Enter to play again", "zh": "点击或按回车再玩一次"}
RUN, JUMP, GRAVITY = 220, 620, 1700
LEVEL = [  # ground # < >, ledge -, lift =, coin o, beetle b, flag F
    "                       ooo                               o o               ",
    "                       ---                   o o        -----              ",
    "            ooo     --           oo                                     F  ",
    "           <###>                           =         --          o o  <####",
    "     o o  <#####>   #   b  #    <##>    ##        ##     b  b #      <#####",
    "#################  #########  ######  ####        #############  ##########",
]
SKIN = {"r": "#e8433f", "s": "#ffd9a8", "k": "#26203a", "b": "#3559d6", "p": "#8e44c9"}
HERO = Image.from_text(
    ".rrrr. .rrrrr .ssks. .ssss. rbbbbr sbbbbs .b..b. .kk.kk", SKIN, 4
)
BEETLE = Image.from_text("..ppp.. .ppppp. pskpskp ppppppp .k.k.k.", SKIN, 4)

space = Space()
for row, letters in enumerate(LEVEL):
    for column, letter in enumerate(letters):
        x, y = column * 40, 160 + row * 40
        if letter == "#":
            space.add(Rect(x, y, 40, 40), layer="ground")
        elif letter in "<>":
            peak = (x + 40, y) if letter == "<" else (x, y)
            space.add(Polygon([(x, y + 40), (x + 40, y + 40), peak]), layer="ground")
        elif letter == "-":
            space.add(Rect(x, y, 40, 12), layer="ledge", one_way=True)
        elif letter == "=":
            space.add(Rect(x, y + 40, 90, 12), layer="lift", one_way=True)
        elif letter == "o":
            space.add(Circle(x + 20, y + 20, 9), layer="coin", sensor=True)
        elif letter == "b":
            space.add(Rect(x, y + 20, 28, 20), layer="beetle", sensor=True, data=60)
        elif letter == "F":
            flag = space.add(Rect(x, y - 60, 5, 100), layer="flag", sensor=True)
hero = space.add(Rect(80, 328, 22, 32), layer="hero", data="right")
vy, coins, stood, ending = 0, 0, 0, None


def update(dt):
    global vy, coins, stood, ending
    if ending:
        if pressed("enter", "pointer"):
            restart()
        return
    for lift in space.items("lift"):  # three seconds each way
        space.carry(lift, (70 * dt if elapsed() % 6 < 3 else -70 * dt, 0), "hero")
    for beetle in space.items("beetle"):  # its data is its speed
        if space.walk(beetle, (beetle.data * dt, 300 * dt), layers="ground").on_wall:
            beetle.data = -beetle.data
    vx = (held("right", "d") - held("left", "a")) * RUN
    if pressed("space", "up", "w") and elapsed() - stood < 0.1:  # a late jump counts
        vy = -JUMP
        beep(300, 0.12, to=600)
    vy += GRAVITY * dt
    moved = space.walk(hero, (vx * dt, vy * dt))
    _, vy = moved.deflect((vx, vy))
    if moved.on_ground:
        stood = elapsed()
    for item in moved.crossed:
        if item.layer == "coin" or (item.layer == "beetle" and vy > 0):
            vy = -400 if item.layer == "beetle" else vy
            coins += 1
            space.remove(item)
            sparks(item, "gold")
            beep(900, to=1500)
        else:
            ending = WON if item is flag else LOST
    if hero.shape.y > 400:
        ending = LOST


def draw():
    clear("#58b7f5", "#e2f6ff")
    left = max(0, min(hero.shape.x - 260, len(LEVEL[0]) * 40 - 640))
    camera(left / 4)  # far things pass slowly
    for x in range(0, 1400, 230):
        fill(Circle(x, 440 + x % 70, 190), "#a5dcc0")
        fill(Rect(x + 30, 50 + x % 80, 110, 30), "white", corner=15, alpha=0.8)
    camera(left)
    ground = space.query(Rect(left - 9, 0, 660, 400), "ground")
    outline(ground, "#4fb548", 8)
    camera(left, -4)  # the soil lies a little below the grass
    fill(ground, "#96633c")
    camera(left)
    fill(space.items(["ledge", "lift"]), "#e39b4a", corner=4, shine=0.5)
    fill(space.items("coin"), "gold", shine=0.6)
    x, y = flag.shape.x, flag.shape.y
    fill([(x, y), (x + 50, y + 18), (x, y + 36)], "#e8433f")
    fill(flag, "white")
    for beetle in space.items("beetle"):
        stamp(BEETLE, beetle, flip=beetle.data > 0)
    stamp(HERO, hero, flip=held("left", "a"))
    text(HELP, (320, 150), "#173a5e", 22)
    camera()
    text(f"★ {coins}", (20, 28), "#173a5e", 26, align="left", bold=True)
    if ending:
        fill(Rect(0, 140, 640, 120), "black", alpha=0.7)
        text(ending, (320, 184), "gold", 44, bold=True)
        text(AGAIN, (320, 230), "white")
