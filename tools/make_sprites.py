"""Draws the sprites of #bounds into static/sprites. Run it with `python tools/make_sprites.py`."""

import math
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

FOLDER = Path(__file__).resolve().parents[1] / "static" / "sprites"
FINE = 4  # drawn this much larger and then shrunk, for smooth edges

INK, WHITE, STEEL = "#27304a", "#f7f4ec", "#b9c3d6"
RED, GOLD, AMBER, SKY, TEAL, SAND = "#ec5a48", "#ffd45e", "#f5a03c", "#8fdcf5", "#35b3a7", "#d9b57c"
EDGE = 4


def arc(x, y, r, start=0, end=360):
    angles = (math.radians(start + (end - start) * i / 90) for i in range(91))
    return [(x + r * math.cos(angle), y + r * math.sin(angle)) for angle in angles]


def curve(start, pull, end):
    """A quadratic Bézier curve."""
    return [
        tuple(
            (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c
            for a, b, c in zip(start, pull, end, strict=True)
        )
        for t in (i / 40 for i in range(41))
    ]


class Sheet:
    def __init__(self, width, height):
        self.width = width
        self.image = Image.new("RGBA", (width * FINE, height * FINE), INK + "00")
        self.pen = ImageDraw.Draw(self.image)

    def mirrored(self, points):
        return [(self.width - x, y) for x, y in reversed(points)]

    def _stencil(self, points):
        stencil = Image.new("L", self.image.size)
        ImageDraw.Draw(stencil).polygon([(x * FINE, y * FINE) for x, y in points], 255)
        return stencil

    def fill(self, points, color, inside=None, opacity=1.0):
        stencil = self._stencil(points)
        if inside:
            stencil = ImageChops.multiply(stencil, self._stencil(inside))
        self.image.paste(color, mask=stencil.point(lambda value: round(value * opacity)))

    def line(self, points, color=INK, width=EDGE):
        fine, r = [(x * FINE, y * FINE) for x, y in points], width * FINE / 2
        self.pen.line(fine, color, width * FINE)
        for x, y in fine:
            self.pen.ellipse((x - r, y - r, x + r - 1, y + r - 1), color)

    def shape(self, points, color):
        self.fill(points, color)
        self.line([*points, points[0]])

    def finished(self):
        small = self.image.reduce(FINE)
        return small.crop(small.getbbox()).quantize(128, Image.Quantize.FASTOCTREE)


def moon():
    sheet = Sheet(132, 132)
    disc = arc(66, 66, 62)
    sheet.fill(disc, AMBER)
    sheet.fill(arc(57, 57, 61), GOLD, inside=disc)
    for x, y, r in ((42, 29, 9), (86, 26, 6), (104, 48, 8), (20, 56, 5), (50, 108, 6)):
        sheet.fill(arc(x, y, r), AMBER, opacity=0.7)
    for x, cheek in ((47, 35), (83, 95)):
        sheet.fill(arc(cheek, 79, 8), RED, opacity=0.45)
        sheet.fill(arc(x, 63, 7), INK)
        sheet.fill(arc(x - 2, 60.5, 2.4), WHITE)
    sheet.line(arc(65, 73, 15, 30, 150))
    sheet.line(disc)
    return sheet.finished()


def rocket():
    sheet = Sheet(132, 330)
    for half, tip, color in ((19, 326, AMBER), (9, 300, GOLD)):
        side = curve((66 - half, 256), (66 - 1.4 * half, 284), (66, tip))
        (sheet.shape if color == AMBER else sheet.fill)(side + sheet.mirrored(side), color)
    sheet.shape([(48, 240), (84, 240), (89, 259), (43, 259)], STEEL)
    fin = curve((38, 168), (0, 200), (5, 274)) + curve((5, 274), (20, 240), (46, 234))
    sheet.shape(fin, TEAL)
    sheet.shape(sheet.mirrored(fin), TEAL)

    side = curve((66, 4), (28, 44), (28, 124)) + curve((28, 124), (28, 196), (42, 243))
    body = side + sheet.mirrored(side)
    sheet.fill(body, WHITE)
    nose = curve((30, 60), (66, 76), (102, 60))
    sheet.fill([(0, 0), *nose, (132, 0)], RED, inside=body)
    band = curve((20, 204), (66, 220), (112, 204)) + curve((112, 220), (66, 236), (20, 220))
    sheet.fill(band, RED, inside=body)
    shadow = [*curve((66, 4), (104, 100), (76, 243)), (132, 243), (132, 0)]
    sheet.fill(shadow, INK, inside=body, opacity=0.14)
    sheet.line(nose[5:-5], width=3)
    sheet.line(body)
    sheet.shape(arc(66, 118, 23), STEEL)
    sheet.shape(arc(66, 118, 15), SKY)
    sheet.line(arc(66, 118, 8, 190, 260), WHITE, 3)
    for y in (160, 174, 188):
        sheet.fill(arc(66, y, 2.5), INK)
    return sheet.finished()


def lifebuoy():
    sheet = Sheet(300, 300)

    def band(inner, outer, start=0, end=360):
        return arc(150, 150, outer, start, end) + arc(150, 150, inner, end, start)

    sheet.fill(band(92, 146), WHITE)
    for start in range(22, 360, 90):
        sheet.fill(band(92, 146, start, start + 46), RED)
    sheet.fill(band(92, 104), INK, opacity=0.15)
    sheet.fill(band(135, 146, -30, 130), INK, opacity=0.1)
    sheet.line(arc(150, 150, 131, 209, 241), "#ffb9ad", 6)
    for middle in range(0, 360, 90):
        sheet.shape(band(91, 146, middle - 3, middle + 3), SAND)
    sheet.line(arc(150, 150, 146))
    sheet.line(arc(150, 150, 92))
    return sheet.finished()


SPRITES = {"round": moon, "long": rocket, "hollow": lifebuoy}

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, draw in SPRITES.items():
        draw().save(FOLDER / f"{name}.png", optimize=True)
