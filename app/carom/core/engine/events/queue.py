"""The queue of events: filed by slot of time, and sorted only when their slot comes up.

A heap would do the same, but at 10,000 balls most of its time goes in waiting for memory.
"""

from bisect import insort
from heapq import heappop, heappush
from math import floor
from typing import Final

from carom.core.engine.body import Event

EVENTS_PER_SLOT: Final = 32


class EventQueue:
    def __init__(self, rate: float) -> None:
        self.rate = rate  # slots a second
        self.due: list[Event] = []  # in order: everything up to the end of `slot`
        self.slot = -1
        self.later: dict[int, list[Event]] = {}
        self.slots: list[int] = []  # a heap of the keys of `later`

    def add(self, event: Event) -> None:
        slot = floor(event[0] * self.rate)
        if slot in self.later:
            self.later[slot].append(event)
        elif slot <= self.slot:
            insort(self.due, event)
        else:
            self.later[slot] = [event]
            heappush(self.slots, slot)

    def refill(self, until: float) -> bool:
        """Put the next events in the empty `due`. False if there are none before `until`."""
        while self.slots and self.slots[0] <= until * self.rate:
            self.slot = heappop(self.slots)
            self.due += [event for event in self.later.pop(self.slot) if event[3].event is event]
            if self.due:
                self.due.sort()
                return True
        return False

    def tidied(self, events_a_second: float, bodies: int) -> "EventQueue":
        """Itself, or a new queue if the slots are ill-sized or many entries have been voided."""
        rate = events_a_second / EVENTS_PER_SLOT or self.rate
        entries = len(self.due) + sum(map(len, self.later.values()))
        if entries < 3 * bodies + 64 and self.rate / 3 < rate < self.rate * 3:
            return self
        queue = EventQueue(rate)
        for events in (self.due, *self.later.values()):
            for event in events:
                if event[3].event is event:
                    queue.add(event)
        return queue
