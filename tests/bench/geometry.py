"""`overlapping_pairs` and masks beside pygame-ce, and how the broad phase and bounds scale."""

import os
import random
import statistics
import time
from functools import partial
from itertools import pairwise
from operator import truediv

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from carom import Circle, Mask, bounding_circle, overlapping_pairs
from tests.bench import report
from tests.core.space.test_pairs import gas, giants, mixed, outliers

ROUNDS = 5


def in_turns(*jobs, rounds=ROUNDS):
    """For each job, its CPU time in each round."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, record in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            record.append(time.process_time() - start)
    return times


def timed(*jobs, rounds=ROUNDS):
    return list(map(statistics.median, in_turns(*jobs, rounds=rounds)))


def beside_groupcollide():
    rng, group = random.Random(1), pygame.sprite.Group()
    circles = gas(rng, 2000)
    for index, circle in enumerate(circles):
        sprite = pygame.sprite.Sprite(group)
        sprite.rect, sprite.radius = pygame.FRect(circle.x - 4, circle.y - 4, 8, 8), 4
        sprite.index = index

    def theirs():
        return pygame.sprite.groupcollide(group, group, False, False, pygame.sprite.collide_circle)

    def building_too():
        return overlapping_pairs([Circle(s.rect.centerx, s.rect.centery, s.radius) for s in group])

    pairs = [(a.index, b.index) for a, hits in theirs().items() for b in hits if a.index < b.index]
    assert sorted(pairs) == overlapping_pairs(circles)
    slow, *fast = timed(theirs, lambda: overlapping_pairs(circles), building_too, rounds=3)
    names = ["`overlapping_pairs`", "the same, making the circles from sprites first"]
    rows = [["pygame-ce `groupcollide` with `collide_circle`", f"{slow * 1e3:,.0f}", "1×"]]
    rows += [[n, f"{t * 1e3:.1f}", f"{slow / t:.0f}×"] for n, t in zip(names, fast, strict=True)]
    return report.table([f"2,000 circles, {len(pairs)} pairs", "ms", "Speed"], rows)


def points(rng, count):
    return [(rng.random(), rng.random()) for _ in range(count)]


def run_all(function, inputs):
    for each in inputs:
        function(each)


def scaling():
    rows = []
    for name, function, layout in [
        ("`overlapping_pairs`, equal circles", overlapping_pairs, gas),
        ("`overlapping_pairs`, mixed shapes and sizes", overlapping_pairs, mixed),
        ("`overlapping_pairs`, far-flung outliers", overlapping_pairs, outliers),
        ("`overlapping_pairs`, two giants over all the rest", overlapping_pairs, giants),
        ("`bounding_circle`, points in a square", bounding_circle, points),
    ]:
        # Smaller sizes run on more inputs, so that every timing covers 100,000 items.
        batches = [
            [layout(random.Random(k), 100_000 // runs) for k in range(runs)]
            for runs in (100, 10, 1)
        ]
        totals = in_turns(*(partial(run_all, function, batch) for batch in batches), rounds=7)
        times = [statistics.median(t) / len(b) for t, b in zip(totals, batches, strict=True)]
        growth = [10 * statistics.median(map(truediv, b, a)) for a, b in pairwise(totals)]
        cells = [f"{t * 1e3:,.1f}" for t in times]
        rows.append([name, *cells, ", ".join(f"{ratio:.1f}×" for ratio in growth)])
    return report.table(["ms for", "1,000", "10,000", "100,000", "Growth"], rows)


def ring(size):
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.circle(surface, "red", (size / 2, size / 2), size / 2, size // 8)
    return surface


def from_surface(surface):
    return Mask.from_alpha(*surface.get_size(), pygame.image.tobytes(surface, "RGBA")[3::4])


def mask_rows(size):
    rng, surface = random.Random(2), ring(size)
    ours, theirs = from_surface(surface), pygame.mask.from_surface(surface)
    offsets = [(rng.randrange(1 - size, size), rng.randrange(1 - size, size)) for _ in range(5000)]
    assert all(ours.overlap_area(ours, at) == theirs.overlap_area(theirs, at) for at in offsets)
    placed = [(ours, at) for at in offsets], [(theirs, at) for at in offsets]
    for name, functions, calls in [
        ("`overlaps`", (ours.overlaps, theirs.overlap), placed),
        ("`overlap_area`", (ours.overlap_area, theirs.overlap_area), placed),
        ("from a surface", (from_surface, pygame.mask.from_surface), [[(surface,)] * 30] * 2),
    ]:
        jobs = [
            lambda f=function, each=each: [f(*arguments) for arguments in each]
            for function, each in zip(functions, calls, strict=True)
        ]
        mine, peer = (seconds / len(calls[0]) * 1e6 for seconds in timed(*jobs))
        yield [f"{size}×{size}, {name}", f"{mine:,.2f}", f"{peer:,.2f}", f"{mine / peer:.1f}×"]


def main():
    masks = [row for size in (32, 128, 512) for row in mask_rows(size)]
    parts = [
        "Median CPU time of alternating rounds. The circles have radius 4 and lie at random, at "
        "10% fill. The masks are rings, at random offsets at which their rectangles overlap. "
        f"Both libraries give the same answers. pygame-ce {pygame.version.ver}; "
        f"{report.machine()}.",
        beside_groupcollide(),
        scaling(),
        "Growth is the cost of ten times as many. The time of `bounding_circle` is linear on "
        "average, and varies severalfold between inputs of one size.",
        report.table(["Masks", "Carom, µs", "pygame-ce (C), µs", "Carom's time"], masks),
    ]
    report.publish("geometry", "\n\n".join(parts))


if __name__ == "__main__":
    main()
