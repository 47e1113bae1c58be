"""What is drawn round the game: the card between games, the touch pad and the key to symbols."""

from collections.abc import Sequence

from carom import Circle
from carom.lab.kit.canvas import Canvas
from carom.lab.kit.host import Host
from carom.lab.kit.lesson import Pointer
from carom.lab.lessons.dodge import art
from carom.lab.lessons.dodge.rules import HEIGHT, WIDTH

LEGEND = ("gem", "star", "heart", "enemy", "warning")
LEGEND_ROW = 46


def draw_card(canvas: Canvas, title: str, lines: Sequence[str], action: str) -> None:
    theme = canvas.theme
    unit = max(0.85 * canvas.px, 0.9)  # it grows with the arena, but stays legible on a phone
    size = unit / canvas.px
    width, height = 390 * unit, (134 + 24 * len(lines)) * unit
    middle, top = WIDTH / 2, (HEIGHT - height) / 2
    canvas.rect(0, 0, WIDTH, HEIGHT, fill=theme.paper, alpha=0.45)
    box = middle - width / 2, top, width, height
    canvas.rect(*box, fill=theme.paper, stroke=theme.solid, width=1, alpha=0.96)
    canvas.text(title, middle, top + 34 * unit, size=28 * size, bold=True, halo=False)
    for row, line in enumerate(lines):
        canvas.text(line, middle, top + (73 + 24 * row) * unit, size=15 * size, halo=False)
    y = top + height - 40 * unit
    canvas.rect(middle - 90 * unit, y - 19 * unit, 180 * unit, 38 * unit, fill=theme.blue)
    canvas.text(action, middle, y, theme.paper, size=17 * size, bold=True, halo=False)


def draw_pause_banner(canvas: Canvas, words: str) -> None:
    """Small, so that a paused game can be studied."""
    px, theme = canvas.px, canvas.theme
    canvas.rect(WIDTH / 2 - 160 * px, 8 * px, 320 * px, 34 * px, fill=theme.ink, alpha=0.85)
    canvas.text(words, WIDTH / 2, 25 * px, theme.paper, bold=True, halo=False)


def draw_pad(canvas: Canvas, top: float, words: str, finger: Pointer | None) -> None:
    theme, inset = canvas.theme, 8 * canvas.px
    box = inset, top + inset, WIDTH - 2 * inset, canvas.height - top - 2 * inset
    canvas.rect(*box, fill=theme.blue, stroke=theme.blue, width=1, dash=5, alpha=0.07)
    canvas.text(words, WIDTH / 2, (top + canvas.height) / 2, theme.quiet, halo=False)
    if finger and finger.y > top:
        canvas.circle(finger.x, finger.y, 30 * canvas.px, fill=theme.blue, alpha=0.25)


def draw_legend(host: Host, canvas: Canvas) -> None:
    px = canvas.px
    canvas.clear()
    for row, kind in enumerate(LEGEND):
        y = (row + 0.5) * LEGEND_ROW * px
        canvas.context.save()
        canvas.context.translate(18 * px, y)
        canvas.context.scale(px, px)
        if kind == "enemy":
            art.enemy(canvas, Circle(0, 0, 11), (1, 0), 0)
        elif kind == "warning":
            art.warning_spot(canvas, Circle(0, 0, 11), 0.15)
        else:
            art.pickup(canvas, kind, 0, 0)
        canvas.context.restore()
        name, meaning = host.text(f"dodge.legend.{kind}").split("\n")
        canvas.text(name, 46 * px, y - 9 * px, align="left", bold=True, halo=False)
        quiet = canvas.theme.quiet
        canvas.text(meaning, 46 * px, y + 9 * px, quiet, size=13, align="left", halo=False)
