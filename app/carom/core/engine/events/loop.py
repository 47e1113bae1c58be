"""Straight-line motion, exactly: predict each body's next event and jump from one to the next.

Each body has one entry in the queue: its next hit, or the moment it leaves its cell. For every
pair that is going to collide, at least one of the two has an entry that is no later.
"""

from collections.abc import Collection, Sequence
from math import floor, inf, sqrt
from typing import Any, Final

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import CROSSING, Body
from carom.core.engine.events.grid import without
from carom.core.engine.events.impacts import Impacts
from carom.core.engine.events.index import BARRIER, EVENT, UNIT, Index
from carom.core.engine.events.queue import EventQueue
from carom.core.engine.events.sensors import next_passage
from carom.core.engine.tolerances import LARGEST, ROUND_OFF, TOUCHING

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
        self.queue = EventQueue(60.0)
        self.horizon = FOR_EVER  # later events are not worth queueing
        self._events_done = 0
        self._tidied_at = 0, 0, 0.0  # work, events done and time

    def new_grid(self) -> None:
        self.queue = EventQueue(60.0 + len(self.bodies) / 4)
        self._tidied_at = self.work, self._events_done, self.now
        super().new_grid()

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
            self._predict(unpredicted.popitem()[0], None)
            self.overhead += EVENT
            if self.checks + self.overhead >= limit:
                return False
        return True

    def _keep_house(self) -> None:
        work, done, time = self._tidied_at
        if self.checks + self.overhead - work > TIDY * (len(self.bodies) + 100):
            elapsed = self.now - time
            rate = (self._events_done - done) / elapsed if elapsed > 1 / FOR_EVER else 0.0
            self.queue = self.queue.tidied(rate, len(self.bodies))
            self._tidied_at = self.work, self._events_done, self.now
            self.review()

    def _run(self, until: float, allowance: float, just_one: bool) -> bool:
        """Handle events in order, for up to about `allowance` of work. True if none is left."""
        queue, grid, impacts, predict = self.queue, self.grid, self.impacts, self._predict
        due, cells, stride, hits = queue.due, grid.cells, grid.stride, impacts.hits
        most_checks, earlier_hits = self.checks + int(allowance), len(hits)
        for done in range(max(int(allowance / (EVENT + HIT)), 1)):  # noqa: B007
            if not due and not queue.refill(until):
                time = inf
                break
            time, kind, step, body = event = due[0]
            if time > until:
                break
            del due[0]
            if body.event is not event:
                continue
            if kind != CROSSING:
                other = body.partner
                if other.version == body.partner_version:
                    if type(other) is Body:
                        impacts.collide(body, other, time)
                        predict(other, None)
                    elif other.sensor:
                        impacts.sense(body, other, time)
                    else:
                        impacts.bounce(body, other, time)
                        if self.unplaced_barriers:  # one has been blocked
                            most_checks = -1
                predict(body, None)
                if self.checks > most_checks or (just_one and hits):
                    break
            elif body.span:
                grid.shift_wide(body, step)
                predict(body, None)
            else:
                cell = body.cell
                listed = cells[cell]
                cells[cell] = listed[1:] if listed[0] is body else without(listed, body)
                body.cell = cell = cell + step
                cells[cell] += (body,)
                cell += step  # only the three cells ahead are new to it
                side = stride if step == 1 or step == -1 else 1
                predict(body, cells[cell - side] + cells[cell] + cells[cell + side])
        self._events_done += done + 1
        self.overhead += EVENT * (done + 1) + HIT * (len(hits) - earlier_hits)
        if self.now < time <= until:
            self.now = time
        return time > until

    def _predict(self, body: Body, others: Sequence[Body] | None) -> None:
        """Queue the body's next event. If it has only changed cells, `others` are new to it.

        A pair's time is worked out from the later of its two records, never from the present, so
        it comes out the same to the last bit whoever asks, and whenever.
        """
        grid = self.grid
        cell = body.cell
        barriers: Collection[Barrier] = grid.barriers[cell]
        if others is not None:
            best = body.hit_time
        elif body.span:
            others, barriers = grid.around(body)
            best = inf
        else:  # the same, without the cost of the call
            cells, up, down = grid.cells, cell - grid.stride, cell + grid.stride
            others = (cells[up - 1] + cells[up] + cells[up + 1] + cells[cell - 1]) + (
                cells[cell + 1] + cells[down - 1] + cells[down] + cells[down + 1]
            )
            if len(own := cells[cell]) > 1:
                others += own[1:] if own[0] is body else without(own, body)
            best = inf
        x, y, t = body.x, body.y, body.t
        vx, vy = body.vx, body.vy
        self.checks += len(others)

        for other in others:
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
            if closing > 0.0:
                reach = body.r + other.r
                reach *= reach
                miss = dx * dvy - dy * dvx
                square = (dvx * dvx + dvy * dvy) * reach - miss * miss
                if square > 0.0:
                    time = t if lag >= 0.0 else other.t
                    apart = dx * dx + dy * dy
                    gap = apart - reach
                    if gap > 0.0:
                        time += gap / (closing + sqrt(square))  # the root that cannot cancel
                    if time < best or (time == best != inf and other.id < body.partner.id):
                        if gap <= reach * TOUCHING:
                            speed = abs(vx) + abs(vy) + (abs(other.vx) + abs(other.vy))
                            if closing <= ROUND_OFF * speed * sqrt(apart):
                                continue
                        if self.skin:  # under gravity, the slowest hits are the solver's
                            if time > self.horizon:
                                continue
                            if self._is_resting(body, other, dx, dy, gap, closing, square):
                                continue
                        if self.ignored and (body.layer, other.layer) in self.ignored:
                            continue
                        best = time
                        body.partner = other
                        body.partner_version = other.version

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

        if leave < best:
            best = leave
            event = (best, CROSSING, step, body)
        elif best == inf:
            event = (best, CROSSING, 0, body)
        elif body.id < body.partner.id:
            event = (best, body.id, body.partner.id, body)
        else:
            event = (best, body.partner.id, body.id, body)
        body.event = event
        if best <= self.horizon:
            queue = self.queue
            slot = floor(best * queue.rate)
            if slot in queue.later:  # the usual case of `add`
                queue.later[slot].append(event)
            else:
                queue.add(event)

    def _is_resting(
        self, a: Body, b: Body, dx: float, dy: float, gap: float, closing: float, square: float
    ) -> bool:
        """Is a predicted hit too slow to bounce? The rest of the arguments are the prediction's."""
        thresholds = self.impacts.thresholds
        assert thresholds is not None
        distance, root = a.r + b.r, closing
        if gap > 0.0:
            root = sqrt(square)
        else:
            distance = sqrt(dx * dx + dy * dy)
        if root > thresholds.rest * distance:
            return False
        if (a.heaped or b.heaped) and root <= thresholds.least_rest * distance:
            return True
        if gap > 0.0:  # go on to where they meet
            wait = gap / (closing + root)
            dx, dy = dx - (a.vx - b.vx) * wait, dy - (a.vy - b.vy) * wait
        return root <= thresholds.between(a, b, -dx / distance, -dy / distance) * distance

    def _predict_barriers(self, body: Body, barriers: Collection[Barrier], best: float) -> float:
        r = body.r if body.r > self.thinnest else self.thinnest
        ignored, creeping = self.ignored, body.creeping
        if body.visits:  # it may have been put far from a sensor that it was in
            inside = [visit[0] for visit in body.visits if visit[1] and visit[0] in self.barriers]
            barriers = {*barriers, *inside}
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
