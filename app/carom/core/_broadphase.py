"""Finding every overlapping pair without trying every pair.

The shapes are cut into bands from top to bottom, and each band is swept from left to right.
Bands are cut by count and not by size, so outliers, clusters and mixed sizes cost nothing extra.
A band that is still crowded is cut again the other way.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import repeat
from operator import itemgetter

from carom.core._overlap import overlaps
from carom.core._shapes import Shape, box_of, checked_shapes

_Item = tuple[float, float, float, float, int]  # left, top, right, bottom, index
_Band = tuple[list[_Item], list[int]]  # sorted along an axis; where each one's reach ends

_SMALLEST_BAND = 48
_CROWDED = 16  # comparisons for each shape, above which another cut may pay


def overlapping_pairs(shapes: Iterable[Shape]) -> list[tuple[int, int]]:
    """Every (i, j) with i < j for which `overlaps(shapes[i], shapes[j])`, in order.

    >>> overlapping_pairs([Circle(0, 0, 5), Circle(50, 0, 5), Rect(3, -1, 44, 2)])
    [(0, 2), (1, 2)]
    """
    shapes = checked_shapes("shapes", shapes)
    count = len(shapes)
    items = [(*box_of(shape), i) for i, shape in enumerate(shapes)]
    found: set[int] = set()  # a pair can share more than one band
    for (band, ends), axis in _uncrowded(_bands(items, 0), 0):
        low, high = 1 - axis, 3 - axis
        for position, end in enumerate(ends, 1):
            if end > position:
                item = band[position - 1]
                start, stop, i = item[low], item[high], item[4]
                for other in band[position:end]:
                    # Boxes that only touch stay in, because their edges were rounded.
                    if other[low] <= stop and other[high] >= start:
                        j = other[4]
                        if overlaps(shapes[i], shapes[j]):
                            found.add(i * count + j if i < j else j * count + i)
    return list(map(divmod, sorted(found), repeat(count)))


def _bands(items: list[_Item], axis: int) -> Iterator[_Band]:
    """Bands to sweep along `axis` (0 is x). Any two boxes that meet share at least one."""
    low, high = 1 - axis, 3 - axis
    items = sorted(items, key=itemgetter(low))
    band: list[_Item] = []
    taken = 0
    while taken < len(items):
        edge = items[taken][low]
        band = [item for item in band if item[high] >= edge]
        # Taking more than was carried over keeps the bands' total length linear.
        more = max(_SMALLEST_BAND, 2 * len(band))
        band += items[taken : taken + more]
        taken += more
        band.sort(key=itemgetter(axis))
        starts = list(map(itemgetter(axis), band))
        yield band, list(map(bisect_right, repeat(starts), map(itemgetter(axis + 2), band)))


def _uncrowded(bands: Iterable[_Band], axis: int) -> Iterator[tuple[_Band, int]]:
    for band in bands:
        cost = _comparisons(band)
        if cost > _CROWDED * len(band[0]):
            parts = list(_bands(band[0], 1 - axis))
            if 2 * sum(map(_comparisons, parts)) < cost:
                yield from _uncrowded(parts, 1 - axis)
                continue
        yield band, axis


def _comparisons(band: _Band) -> int:
    ends = band[1]
    return sum(ends) - len(ends) * (len(ends) + 1) // 2
