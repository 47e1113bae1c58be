"""Whether a body that its user has just put or pushed somewhere stands on something."""

from math import sqrt

from carom.core.engine.body import STEERED, Body
from carom.core.engine.events.index import Index
from carom.core.engine.supports import find_supports
from carom.core.engine.thresholds import Thresholds
from carom.core.engine.tolerances import STEEPEST_FOOTING, TIGHT_GAP


def is_supported(index: Index, thresholds: Thresholds, body: Body) -> bool:
    """It does if it touches something below it, and neither leaves that nor hits it hard."""
    forces, now = thresholds.forces, index.now
    if not forces.g:
        return False
    x, y, r = body.x, body.y, max(body.r, index.thinnest)
    was_held = body.motion == STEERED
    margin = thresholds.margin if was_held else min(2 * TIGHT_GAP * r, thresholds.margin)
    surfaces = [
        (support.nx, support.ny, support.barrier.vx, support.barrier.vy)
        for support in find_supports(index.solids_at(body, x, y), x, y, r, now, margin)
    ]
    for other in index.grid.bodies_around(body) if was_held else ():
        dx = x - (other.x + other.vx * (now - other.t))
        dy = y - (other.y + other.vy * (now - other.t))
        distance = sqrt(dx * dx + dy * dy)
        is_solid = other.motion >= STEERED and (body.layer, other.layer) not in index.ignored
        if is_solid and other is not body and 0.0 < distance < r + other.r + margin:
            surfaces.append((dx / distance, dy / distance, other.vx, other.vy))
    return any(
        nx * forces.down_x + ny * forces.down_y < -STEEPEST_FOOTING
        and -thresholds.rest <= (body.vx - vx) * nx + (body.vy - vy) * ny <= thresholds.calm_speed
        for nx, ny, vx, vy in surfaces
    )
