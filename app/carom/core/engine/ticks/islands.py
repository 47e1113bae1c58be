"""Heaps that have come to rest cost nothing until something touches them."""

from collections.abc import Iterator
from typing import Any

from carom.core.engine.body import Body, Island


def find_islands(
    bodies: list[Body], contacts: list[list[Any]], restless: list[bool], islands: list[Island]
) -> Iterator[int]:
    """Add to `islands` each group of touching bodies in which none is restless.

    `bodies` and `restless` are in order of rank. Yields its work, like the steps of `Contacts`.
    """
    parents = list(range(len(bodies)))

    def root(rank: int) -> int:
        while (parent := parents[rank]) != rank:
            parents[rank] = rank = parents[parent]
        return rank

    for count, contact in enumerate(contacts):
        if contact[2].id:  # barriers do not join heaps
            parents[root(contact[1].rank)] = root(contact[2].rank)
        if count % 256 == 255:
            yield 512
    roots = [root(rank) for rank in range(len(bodies))]
    awake = {group for group, moving in zip(roots, restless, strict=True) if moving}
    calm = {group: Island() for group in dict.fromkeys(roots) if group not in awake}
    yield 2 * len(bodies)
    if calm:
        for body, group in zip(bodies, roots, strict=True):
            if group in calm:
                calm[group].bodies.append(body)
        for contact in contacts:
            if island := calm.get(roots[contact[1].rank]):
                island.impulses[contact[0]] = contact[8]
        islands += calm.values()
        yield len(contacts)
