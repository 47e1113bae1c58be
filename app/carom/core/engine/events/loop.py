"""Straight-line motion, exactly: predict each body's next event and jump from one to the next.

Each body has one entry in the queue: its next hit, or the moment it leaves its cell. For every
pair that is going to collide, at least one of the two has an entry that is no later.
"""

from collections.abc import Collection, Sequence
from math import floor, inf, sqrt
from typing import Any, Final

from carom.core.engine.barrier import Barrier, walls
from carom.core.engine.body import CROSSING, Body
from carom.core.engine.events.grid import Grid, without
from carom.core.engine.events.impacts import Impacts
from carom.core.engine.events.layout import Layout, lay_out
from carom.core.engine.events.queue import EventQueue
from carom.core.engine.tolerances import LARGEST, ROUND_OFF, THINNEST, TOUCHING

# Work is counted in pair tests. These are the costs of other things, in that currency.
UNIT: Final = 20  # of a caller's budget: about one prediction in a gas
EVENT: Final = 14  # queueing and predicting, besides the pair tests
HIT: Final = 2 * EVENT  # resolving a collision, and predicting for the second body
BARRIER: Final = 4  # testing a body against a barrier
BATCH: Final = 5000 * UNIT  # the most between two chances of housekeeping
TIDY: Final = 5 * UNIT  # for each body, between two looks at the queue
REVIEW: Final = 50 * UNIT  # for each body, between two looks at whether the grid suits the crowd

FOR_EVER: Final = LARGEST * LARGEST


