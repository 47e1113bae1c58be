"""One run of a scene. Any moment is reached by replaying from the snapshot before it."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter

from carom import Collision, Scene, Snapshot, World
from carom.lab.sandbox.playback.flights import Flights
from carom.lab.sandbox.playback.measures import Log, read

SEARCH_SECONDS = 60.0  # how far ahead the next collision is looked for
MOST_SNAPSHOTS = 200
FEWEST_SNAPSHOTS = 3
SNAPSHOT_BYTES = 24e6  # for all of a run's snapshots together
_BYTES_PER_BALL, _BYTES_PER_BALL_IN_A_HEAP, _BYTES_PER_OBSTACLE = 100, 500, 8

_BUDGET_PER_STEP = 200
# Snapshots follow the work done, not the time simulated: that bounds the wait for a replay.
_LEAST_WORK_BETWEEN_SNAPSHOTS = 0.01  # seconds
_WORK_PER_SNAPSHOT_COST = 40

_time_of = attrgetter("time")


class Timeline:
    """Either `play`, or ask with `go_to` or `find_collision`, `work` until `arrived`, and `look`.

    `scene`, `time` and `collisions` describe the moment last played to or looked at.
    """

    def __init__(self, start: Scene, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._begin(start)

    def _begin(self, start: Scene) -> None:
        self.start = start
        self._scene: Scene | None = start  # None: as the world is now, and not yet read
        self.flights: Flights | None = None  # only while playing
        self._hits: list[Collision] = []
        self.time = self.goal = 0.0
        self.earliest = self.end = 0.0
        self.collisions = 0
        self.hit: Collision | None = None  # the one that `find_collision` stopped at
        self.searching = self.searched_in_vain = False
        self.log = Log(len(start.balls))
        self.snapshots: list[Snapshot] = []
        filling = start.iter_world()
        self.world = next(filling)
        self._filling: Iterator[World] | None = filling
        self._must_restore = False
        self._work_done = self._work_began_at = self._snapshot_cost = 0.0

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = self.start.with_state(self.world.state_array())
        return self._scene

    def retune(self, start: Scene) -> None:
        """Take up another title, colours, gravity or restitution, from this moment on."""
        before = self.start
        if (start.gravity, start.restitution) != (before.gravity, before.restitution):
            if not self.world.time:
                self._begin(start)
                return
            self.stop()
            self.world.gravity, self.world.restitution = start.gravity, start.restitution
            self.earliest = self.end = self.time  # the past ran by other rules
            self.snapshots.clear()
            self.log.cut(self.time)
        self.start, self._scene = start, start.with_state(self.scene.balls.state_array())

    def play(self, time: float, deadline: float) -> None:
        """Go forward towards `time`, and show however far that gets."""
        self.goal, self.hit, self.searched_in_vain = time, None, False
        self.work(deadline, playing=True)
        world = self.world
        if (world.time, world.collision_count) != (self.time, self.collisions):
            self.look()
            if self.flights:
                self.flights.follow(self._hits)
            elif not any(world.gravity):
                self.flights = Flights(world)
        self._hits.clear()

    def go_to(self, time: float) -> None:
        self.goal = max(time, self.earliest)
        # Just after one of several hits at one instant is not a moment that a time can name.
        self._must_restore |= self.hit is not None and self.goal <= self.time
        self.hit = None
        self.searching = self.searched_in_vain = False

    def find_collision(self) -> None:
        if not self.searching:
            self.stop()
            self.hit = None
            self.goal, self.searching = self.time + SEARCH_SECONDS, True

    def stop(self) -> None:
        """Stay wherever the work has got to."""
        if (self.world.time, self.world.collision_count) != (self.time, self.collisions):
            self.look()
        self.flights = None
        self.goal = self.time
        self.searching = self.searched_in_vain = self._must_restore = False

    @property
    def arrived(self) -> bool:
        return self.world.time == self.goal and not self._must_restore

    def look(self) -> None:
        if self._filling is None:
            world = self.world
            self.time, self.collisions = world.time, world.collision_count
            self._scene, self.end = None, max(self.end, self.time)

    def work(self, deadline: float, *, playing: bool = False) -> None:
        """Move towards the goal until the clock passes `deadline`; always at least a little."""
        if self.arrived:
            return
        if not playing:  # the moment in view is read before the world leaves it
            self._scene, self.flights = self.scene, None
        for _ in self._get_ready():
            if self._clock() >= deadline:
                return
        now = self._clock()
        while not self.arrived:
            self._step()
            before, now = now, self._clock()
            self._work_done += now - before
            if now >= deadline:
                return
            # Here, and not past the deadline, so that a frame never pays in full for both.
            if self._work_done > max(
                _LEAST_WORK_BETWEEN_SNAPSHOTS, _WORK_PER_SNAPSHOT_COST * self._snapshot_cost
            ):
                self._snapshot()
                now = self._clock()

    def _get_ready(self) -> Iterator[None]:
        """Yields after each piece of work that there turns out to be."""
        if self._filling is not None:
            for _ in self._filling:
                yield
            self._filling = None
        if not self.snapshots:
            self._snapshot()
            yield
        if not self.log.readings:
            self.log.add(read(self.start, 0.0))
            yield
        if self._jump():
            yield

    def _step(self) -> None:
        world = self.world
        stop = min(self.goal, self.log.due)
        if not self.searching:
            hits = world.advance_to(stop, _BUDGET_PER_STEP)
            if self.flights:
                self._hits += hits
        elif hit := world.advance_to_collision(budget=_BUDGET_PER_STEP, until=stop):
            self.hit, self.goal, self.searching = hit, world.time, False
        if world.time == self.log.due:
            self.log.add(read(self.start.with_state(world.state_array()), world.time))
        if self.searching and world.time == self.goal:
            self.log.cut(self.end)
            self.go_to(self.time)
            self.searched_in_vain = True
            self._jump()

    def _snapshots_up_to(self, time: float) -> int:
        return bisect_right(self.snapshots, time, key=_time_of)

    def _jump(self) -> bool:
        """Restore a snapshot, if the goal is behind us or a long way ahead."""
        if self.searching:
            return False
        now = self.world.time
        usable = self._snapshots_up_to(min(self.goal, self.end))
        if self._must_restore or self.goal < now or usable > self._snapshots_up_to(now) + 1:
            self.world.restore(self.snapshots[usable - 1])
            self._must_restore, self.flights = False, None
            self._work_done, self._work_began_at = 0.0, self.world.time
            return True
        return False

    def _snapshot(self) -> None:
        time, snapshots = self.world.time, self.snapshots
        place = self._snapshots_up_to(time)
        passed_one = place and snapshots[place - 1].time > self._work_began_at
        if not place or not (passed_one or snapshots[place - 1].time == time):
            began = self._clock()
            snapshots.insert(place, self.world.snapshot())
            # The least, as a pause for garbage collection may fall in any one of them.
            cost = self._clock() - began
            self._snapshot_cost = min(cost, self._snapshot_cost or cost)
            if len(snapshots) > self.capacity:
                self._thin()
        self._work_done, self._work_began_at = 0.0, time

    @property
    def capacity(self) -> int:
        start = self.start
        each = _BYTES_PER_BALL_IN_A_HEAP if any(start.gravity) else _BYTES_PER_BALL
        size = 1 + each * len(start.balls) + _BYTES_PER_OBSTACLE * len(start.obstacles)
        return max(FEWEST_SNAPSHOTS, min(MOST_SNAPSHOTS, int(SNAPSHOT_BYTES / size)))

    def _thin(self) -> None:
        """Drop the snapshot that is missed least. Those near the present count for more."""
        times, now = list(map(_time_of, self.snapshots)), self.world.time
        nearby = (times[-1] - times[0]) / 4

        def loss(index: int) -> float:
            return float((times[index + 1] - times[index - 1]) / (abs(times[index] - now) + nearby))

        del self.snapshots[min(range(1, len(times) - 1), key=loss)]
