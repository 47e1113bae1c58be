"""The queue of events: a calendar, with a few events to a slot of time.

The slots go round a ring, and each place on it holds a short sorted chain of bodies. So queueing
allocates nothing, and does not slow down as the bodies grow in number, as a heap would.
"""

from heapq import heappop, heappush
from math import floor
from typing import Final

from carom.core.engine.body import UNQUEUED, Body

EVENTS_PER_SLOT: Final = 2.0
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
        if after is None or due < after.due or (due == after.due and _leads(body, after)):
            body.next = after
            self.ring[place] = body
            return
        passed = 0
        while True:
            before, after = after, after.next
            if after is None or due < after.due or (due == after.due and _leads(body, after)):
                body.next, before.next = after, body
                return
            passed += 1
            if passed > LONGEST_CHAIN:
                self._spill(body)
                return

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
        if self.heap:
            return self._pop_either(until)
        ring, slot = self.ring, self.slot
        body = ring[slot & self.mask]
        if body is None or body.slot != slot:
            slot += 1
            body = ring[slot & self.mask]
            if body is None or body.slot != slot:
                if (body := self._peek(until)) is None:
                    return None
                slot = body.slot
        if body.due > until:
            return None
        self.slot, body.slot = slot, UNQUEUED
        ring[slot & self.mask] = body.next
        return body

    def _pop_either(self, until: float) -> Body | None:
        first = self._first_in_heap()
        other = self._peek(until if first is None else min(first.due, until))
        if other is not None and (first is None or _leads(other, first)):
            first = other
        if first is None or first.due > until:
            return None
        self.remove(first)
        return first

    def _peek(self, until: float) -> Body | None:
        """Go on to the first slot that has an event, but not past that of `until`."""
        ring, mask, slot = self.ring, self.mask, self.slot
        last = floor(until * self.rate)
        end = last if last < slot + mask else slot + mask
        body = ring[slot & mask]
        while body is None or body.slot != slot:
            if slot < end:
                slot += 1
            elif slot < last:  # once round the ring: look the earliest up
                slot = min([last, *[head.slot for head in ring if head is not None]])
            else:
                body = None
                break
            body = ring[slot & mask]
        if end > self.slot:
            self.skipped += (slot if slot < end else end) - self.slot
        self.slot = slot
        return body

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
    if a.due != b.due:
        return a.due < b.due
    (a_first, a_second), (b_first, b_second) = _rank(a), _rank(b)
    return a_first < b_first or (a_first == b_first and a_second < b_second)
