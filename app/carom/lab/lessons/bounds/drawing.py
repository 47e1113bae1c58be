"""The two sprites in full, and a small view of what each method sees."""

from collections.abc import Sequence

from carom import bounding_rect
from carom.lab.kit.canvas import Canvas, Paint
from carom.lab.kit.host import Host
from carom.lab.kit.texts import number
from carom.lab.kit.theme import Theme
from carom.lab.lessons.bounds.sprites import GLOW, METHODS, Judgement

_DASHES = {"rect": 0, "width": 7, "enclosing": 2.5}


def _color(method: str, theme: Theme) -> str:
    return {"rect": theme.blue, "width": theme.orange, "enclosing": theme.purple}[method]


def _outlined(method: str, theme: Theme, wash: float) -> Paint:
    color = _color(method, theme)
    return Paint(fill=color, stroke=color, dash=_DASHES[method], alpha=wash)


def draw_scene(host: Host, canvas: Canvas, judgement: Judgement, outlines: Sequence[str]) -> None:
    px, theme = canvas.px, canvas.theme
    for placed in judgement.pair:
        canvas.picture(placed.sprite.picture, *placed.corner)
    for name, placed in zip("AB", judgement.pair, strict=True):
        for method in outlines:
            canvas.shape(placed.shape(method), **_outlined(method, theme, 0.03))
        box = bounding_rect(placed.shape("rect"))
        x = box.x - 10 * px if name == "A" else box.right + 10 * px
        canvas.text(name, x, box.y + 6 * px, theme.quiet, bold=True)

    if area := judgement.shared.area:
        corner = judgement.pair[0].corner
        canvas.picture(judgement.glow, *corner)
        box = bounding_rect(judgement.shared).moved(corner)
        if (size := max(box.width, box.height)) < 30 * px:  # a few pixels are easily overlooked
            x, y = box.x + box.width / 2, box.y + box.height / 2
            canvas.circle(x, y, 0.7 * size + 7 * px, stroke=GLOW)
    canvas.rect(10 * px, 11 * px, 12 * px, 12 * px, fill=GLOW)
    words = host.text("bounds.shared", count=number(area))
    canvas.text(words, 28 * px, 17 * px, align="left", bold=True)


def draw_views(host: Host, judgement: Judgement, canvas: Canvas) -> None:
    """Two rows of two."""
    px, theme = canvas.px, canvas.theme
    boxes = [bounding_rect(p.shape(method)) for p in judgement.pair for method in _DASHES]
    whole = bounding_rect([at for box in boxes for at in ((box.x, box.y), (box.right, box.bottom))])
    width, height = canvas.width / 2 - 4 * px, canvas.height / 2 - 4 * px
    room = height - 50 * px
    scale = min((width - 12 * px) / whole.width, room / whole.height)

    canvas.clear()
    for place, method in enumerate(METHODS):
        left, top = place % 2 * (width + 6 * px) + px, place // 2 * (height + 6 * px) + px
        outcome = judgement.outcome(method)
        tone = theme.green if outcome == "right" else theme.red
        if outcome == "right":
            canvas.rect(left, top, width, height, stroke=theme.grid, width=1)
        else:
            canvas.rect(left, top, width, height, fill=tone, stroke=tone, width=1, alpha=0.06)
        middle = left + width / 2
        origin = (
            middle - scale * (whole.x + whole.width / 2),
            top + height / 2 - scale * (whole.y + whole.height / 2),
        )
        _draw_view(canvas, judgement, method, origin, scale)
        color = theme.ink if method == "mask" else _color(method, theme)
        name = host.text(f"bounds.method.{method}")
        canvas.text(name, middle, top + 13 * px, color, size=13, bold=True, halo=False)
        said = "hit" if judgement.hits[method] else "apart"
        words = host.text(f"bounds.view.{said if outcome == 'right' else outcome}")
        canvas.text(words, middle, top + height - 13 * px, tone, size=13, bold=True, halo=False)


def _draw_view(
    canvas: Canvas, judgement: Judgement, method: str, origin: tuple[float, float], scale: float
) -> None:
    def at(x: float, y: float) -> tuple[float, float]:
        return origin[0] + scale * x, origin[1] + scale * y

    color = canvas.theme.solid if method == "mask" else canvas.theme.grid
    for placed in judgement.pair:
        canvas.picture(placed.sprite.silhouette(color), *at(*placed.corner), scale)
    if method == "mask":
        if judgement.hits["mask"]:
            canvas.picture(judgement.glow, *at(*judgement.pair[0].corner), scale)
        return
    for placed in judgement.pair:
        canvas.shape(
            placed.shape(method), (scale, *origin), **_outlined(method, canvas.theme, 0.16)
        )
