"""The two balls with their arrows, and the impact that the table describes."""

from carom.lab.kit.canvas import Canvas, Point
from carom.lab.kit.lesson import clamp
from carom.lab.lessons.response.motion import HEIGHT, WIDTH, Body, Impact, Pair, centre_of_mass

ARROW_SECONDS = 0.7  # an arrow reaches to where its ball will be after this long
ROUTE_STOPS = 6


def arrow_tip(body: Body) -> Point:
    return body.x + body.vx * ARROW_SECONDS, body.y + body.vy * ARROW_SECONDS


def knob_place(body: Body) -> Point:
    """At the arrow's tip, but always within reach."""
    x, y = arrow_tip(body)
    return clamp(x, 6, WIDTH - 6), clamp(y, 6, HEIGHT - 6)


def draw_route(canvas: Canvas, impact: Impact) -> None:
    """The last stretch of each ball's way to a coming impact."""
    stops = [*impact.route[-ROUTE_STOPS:], impact.before]
    for index, color in enumerate((canvas.theme.blue, canvas.theme.orange)):
        points = [(pair[index].x, pair[index].y) for pair in stops]
        canvas.line(points, color, width=1, dash=2, alpha=0.6)


def draw_impact(canvas: Canvas, impact: Impact, normal_name: str) -> None:
    theme = canvas.theme
    (x, y), (nx, ny) = impact.point, impact.normal
    for body, color in zip(impact.after, (theme.blue, theme.orange), strict=True):
        canvas.circle(body.x, body.y, body.r, stroke=color, width=1.5, dash=4)
        canvas.arrow((body.x, body.y), arrow_tip(body), color, width=2, alpha=0.5)
    first, second = (body.r * 2 + 22 for body in impact.after)
    tip = x + nx * first, y + ny * first
    canvas.line([(x - nx * second, y - ny * second), (x, y)], theme.purple, width=1.5, dash=5)
    canvas.arrow((x, y), tip, theme.purple, width=1.5)
    canvas.circle(x, y, 3 * canvas.px, fill=theme.purple)
    side = 13 * canvas.px if ny > 0 else -13 * canvas.px
    canvas.text(normal_name, tip[0], tip[1] + side, theme.purple, size=13)


def draw_pair(canvas: Canvas, pair: Pair, knobs: list[Point], centre_name: str) -> None:
    theme, px = canvas.theme, canvas.px
    colors = theme.blue, theme.orange
    for body, color in zip(pair, colors, strict=True):
        canvas.circle(body.x, body.y, body.r, fill=color, stroke=color, alpha=0.3)
    for name, body, knob, color in zip("AB", pair, knobs, colors, strict=True):
        canvas.arrow((body.x, body.y), arrow_tip(body), color, width=3)
        canvas.line([knob_place(body), knob], color, width=1, dash=2)
        canvas.circle(*knob, 9 * px, stroke=color, width=1.5)
        side = body.r / 2 if body.vy < 0 else -body.r / 2
        canvas.text(name, body.x, body.y + side, size=16, bold=True, halo=False)

    centre = centre_of_mass(pair)
    x, y, arm = centre.x, centre.y, 6 * px
    canvas.arrow((x, y), arrow_tip(centre), theme.quiet, width=1.2)
    canvas.circle(x, y, arm, fill=theme.paper, stroke=theme.ink, width=1.5)
    canvas.line([(x - arm, y), (x + arm, y)], theme.ink, width=1.5)
    canvas.line([(x, y - arm), (x, y + arm)], theme.ink, width=1.5)
    # Named in a corner: beside the mark, the name would cover the impact.
    canvas.text(f"⊕ {centre_name}", 10 * px, HEIGHT - 14 * px, theme.quiet, size=13, align="left")
