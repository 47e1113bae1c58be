"""Straight-line motion, exactly: predict each body's next event and jump from one to the next.

Each body has one entry in the queue: its next hit, or the moment it leaves its cell. For every
pair that is going to collide, at least one of the two has an entry that is no later.
"""

from math import inf, sqrt
from typing import Any, Final

from carom.core import engine
from carom.core.engine.barrier import Barrier
from carom.core.engine.body import UNQUEUED, Body, Moving
from carom.core.engine.events.impacts import Impacts
from carom.core.engine.events.index import BARRIER, EVENT, UNIT, Index
from carom.core.engine.events.queue import EVENTS_PER_SLOT, EventQueue
from carom.core.engine.events.sensors import next_passage
from carom.core.engine.tolerances import LARGEST, ROUND_OFF, TOUCHING
from carom.core.geometry.convex import from_point

# More costs, in pair tests.
HIT: Final = 2 * EVENT  # resolving a collision, and predicting for the second body
BATCH: Final = 5000 * UNIT  # the most between two chances of housekeeping
TIDY: Final = 5 * UNIT  # for each body, between two looks at the queue

FOR_EVER: Final = LARGEST * LARGEST


class EventLoop(Index):
    """The search for the next collision among what the index holds."""

    def __init__(
        self, width: float, height: float, walls: list[Barrier], report: Any, cell_size: float
    ) -> None:
        super().__init__(width, height, walls, cell_size)
        self.impacts = Impacts(self, report)
        self.queue = EventQueue(60.0, 0, 0.0)
        self.horizon = FOR_EVER  # later events are not worth queueing
        self.rest = self.least_rest = 0.0  # under gravity, the range of resting speeds
        self._events_done = 0
        self._tidied_at = 0, 0, 0.0  # work, events done and time

    def new_grid(self) -> None:
        self.queue = EventQueue(60.0 + 2 * len(self.bodies), len(self.bodies), self.now)
        self._tidied_at = self.work, self._events_done, self.now
        super().new_grid()

    def lift(self, body: Body) -> None:
        if body.slot != UNQUEUED and not self.stale:
            self.queue.remove(body)
        super().lift(body)

    def advance(self, until: float, limit: float, just_one: bool) -> bool:
        """Run to `until`. False if the work reached `limit`, or `just_one` hit came, before."""
        while self.place(limit) and self._predict_the_rest(limit):
            stop = min(until, self.listed_until)
            arrived = self._run(stop, min(limit - self.checks - self.overhead, BATCH), just_one)
            if arrived:
                self.now = stop
            self._keep_house()
            if arrived and stop == until:
                return True
            if self.work >= limit or (just_one and self.impacts.hits):
                break
        return False

    def _predict_the_rest(self, limit: float) -> bool:
        unpredicted = self.unpredicted
        while unpredicted:
            body = unpredicted.pop()
            if body.cell:
                self._predict(body, None)
            body.pending = False
            self.overhead += EVENT
            if self.checks + self.overhead >= limit:
                return False
        return True

    def _keep_house(self) -> None:
        work, done, time = self._tidied_at
        queue, size = self.queue, len(self.bodies) + 100
        if self.checks + self.overhead - work + queue.skipped > TIDY * size:
            elapsed, events = self.now - time, self._events_done - done + 1
            rate = events / EVENTS_PER_SLOT / elapsed if elapsed > 1 / FOR_EVER else queue.rate
            queue.skipped = 0
            if not queue.rate / 2 < rate < queue.rate * 2 or len(queue.heap) > size:
                self.queue = queue = EventQueue(rate, len(self.bodies), self.now)
                for body in self.bodies:
                    if body.slot != UNQUEUED:
                        queue.add(body)
            self._tidied_at = self.work, self._events_done, self.now
            self.review()
            engine.notice_signals()

    def _run(self, until: float, allowance: float, just_one: bool) -> bool:
        """Handle events in order, for up to about `allowance` of work. True if none is left."""
        queue, grid, impacts = self.queue, self.grid, self.impacts
        hits = impacts.hits
        most_checks, earlier_hits = self.checks + int(allowance), len(hits)
        done, most_events = 0, int(allowance) // (EVENT + HIT)
        time = self.now
        while (body := queue.pop(until)) is not None:
            time = body.due
            step = body.step
            if step:
                self._predict(body, grid.cross(body, step))
            else:
                other = body.partner
                if other.version == body.partner_version:
                    if isinstance(other, Body):
                        impacts.collide(body, other, time)
                        body.pending = True
                        self._predict(other, None)
                    elif self._meet(body, other, time):
                        most_events = 0
                self._predict(body, None)
            done += 1
            if done >= most_events or self.checks > most_checks or (just_one and hits):
                break
        self._events_done += done
        self.overhead += EVENT * (done + 1) + HIT * (len(hits) - earlier_hits)
        if self.now < time:
            self.now = time
        return body is None

    def _meet(self, body: Body, barrier: Moving, time: float) -> bool:
        """True if that has blocked a barrier, which then has to be listed anew."""
        assert isinstance(barrier, Barrier)
        if barrier.sensor:
            self.impacts.sense(body, barrier, time)
        else:
            self.impacts.bounce(body, barrier, time)
        return bool(self.unplaced_barriers)

    def _predict(self, body: Body, side: tuple[int, ...] | None) -> None:
        """Queue the body's next event. If it has only changed cells, those of `side` are new to it.

        A pair's time is worked out from the later of its two records, never from the present, so
        it comes out the same to the last bit whoever asks, and whenever.
        """
        grid = self.grid
        cells, cell = grid.cells, body.cell
        middle, barriers, best = cell, grid.barriers[cell], inf
        if side is not None:
            best = body.hit_time
        elif body.span:
            others, barriers = grid.around(body)
            cells, middle, side = [tuple(others)], 0, (0,)
        else:
            side = grid.block
        x, y, t = body.x, body.y, body.t
        vx, vy = body.vx, body.vy
        checks, body.pending = 0, True

        for offset in side:
            if not (listed := cells[middle + offset]):
                continue
            for other in listed:
                if other.pending:
                    continue
                checks += 1
                lag = t - other.t
                if lag >= 0.0:
                    dx = other.x + other.vx * lag - x
                    dy = other.y + other.vy * lag - y
                else:
                    dx = other.x - (x - vx * lag)
                    dy = other.y - (y - vy * lag)
                dvx = vx - other.vx
                dvy = vy - other.vy
                closing = dx * dvx + dy * dvy
                if closing <= 0.0:
                    continue
                reach = body.r + other.r
                reach *= reach
                miss = dx * dvy - dy * dvx
                square = (dvx * dvx + dvy * dvy) * reach - miss * miss
                if square <= 0.0:
                    continue
                time = t if lag >= 0.0 else other.t
                apart = dx * dx + dy * dy
                gap = apart - reach
                if gap > 0.0:
                    time += gap / (closing + sqrt(square))  # the root that cannot cancel
                if (
                    time > self.horizon
                    or time > best
                    or (time == best and other.id > body.partner.id)
                ):
                    continue
                if gap <= reach * TOUCHING:
                    speed = abs(vx) + abs(vy) + (abs(other.vx) + abs(other.vy))
                    if closing <= ROUND_OFF * speed * sqrt(apart):
                        continue
                if self.rest:  # under gravity, the slowest hits are the contact solver's
                    approach = square / reach if gap > 0.0 else closing * closing / apart  # squared
                    if approach <= self.least_rest * self.least_rest and (
                        body.heaped or other.heaped
                    ):
                        continue
                    if approach <= self.rest * self.rest:
                        wait = gap / (closing + sqrt(square)) if gap > 0.0 else 0.0
                        if self._is_resting(
                            body, other, dx - dvx * wait, dy - dvy * wait, approach
                        ):
                            continue
                if self.ignored and (body.layer, other.layer) in self.ignored:
                    continue
                best = time
                body.partner = other
                body.partner_version = other.version
        self.checks += checks
        body.pending = False

        if barriers or body.visits:
            best = self._predict_barriers(body, barriers, best)
        body.hit_time = best

        if vx > 0.0:
            leave, step = (grid.rights[cell] - x) / vx, 1
        elif vx < 0.0:
            leave, step = (grid.lefts[cell] - x) / vx, -1
        else:
            leave, step = inf, 0
        if vy > 0.0:
            time = (grid.bottoms[cell] - y) / vy
            if time < leave:
                leave, step = time, grid.stride
        elif vy < 0.0:
            time = (grid.tops[cell] - y) / vy
            if time < leave:
                leave, step = time, -grid.stride
        leave += t

        if body.slot != UNQUEUED:
            self.queue.remove(body)
        if leave < best:
            best = leave
        else:
            step = 0
        body.due, body.step = best, step
        if best <= self.horizon:
            self.queue.add(body)

    def _is_resting(self, a: Body, b: Body, dx: float, dy: float, squared_approach: float) -> bool:
        """Is a hit too slow to bounce, if `b` is then at (dx, dy) from `a`?"""
        thresholds, (_, nx, ny) = self.impacts.thresholds, from_point(-dx, -dy)
        assert thresholds is not None
        return sqrt(squared_approach) <= thresholds.between(a, b, nx, ny)

    def _predict_barriers(self, body: Body, barriers: tuple[Barrier, ...], best: float) -> float:
        r = body.r if body.r > self.thinnest else self.thinnest
        ignored, creeping = self.ignored, body.creeping
        if body.visits:  # it may have been put far from a sensor that it was in
            inside = [visit[0] for visit in body.visits if visit[1] and visit[0] in self.barriers]
            barriers = tuple({*barriers, *inside})
        self.overhead += BARRIER * len(barriers)
        for barrier in barriers:
            if barrier.sensor:
                time = next_passage(body, barrier, r, (body.layer, barrier.layer) in ignored)
            elif (creeping and not barrier.moving) or (
                ignored and (body.layer, barrier.layer) in ignored
            ):
                continue
            else:
                time = barrier.time_of_hit(body, r)
            if time < best or (time == best != inf and barrier.id < body.partner.id):
                best = time
                body.partner = barrier
                body.partner_version = barrier.version
        return best
