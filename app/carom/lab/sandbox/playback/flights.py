"""What to draw while a scene without forces or pockets plays, at the cost of its hits alone."""

from carom import Collision, Scene, World
from carom.lab.sandbox.model.things import as_item

_HITS_PER_FULL_READ = 0.1  # for each ball: with more hits than this, reading all of them is quicker


class Flights:
    """Each ball's straight line. `lines` is like World.state_array, traced back to time `since`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._places: dict[object, int] = {ball: n for n, ball in enumerate(world.balls)}
        self.read_all()

    @staticmethod
    def suit(scene: Scene) -> bool:
        has_forces = any(scene.gravity) or scene.deceleration or scene.drag
        return not (has_forces or any(as_item(thing).pocket for thing in scene.obstacles))

    def read_all(self) -> None:
        self.lines, self.since = self._world.state_array(), self._world.time

    def follow(self, hits: list[Collision]) -> None:
        """`hits` are all those since the last call."""
        balls, lines, places = self._world.balls, self.lines, self._places
        if len(hits) > _HITS_PER_FULL_READ * len(balls):
            self.read_all()
            return
        struck = [thing for hit in hits for thing in hit[1:3] if thing in places]
        rows, elapsed = self._world.state_array(struck), self._world.time - self.since
        width, start = len(lines) // max(len(balls), 1), 0
        for ball in struck:
            row = rows[start : start + width]
            x, y, _, vx, vy = row
            row[0], row[1] = x - vx * elapsed, y - vy * elapsed
            at = places[ball]
            lines[at * width : (at + 1) * width] = row
            start += width
