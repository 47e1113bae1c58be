"""The queue of events: a calendar, with a few events to a slot of time.

The slots go round a ring, and each place on it holds a short sorted chain of bodies. So queueing
allocates nothing, and does not slow down as the bodies grow in number, as a heap would.
"""

from heapq import heappop, heappush
from math import floor
from typing import Final

from carom.core.engine.body import UNQUEUED, Body

EVENTS_PER_SLOT: Final = 1.5
LONGEST_CHAIN: Final = 12  # a burst of events at one time goes to a heap instead
IN_HEAP: Final = -2


class EventQueue:
    """Bodies in the order of their `due`, and then of `_rank`."""

    def __init__(self, rate: float, bodies: int, now: float) -> None:
        self.rate = rate  # slots a second
        self.mask = (1 << (bodies + 8).bit_length()) - 1
        self.ring: list[Body | None] = [None] * (self.mask + 1)
        self.slot = floor(now * rate)  # nothing is filed under an earlier one
        self.heap: list[tuple[float, tuple[int, int], Body]] = []
        self.skipped = 0  # how many empty slots have been looked at

    def add(self, body: Body) -> None:
        due = body.due
        slot = floor(due * self.rate)
        if slot < self.slot:
            slot = self.slot
        body.slot = slot
        place = slot & self.mask
        after = self.ring[place]
        if after is None or due < after.due:
            body.next = after
            self.ring[place] = body
            return
        before: Body | None = None
        passed = 0
        while after is not None and (after.due < due or (after.due == due and _leads(after, body))):
            passed += 1
            if passed > LONGEST_CHAIN:
                self._spill(body)
                return
            before, after = after, after.next
        body.next = after
        if before is None:
            self.ring[place] = body
        else:
            before.next = body

    def _spill(self, body: Body) -> None:
        body.slot, body.next = IN_HEAP, None
        heappush(self.heap, (body.due, _rank(body), body))

    def remove(self, body: Body) -> None:
        """It must be queued. An entry in the heap stays, and is known by being out of date."""
        if body.slot != IN_HEAP:
            place = body.slot & self.mask
            before = self.ring[place]
            if before is body:
                self.ring[place] = body.next
            else:
                assert before is not None
                while (after := before.next) is not body:
                    assert after is not None
                    before = after
                before.next = body.next
        body.slot, body.next = UNQUEUED, None

    def pop(self, until: float) -> Body | None:
        """Take out the first body, unless it is due after `until`."""
        rival = self._first_in_heap() if self.heap else None
        if rival is not None and rival.due < until:
            until = rival.due
        place = self.slot & self.mask
        body = self.ring[place]
        if body is None or body.slot > self.slot:
            body = self._turn_to(until)
            place = self.slot & self.mask
        if (
            body is not None
            and body.due <= until
            and (rival is None or body.due < rival.due or _leads(body, rival))
        ):
            self.ring[place] = body.next
            body.slot = UNQUEUED
            return body
        if rival is not None and rival.due <= until:
            rival.slot = UNQUEUED
            return rival
        return None

    def _turn_to(self, until: float) -> Body | None:
        """Go on to the next slot that has an event, but not past that of `until`."""
        ring, mask, slot = self.ring, self.mask, self.slot + 1
        body = ring[slot & mask]
        if body is not None and body.slot == slot and body.due <= until:  # as is usual
            self.slot = slot
            return body
        slot, last = self.slot, floor(until * self.rate)
        end = last if last < slot + mask else slot + mask
        while slot < end:
            slot += 1
            body = ring[slot & mask]
            if body is not None and body.slot == slot:
                break
        else:
            if slot < last:  # once round the ring: look the earliest up
                slot = min([last, *[head.slot for head in ring if head is not None]])
            body = ring[slot & mask]
        self.skipped += min(slot, end) - self.slot
        self.slot = slot
        return body if body is not None and body.slot == slot else None

    def _first_in_heap(self) -> Body | None:
        while self.heap:
            due, rank, body = self.heap[0]
            if body.slot == IN_HEAP and body.due == due and _rank(body) == rank:
                return body
            heappop(self.heap)
        return None


def _rank(body: Body) -> tuple[int, int]:
    """Of events at one time, crossings come first, and then hits in the order of adding."""
    if body.step:
        return -1, body.id
    other = body.partner.id
    return (body.id, other) if body.id < other else (other, body.id)


def _leads(a: Body, b: Body) -> bool:
    (a_first, a_second), (b_first, b_second) = _rank(a), _rank(b)
    return a_first < b_first or (a_first == b_first and a_second < b_second)
