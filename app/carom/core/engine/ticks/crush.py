"""Noticing that a moving barrier presses a heap against something that cannot give way."""

from carom.core.engine.thresholds import Thresholds
from carom.core.engine.ticks.contacts import Contact
from carom.core.engine.ticks.draft import Draft
from carom.core.engine.ticks.islands import groups
from carom.core.engine.tolerances import AWAKE_OVERLAP, CRUSHING_WEIGHTS, LEAST_SHARE


def mark_crushed(drafts: list[Draft], contacts: list[Contact], thresholds: Thresholds) -> None:
    """Mark the bodies through which it does so, until the pressure and the overlaps are gone."""
    marked = [draft for draft in drafts if draft.body.crushed]
    pushed = [
        (draft, support.barrier.id, support.impulse * draft.body.mass)
        for draft in drafts
        if draft.supports is not None and draft.heaped
        for support in draft.supports
        if support.impulse and (support.least > 0.0 or draft.body.crushed)
    ]
    if not pushed and not marked:
        return
    group_of = groups(len(drafts), [contact for contact in contacts if contact.impulse])
    dented = {group_of[draft.rank] for draft in drafts if draft.overlap > AWAKE_OVERLAP}
    for draft in marked:
        draft.crushed = group_of[draft.rank] in dented

    momentum: dict[tuple[int, int], float] = {}
    heaviest: dict[int, float] = {}
    for draft, barrier, given in pushed:
        group = group_of[draft.rank]
        momentum[group, barrier] = momentum.get((group, barrier), 0.0) + given
        heaviest[group] = max(heaviest.get(group, 0.0), draft.body.mass)
    mass = dict.fromkeys(heaviest, 0.0)
    for draft, group in zip(drafts, group_of, strict=True):
        if group in mass:  # the solver takes no ball for much heavier than its neighbours
            mass[group] += min(draft.body.mass, heaviest[group] / LEAST_SHARE)
    for draft, barrier, _ in pushed:
        group = group_of[draft.rank]
        if momentum[group, barrier] > CRUSHING_WEIGHTS * mass[group] * thresholds.weight:
            draft.crushed = True
