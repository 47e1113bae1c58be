"""Heaps that have come to rest cost nothing until something touches them."""

from collections.abc import Iterator

from carom.core.engine.body import Island
from carom.core.engine.ticks.contacts import Contact
from carom.core.engine.ticks.draft import Draft


def find_islands(
    drafts: list[Draft], contacts: list[Contact], restless: list[bool], islands: list[Island]
) -> Iterator[int]:
    """Add to `islands` each group of touching bodies in which none is restless.

    `drafts` and `restless` are in order of rank. Yields its work now and then.
    """
    roots = groups(len(drafts), contacts)
    yield 2 * len(contacts)
    awake = {group for group, moving in zip(roots, restless, strict=True) if moving}
    calm = {group: Island([], {}) for group in dict.fromkeys(roots) if group not in awake}
    yield 2 * len(drafts)
    if calm:
        for draft, group in zip(drafts, roots, strict=True):
            if group in calm:
                calm[group].bodies.append(draft.body)
        for contact in contacts:
            if contact.impulse and (island := calm.get(roots[contact.a.rank])):
                island.impulses[contact.key] = contact.impulse
        islands += calm.values()
        yield len(contacts)


def groups(count: int, contacts: list[Contact]) -> list[int]:
    """For each rank, a number that it shares with all that the contacts join it to."""
    parents = list(range(count))
    for contact in contacts:
        if contact.b.rank >= 0:  # barriers do not join heaps
            parents[_root(parents, contact.a.rank)] = _root(parents, contact.b.rank)
    return [_root(parents, rank) for rank in range(count)]


def _root(parents: list[int], rank: int) -> int:
    while (parent := parents[rank]) != rank:
        parents[rank] = parents[parent]
        rank = parents[parent]
    return rank
