"""What to draw while a scene without gravity plays, kept up at the cost of its collisions alone."""

from carom import Collision, World

_HITS_PER_FULL_READ = 0.1  # for each ball: with more hits than this, reading all of them is quicker


class Flights:
    """Each ball's straight line. `lines` is like World.state_array, traced back to time `since`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._places: dict[object, int] = {ball: 5 * n for n, ball in enumerate(world.balls)}
        self.read_all()

    def read_all(self) -> None:
        self.lines, self.since = self._world.state_array(), self._world.time

    def follow(self, hits: list[Collision]) -> None:
        """`hits` are all those since the last call."""
        balls, lines, places = self._world.balls, self.lines, self._places
        if len(hits) > _HITS_PER_FULL_READ * len(balls):
            self.read_all()
            return
        elapsed = self._world.time - self.since
        for _, one, other, _, _ in hits:
            for at in places[one], places.get(other):
                if at is not None:
                    ball = balls[at // 5]
                    lines[at + 3] = vx = ball.vx
                    lines[at + 4] = vy = ball.vy
                    lines[at] = ball.x - vx * elapsed
                    lines[at + 1] = ball.y - vy * elapsed
