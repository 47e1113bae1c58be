"""Straight-line motion, exactly: predict each body's next event and jump from one to the next.

Each body has one entry in the queue: its next hit, or the moment it leaves its cell. For every
pair that is going to collide, at least one of the two has an entry that is no later.
"""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from math import inf, sqrt

from carom.core._engine.barriers import Barrier, walls
from carom.core._engine.body import CROSSING, WEDGED, Body, Collision, Event
from carom.core._engine.grid import Grid, cell_size
from carom.core._engine.tolerances import (
    CLOSE_GAP,
    CLOSE_HITS,
    COLLAPSE_SPEEDS,
    JAMMED_HITS,
    ROUND_OFF,
    THINNEST,
    TIGHT_GAP,
    TIGHT_HITS,
    TIGHT_HITS_PER_ROOT,
    TOUCHING,
)

# Work is counted in pair tests. A unit of a caller's budget is one ordinary prediction.
UNIT = 20
OVERHEAD = 12  # what a prediction costs besides its pair tests
BATCH = 5000 * UNIT  # work between two rounds of housekeeping

_new = tuple.__new__


class Events:
    """The bodies and barriers of a world, and the search for their next collision."""

    def __init__(self, width: float, height: float, restitution: float) -> None:
        self.width = width
        self.height = height
        self.restitution = restitution
        self.now = 0.0
        self.bodies: dict[Body, None] = {}
        self.walls = walls(width, height)
        self.obstacles: list[Barrier] = []
        self.thinnest = THINNEST * max(width, height)
        self.checks = 0
        self.overhead = 0  # all work other than `checks`

        # Set under gravity: hits no faster than `rest` are left to the contact solver, and a
        # flying body's true velocity is its recorded one plus gravity * (time - mid_tick).
        self.rest = 0.0
        self.skin = 0.0
        self.wedged_keep = 1.0
        self.gx = self.gy = self.mid_tick = 0.0

        self.grid = Grid(width, height, max(width, height), 0.0)
        self.queue: list[Event] = []
        self.unplaced: list[Body] = []  # waiting to enter the grid
        self.unpredicted: list[Body] = []  # in the grid, waiting for an event
        self.unplaced_barriers: list[Barrier] = []
        self._grid_is_stale = True
        self._grid_population = 0
        self._tight_limit = 0  # worked out when first needed

    @property
    def work(self) -> int:
        return self.checks + self.overhead

    # Edits. Each is cheap, and leaves the rest to `prepare`.

    def add(self, body: Body) -> None:
        self.bodies[body] = None
        self.unplaced.append(body)
        self._tight_limit = 0

    def remove(self, body: Body) -> None:
        self.lift(body)
        del self.bodies[body]

    def lift(self, body: Body) -> None:
        """Take a body out of the search, because its record is about to change."""
        body.version += 1
        body.event = None
        self._tight_limit = 0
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
        self._tight_limit = 0

    def prepare(self, limit: float) -> bool:
        """Catch up with the edits. False if the work reached `limit` first."""
        count = len(self.bodies)
        if (
            self._grid_is_stale
            or not self._grid_population // 2 <= count <= self._grid_population * 3 // 2
            or len(self.grid.wide) > count // 4 + 1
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
                self._predict(body)
                self.overhead += OVERHEAD
                if self.checks + self.overhead >= limit:
                    return False
        while self.unpredicted:
            body = self.unpredicted.pop()
            if body.cell:
                self._predict(body)
                if self.checks + self.overhead >= limit:
                    return False
        return True

    def _new_grid(self) -> None:
        size = cell_size(self.width, self.height, self.bodies, self.skin)
        self.grid = Grid(self.width, self.height, size, self.skin)
        for body in self.bodies:
            body.cell = 0
        self.queue = []
        self.unplaced = list(self.bodies)
        self.unpredicted = []
        self.unplaced_barriers = [*self.walls, *self.obstacles]
        self._grid_is_stale = False
        self._grid_population = len(self.bodies)
        self.overhead += 2 * len(self.bodies)

    def _place_barrier(self, barrier: Barrier) -> None:
        grid = self.grid
        for cell in grid.cells_near(barrier):
            grid.barriers[cell] += (barrier,)
            self.unpredicted += [body for body in grid.cells[cell] if not body.span]
            self.overhead += 2
        self.unpredicted += grid.wide

    # The event loop.

    def advance(self, until: float, limit: float, hits: list[Collision], just_one: bool) -> bool:
        """Run to `until`, adding to `hits`. False if `limit` or `just_one` stopped it sooner."""
        while self.prepare(limit):
            if len(self.queue) > 4 * len(self.bodies) + 64:
                self.queue = [event for event in self.queue if event[3].event is event]
                heapify(self.queue)
            if self._run(until, min(limit, self.work + BATCH), hits, just_one):
                self.now = until
                return True
            if self.work >= limit or (just_one and hits):
                break
        return False

    def _run(self, until: float, limit: float, hits: list[Collision], just_one: bool) -> bool:
        queue, grid, predict = self.queue, self.grid, self._predict
        cells, barriers, stride = grid.cells, grid.barriers, grid.stride
        while queue and queue[0][0] <= until:
            event = heappop(queue)
            time, kind, step, body = event
            if body.event is not event:
                continue
            if kind != CROSSING:
                other = body.partner
                if other.version != body.partner_version:
                    predict(body)
                elif type(other) is Body:
                    self._collide(body, other, time, hits)
                    predict(body)
                    predict(other)
                else:
                    self._bounce(body, other, time, hits)
                    predict(body)
            elif body.span:
                grid.shift_wide(body, step)
                predict(body)
            else:
                cells[body.cell].remove(body)
                body.cell = cell = body.cell + step
                cells[cell].append(body)
                # Only the three cells ahead are new to it.
                ahead = cell + step
                side = stride if -1 <= step <= 1 else 1
                newcomers = [*cells[ahead - side], *cells[ahead], *cells[ahead + side]]
                self._schedule(body, newcomers, barriers[cell], body.hit_time)
            if self.checks + self.overhead >= limit or (just_one and hits):
                self.now = max(self.now, time)
                return False
        return True

    def _predict(self, body: Body) -> None:
        others, barriers = self.grid.around(body)
        others.remove(body)
        self._schedule(body, others, barriers, inf)

    def _schedule(
        self, body: Body, others: list[Body], barriers: Iterable[Barrier], best: float
    ) -> None:
        """Queue the body's next event, given that its soonest hit so far is at `best`.

        A pair's time is worked out from the later of its two records, never from the present, so
        it comes out the same to the last bit whoever asks, and whenever.
        """
        x, y, vx, vy, t, r = body.x, body.y, body.vx, body.vy, body.t, body.r
        partner = body.partner
        found = False
        self.checks += len(others)
        self.overhead += OVERHEAD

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
                reach = r + other.r
                reach *= reach
                miss = dx * dvy - dy * dvx
                square = (dvx * dvx + dvy * dvy) * reach - miss * miss
                if square > 0.0:
                    time = t if lag >= 0.0 else other.t
                    apart = dx * dx + dy * dy
                    gap = apart - reach
                    if gap > 0.0:
                        time += gap / (closing + sqrt(square))  # the root that cannot cancel
                    if time < best or (time == best != inf and other.id < partner.id):
                        if gap <= reach * TOUCHING:
                            speed = abs(vx) + abs(vy) + (abs(other.vx) + abs(other.vy))
                            if closing <= (self.rest + ROUND_OFF * speed) * sqrt(apart):
                                continue
                        elif self.rest and square <= self.rest * self.rest * reach:
                            continue
                        best, partner, found = time, other, True

        if barriers:
            r = max(r, self.thinnest)
            for barrier in barriers:
                self.overhead += 4
                lag = barrier.t - t
                if lag > 0.0:
                    time = barrier.t + barrier.time_to_hit(
                        x + vx * lag, y + vy * lag, vx, vy, r, self.rest
                    )
                else:
                    time = t + barrier.time_to_hit(x, y, vx, vy, r, self.rest)
                if time < best or (time == best != inf and barrier.id < partner.id):
                    best, partner, found = time, barrier, True

        body.hit_time = best
        if found:
            body.partner = partner
            body.partner_version = partner.version

        grid, cell = self.grid, body.cell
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
            event = (leave, CROSSING, step, body)
        elif best == inf:
            body.event = None
            return
        elif body.id < partner.id:
            event = (best, body.id, partner.id, body)
        else:
            event = (best, partner.id, body.id, body)
        body.event = event
        heappush(self.queue, event)

    # Impulses.

    def _collide(self, a: Body, b: Body, time: float, hits: list[Collision]) -> None:
        if b.id < a.id:
            a, b = b, a
        flight_a, flight_b = time - a.t, time - b.t
        a.x = x = a.x + a.vx * flight_a
        a.y = y = a.y + a.vy * flight_a
        b.x += b.vx * flight_b
        b.y += b.vy * flight_b
        a.t = b.t = time
        a.version += 1
        b.version += 1
        self.overhead += OVERHEAD

        dx, dy = x - b.x, y - b.y
        distance = sqrt(dx * dx + dy * dy)
        if not distance:
            return
        nx, ny = dx / distance, dy / distance
        approach = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny
        if approach <= 0.0:  # a graze that rounding has turned into a miss
            return
        hits.append(_new(Collision, (time, a.ball, b.ball, (nx, ny), (x - nx * a.r, y - ny * a.r))))

        restitution = self.restitution
        close = CLOSE_GAP * distance
        if approach * flight_a > close and approach * flight_b > close:
            a.close_hits = b.close_hits = a.tight_hits = b.tight_hits = 0
        else:
            _count_hit(a, approach * flight_a, distance)
            _count_hit(b, approach * flight_b, distance)
            tight_hits = max(a.tight_hits, b.tight_hits)
            if tight_hits > TIGHT_HITS and self._is_jam(tight_hits):
                self._jam(a, nx, ny, tight_hits)
                self._jam(b, nx, ny, tight_hits)
                return
            if self._is_collapse(max(a.close_hits, b.close_hits), approach):
                restitution = 1.0

        change = (1.0 + restitution) * approach
        mass = a.mass + b.mass
        push = change * (b.mass / mass)
        a.vx += push * nx
        a.vy += push * ny
        push = change * (a.mass / mass)
        b.vx -= push * nx
        b.vy -= push * ny
        if self.rest:
            for body in a, b:
                if body.motion == WEDGED:
                    body.vx *= self.wedged_keep
                    body.vy *= self.wedged_keep

    def _bounce(self, body: Body, barrier: Barrier, time: float, hits: list[Collision]) -> None:
        flight = time - body.t
        body.x = x = body.x + body.vx * flight
        body.y = y = body.y + body.vy * flight
        body.t = time
        body.version += 1
        self.overhead += OVERHEAD

        distance, nx, ny = barrier.separation(x, y)
        approach = -(body.vx * nx + body.vy * ny)
        if approach <= 0.0:
            return
        point = (x - nx * distance, y - ny * distance)
        hits.append(_new(Collision, (time, body.ball, barrier.subject, (nx, ny), point)))

        _count_hit(body, approach * flight, 2.0 * max(body.r, self.thinnest))
        if body.tight_hits > TIGHT_HITS and self._is_jam(body.tight_hits):
            self._jam(body, nx, ny, body.tight_hits)
            return
        restitution = 1.0 if self._is_collapse(body.close_hits, approach) else self.restitution
        # Under gravity it is the true velocity that is turned round, which keeps the energy.
        true_approach = approach - (self.gx * nx + self.gy * ny) * (time - self.mid_tick)
        push = max((1.0 + restitution) * true_approach, approach)
        body.vx += push * nx
        body.vy += push * ny

    def _is_collapse(self, close_hits: int, approach: float) -> bool:
        return close_hits > CLOSE_HITS and approach > COLLAPSE_SPEEDS * self.rest

    def _is_jam(self, tight_hits: int) -> bool:
        if not self._tight_limit:
            masses = [body.mass for body in self.bodies]
            root = sqrt(max(masses) / min(masses))
            self._tight_limit = TIGHT_HITS + int(TIGHT_HITS_PER_ROOT * root)
        return tight_hits > self._tight_limit

    def _jam(self, body: Body, nx: float, ny: float, tight_hits: int) -> None:
        body.tight_hits = tight_hits  # a jam spreads, so that a large one ends quickly
        if tight_hits > self._tight_limit + JAMMED_HITS:
            body.vx = body.vy = 0.0
        else:
            along = body.vx * nx + body.vy * ny
            body.vx -= along * nx
            body.vy -= along * ny


def _count_hit(body: Body, gap: float, size: float) -> None:
    """Keep count of a body's run of hits that closed next to no gap."""
    body.close_hits = body.close_hits + 1 if gap <= CLOSE_GAP * size else 0
    body.tight_hits = body.tight_hits + 1 if gap <= TIGHT_GAP * size else 0
