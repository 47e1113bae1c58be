"""Questions about the present that the grid can answer. Asking changes nothing in a run."""

from math import inf, sqrt
from typing import Any

from carom.core.engine.barrier import Wall
from carom.core.engine.events.index import Index
from carom.core.engine.stepper import Stepper
from carom.core.engine.tolerances import TIGHT_GAP
from carom.core.geometry.shapes import Box


def near(index: Index, box: Box) -> list[tuple[int, Any, str, bool]]:
    index.place(inf)
    bodies, barriers = index.grid.near(box)
    found = {body.id: (body.id, body.owner, body.layer, False) for body in bodies}
    for barrier in barriers:
        if not isinstance(barrier, Wall):
            found[barrier.id] = barrier.id, barrier.owner, barrier.layer, barrier.sensor
    return [found[id] for id in sorted(found)]


def touching(stepper: Stepper) -> list[tuple[Any, Any]]:
    """Each body's owner with that of each later body, or solid barrier, that it touches."""
    index = stepper.events
    index.place(inf)
    states = {body: stepper.state(body) for body in index.bodies}
    pairs = []
    for body, (x, y, _, _) in states.items():
        touched = {}
        for other in index.grid.bodies_around(body):
            if other.id > body.id and (body.layer, other.layer) not in index.ignored:
                dx, dy, reach = x - states[other][0], y - states[other][1], body.r + other.r
                gap = sqrt(dx * dx + dy * dy) - reach
                if gap <= TIGHT_GAP * reach or stepper.rests_on(body, other, gap):
                    touched[other.id] = other.owner
        r = max(body.r, index.thinnest)
        for barrier in index.solids(body, index.grid.barriers_around(body)):
            gap = barrier.separation(x, y, index.now)[0] - r
            if gap <= 2 * TIGHT_GAP * r or stepper.rests_on(body, barrier, gap):
                touched[barrier.id] = barrier.owner
        pairs += [(body.owner, touched[id]) for id in sorted(touched)]
    return pairs
