"""The impulses that keep slow, touching bodies apart for one tick: projected Gauss–Seidel."""

from collections.abc import Iterator

from carom.core.engine.supports import Support, project
from carom.core.engine.thresholds import Thresholds
from carom.core.engine.ticks.contacts import Contact
from carom.core.engine.ticks.draft import Draft
from carom.core.engine.tolerances import (
    CONTACT_VISITS,
    FEWEST_ITERATIONS,
    ITERATIONS_PER_WEIGHT,
    MOST_ITERATIONS,
    OVER_RELAXATION,
    WEDGE,
)


def solve(
    contacts: list[Contact], fixed: dict[Draft, list[Contact]], thresholds: Thresholds
) -> Iterator[int]:
    """Change the drafts' velocities until no contact closes by more than its gap.

    Yields its work now and then, so that a budget can interrupt it.
    """
    parts = [contacts[start : start + 128] for start in range(0, len(contacts), 128)]
    # Taken in turn, the two sides of a wedge would undo each other's work for hundreds of rounds.
    wedged = [draft for draft, sides in fixed.items() if len(sides) > 1 and _is_wedge(sides)]
    load = 0.0
    for part in parts:
        load += _warm_start(part)
        yield len(part)
    depth = load / 2 / len(contacts) / thresholds.weight
    needed = max(int(min(depth * ITERATIONS_PER_WEIGHT, MOST_ITERATIONS)), FEWEST_ITERATIONS)
    iterations = min(max(CONTACT_VISITS // len(contacts), needed), MOST_ITERATIONS)
    tolerance = thresholds.calm_speed * 1e-6
    for left in range(iterations, 0, -1):
        # With iterations to spare, plain ones leave a simple stack exactly at rest.
        relaxation = OVER_RELAXATION if left > 1 + (iterations - needed) // 2 else 1.0
        has_changed = False
        for draft in wedged:
            hold_afresh(draft, fixed[draft], True)
        for part in parts:
            has_changed |= _iterate(part, relaxation, tolerance)
            yield 2 * len(part)
        if not has_changed:
            break


def _is_wedge(sides: list[Contact]) -> bool:
    return any(a.nx * b.nx + a.ny * b.ny < WEDGE for a in sides for b in sides)


def _warm_start(contacts: list[Contact]) -> float:
    load = 0.0
    for contact in contacts:
        if impulse := contact.impulse:
            load += impulse
            a, b = contact.a, contact.b
            nx, ny = contact.nx * impulse, contact.ny * impulse
            a.vx += nx * contact.share_a
            a.vy += ny * contact.share_a
            b.vx -= nx * contact.share_b
            b.vy -= ny * contact.share_b
    return load


def _iterate(contacts: list[Contact], relaxation: float, tolerance: float) -> bool:
    """Put each contact right in turn. True if any needed more than `tolerance`."""
    has_changed = False
    for contact in contacts:
        a, b = contact.a, contact.b
        nx, ny = contact.nx, contact.ny
        extra = ((b.vx - a.vx) * nx + (b.vy - a.vy) * ny - contact.slack) * relaxation
        total = contact.impulse + extra
        if total > 0.0:
            contact.impulse = total
        elif contact.impulse:  # a contact can only push
            extra = -contact.impulse
            contact.impulse = 0.0
        else:
            continue
        if not has_changed:
            has_changed = abs(extra) > tolerance
        nx *= extra
        ny *= extra
        share = contact.share_a
        a.vx += nx * share
        a.vy += ny * share
        share = contact.share_b
        b.vx -= nx * share
        b.vy -= ny * share
    return has_changed


def hold_afresh(draft: Draft, contacts: list[Contact], were_applied: bool) -> None:
    """Replace the impulses of a body's contacts with barriers by exact ones."""
    supports = draft.supports
    assert supports is not None
    if were_applied:
        for contact in contacts:
            draft.vx -= contact.nx * contact.impulse
            draft.vy -= contact.ny * contact.impulse
    hold(draft, supports)
    for contact, support in zip(contacts, supports, strict=True):
        contact.impulse = support.impulse


def hold(draft: Draft, supports: list[Support]) -> None:
    """Keep a body out of its barriers exactly, whatever error the iterations have left."""
    velocity = project(draft.vx, draft.vy, supports)
    if velocity is None:  # a moving one is about to crush it, and the event loop will block that
        for support in supports:
            support.least = min(support.least, 0.0)
        velocity = project(draft.vx, draft.vy, supports)
    assert velocity is not None
    draft.vx, draft.vy = velocity