class EventLoop:
    """The bodies and barriers of a world, and the search for their next collision."""

    def __init__(self, width: float, height: float, report: Any, cell_size: float) -> None:
        self.width = width
        self.height = height
        self.cell_size = cell_size
        self.now = 0.0
        self.bodies: dict[Body, None] = {}
        self.walls = walls(width, height)
        self.obstacles: list[Barrier] = []
        self.thinnest = THINNEST * max(width, height)
        self.checks = 0
        self.overhead = 0  # all work other than `checks`

        self.impacts = Impacts(self.bodies, self.thinnest, report)
        self.skin = 0.0  # how much wider than it is the grid must take each body to be

        self.grid = Grid(Layout(0.0, 0.0, 0.0, 0.0, 1.0, 0.0), 0.0)
        self.queue = EventQueue(60.0)
        self.horizon = FOR_EVER  # later events are not worth queueing
        self.unplaced: list[Body] = []  # waiting to enter the grid
        self.unpredicted: list[Body] = []  # in the grid, waiting for an event
        self.unplaced_barriers: list[Barrier] = []
        self._grid_is_stale = True
        self._grid_population = 0
        self._most_wide = 0
        self._reviewed_at = 0
        self._events_done = 0
        self._tidied_at = 0, 0, 0.0  # work, events done and time

    @property
    def work(self) -> int:
        return self.checks + self.overhead

    # Edits. Each is cheap, and leaves the rest to `prepare`.

    def add(self, body: Body) -> None:
        self.bodies[body] = None
        self.unplaced.append(body)
        self.impacts.tight_limit = 0

    def remove(self, body: Body) -> None:
        self.lift(body)
        body.partner = None  # or removed bodies could keep each other alive, in a chain
        del self.bodies[body]

    def lift(self, body: Body) -> None:
        """Take a body out of the search, because its record is about to change."""
        body.version += 1
        body.event = None
        self.impacts.tight_limit = 0
        if body.cell and not self._grid_is_stale:
            self.grid.remove(body)
            self.unplaced.append(body)

    def add_obstacle(self, barrier: Barrier) -> None:
        self.obstacles.append(barrier)
        self.unplaced_barriers.append(barrier)

    def remove_obstacle(self, barrier: Barrier) -> None:
        self.obstacles.remove(barrier)
        barrier.version += 1
        if barrier in self.unplaced_barriers:
            self.unplaced_barriers.remove(barrier)
        elif not self._grid_is_stale:
            listed = self.grid.barriers
            for cell in self.grid.cells_near(barrier):
                listed[cell] = tuple([other for other in listed[cell] if other is not barrier])

    def forget(self) -> None:
        """Drop the grid and every prediction."""
        self._grid_is_stale = True
        self.impacts.tight_limit = 0

    def prepare(self, limit: float) -> bool:
        """Catch up with the edits. False if the work reached `limit` first."""
        count = len(self.bodies)
        if (
            self._grid_is_stale
            or not self._grid_population // 2 <= count <= self._grid_population * 3 // 2
            or len(self.grid.wide) > self._most_wide
        ):
            self._new_grid()
        while self.unplaced_barriers:
            self._place_barrier(self.unplaced_barriers.pop())
            if self.work >= limit:
                return False
        grid, now = self.grid, self.now
        while self.unplaced:
            body = self.unplaced.pop()
            if not body.cell and body in self.bodies:
                since = now - body.t
                grid.insert(body, body.x + body.vx * since, body.y + body.vy * since)
                self._predict(body, None)
                self.overhead += EVENT
                if self.checks + self.overhead >= limit:
                    return False
        while self.unpredicted:
            body = self.unpredicted.pop()
            if body.cell:
                self._predict(body, None)
                self.overhead += EVENT
                if self.checks + self.overhead >= limit:
                    return False
        return True

    def _new_grid(self) -> None:
        self.grid = Grid(self._ideal_layout(), self.skin)
        for body in self.bodies:
            body.cell = 0
        self.queue = EventQueue(60.0 + len(self.bodies) / 4)
        self._tidied_at = self.work, self._events_done, self.now
        self.unplaced = list(self.bodies)
        self.unpredicted = []
        self.unplaced_barriers = [*self.walls, *self.obstacles]
        self._grid_is_stale = False
        self._grid_population = len(self.bodies)
        wide = sum([body.r > self.grid.usual for body in self.bodies])
        self._most_wide = wide + len(self.bodies) // 8 + 1
        self.overhead += len(self.grid.cells)

    def _ideal_layout(self) -> Layout:
        self.overhead += 2 * len(self.bodies)
        self._reviewed_at = self.work
        return lay_out(self.width, self.height, self.bodies, self.skin, self.now, self.cell_size)

    def _place_barrier(self, barrier: Barrier) -> None:
        grid = self.grid
        for cell in grid.cells_near(barrier):
            grid.barriers[cell] += (barrier,)
            self.unpredicted += [body for body in grid.cells[cell] if not body.span]
            self.overhead += 2
        self.unpredicted += grid.wide

    # The event loop.

    def advance(self, until: float, limit: float, just_one: bool) -> bool:
        """Run to `until`. False if the work reached `limit`, or `just_one` hit came, before."""
        while self.prepare(limit):
            if self._run(until, min(limit - self.work, BATCH), just_one):
                self.now = until
                self._keep_house()
                return True
            self._keep_house()
            if self.work >= limit or (just_one and self.impacts.hits):
                break
        return False

    def _keep_house(self) -> None:
        work, done, time = self._tidied_at
        if self.work - work > TIDY * (len(self.bodies) + 100):
            elapsed = self.now - time
            rate = (self._events_done - done) / elapsed if elapsed > 1 / FOR_EVER else 0.0
            self.queue = self.queue.tidied(rate, len(self.bodies))
            self._tidied_at = self.work, self._events_done, self.now
        due = self.work - self._reviewed_at > REVIEW * (len(self.bodies) + 100)
        if due and not self.grid.layout.serves_for(self._ideal_layout()):
            self.forget()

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
                    else:
                        impacts.bounce(body, other, time)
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
                        rest = self.impacts.rest
                        if gap <= reach * TOUCHING:
                            speed = abs(vx) + abs(vy) + (abs(other.vx) + abs(other.vy))
                            if closing <= (rest + ROUND_OFF * speed) * sqrt(apart):
                                continue
                        elif rest and square <= rest * rest * reach:
                            continue
                        best = time
                        body.partner = other
                        body.partner_version = other.version

        if barriers:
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

    def _predict_barriers(self, body: Body, barriers: Collection[Barrier], best: float) -> float:
        x, y, vx, vy, t = body.x, body.y, body.vx, body.vy, body.t
        r = body.r if body.r > self.thinnest else self.thinnest
        # Even a slow approach could carry a speck through a segment within one tick.
        rest = self.impacts.rest if body.r > self.skin else 0.0
        self.overhead += BARRIER * len(barriers)
        for barrier in barriers:
            lag = barrier.t - t
            if lag > 0.0:
                wait = barrier.time_to_hit(x + vx * lag, y + vy * lag, vx, vy, r, rest)
                time = barrier.t + wait
            else:
                time = t + barrier.time_to_hit(x, y, vx, vy, r, rest)
            if time < best or (time == best != inf and barrier.id < body.partner.id):
                best = time
                body.partner = barrier
                body.partner_version = barrier.version
        return best
