"""Finding what is in resting contact at the start of a tick."""

from math import sqrt
from typing import Final

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import Body, Impulses, Island
from carom.core.engine.events.index import EVENT, Index
from carom.core.engine.supports import find_supports
from carom.core.engine.thresholds import Thresholds
from carom.core.engine.ticks.draft import Draft
from carom.core.engine.ticks.escape import allowed_depth, way_out
from carom.core.engine.tolerances import LEAST_SHARE, RECOVERY, ROUND_OFF, SLOP_PER_RADIUS

_MOST_SHARE: Final = 1.0 - LEAST_SHARE


class Contact:
    """The normal points to `a`, which is the upper one. `b` may stand for a barrier.

    `slack` is the approach that would just close the gap within the tick, and `impulse` is how much
    the contact has added to the pair's parting speed, of which each gets its share.
    """

    __slots__ = ("a", "b", "impulse", "key", "nx", "ny", "share_a", "share_b", "slack")

    def __init__(self, a: Draft) -> None:
        """The caller fills it in, as it does one that it reuses."""
        self.key, self.a, self.b = 0, a, a
        self.nx = self.ny = self.slack = self.impulse = self.share_b = 0.0
        self.share_a = 1.0


def key_of(a: int, b: int) -> int:
    """One number for a pair of ids."""
    return a * a + b if a > b else b * b + a


class Contacts:
    """Listed from the bottom up, each starting from the impulse that it needed last time."""

    def __init__(
        self, index: Index, thresholds: Thresholds, impulses: Impulses, spare: list[Contact]
    ) -> None:
        """It uses up the `spare` contacts, since making new ones is slow."""
        self.spare = spare
        self.index = index
        self.thresholds = thresholds
        self.impulses = impulses
        self.has_ignored = bool(index.ignored)
        self.all: list[Contact] = []
        self.has_pairs = False  # some are between two bodies
        self.escapes: dict[Body, tuple[float, float]] = {}  # where those in barriers will be put
        self.fixed: dict[Draft, list[Contact]] = {}  # those with barriers, as the draft's supports
        self.touched: dict[Island, None] = {}  # sleepers that have to join in
        self.ground: Draft | None = None  # stands in for every barrier; its share is always 0

    def find(self, drafts: list[Draft]) -> None:
        index, grid, margin = self.index, self.index.grid, self.thresholds.margin
        checks = 0
        for draft in drafts:
            body, rank = draft.body, draft.rank
            if body.span or grid.barriers[body.row][body.column]:
                self._find_fixed(draft, index.solids(body, grid.barriers_around(body)))
            x, y, r, first = body.x, body.y, body.r + margin, len(self.all)
            for other in body.around or grid.bodies_around(body):
                if other.rank < rank:
                    checks += 1
                    dx = x - other.x
                    dy = y - other.y
                    reach = r + other.r
                    if dx * dx + dy * dy < reach * reach:
                        self._find_pair(draft, other, dx, dy, reach, first)
        index.checks += checks
        index.overhead += 2 * EVENT * len(drafts)

    def _find_pair(
        self, draft: Draft, other: Body, dx: float, dy: float, reach: float, first: int
    ) -> None:
        """`reach` includes the margin, and the body's own contacts begin at `first`."""
        thresholds, body = self.thresholds, draft.body
        if self.has_ignored and (body.layer, other.layer) in self.index.ignored:
            return
        if distance := sqrt(dx * dx + dy * dy):
            nx = dx / distance
            ny = dy / distance
        else:
            nx, ny = _any_direction(body.id + other.id)
        gap = distance - reach + thresholds.margin
        approach = (other.vx - body.vx) * nx + (other.vy - body.vy) * ny
        if approach > (thresholds.least_rest if body.heaped or other.heaped else 0.0):
            fastest = thresholds.between(body, other, nx, ny)
            if gap <= 0.0 and fastest:  # the loop let it pass, and it has gained since
                fastest += 0.51 * thresholds.weight * fastest / thresholds.rest
            if approach > fastest + ROUND_OFF * (abs(body.vx) + abs(body.vy)):
                return  # a real hit, which is the event loop's business
        if other.rank < 0:
            assert other.island is not None
            self.touched[other.island] = None
            return
        a, b = body.id, other.id
        key = a * a + b if a > b else b * b + a  # `key_of`, without the cost of the call
        impulse = self.impulses.get(key, 0.0)
        if gap > 0.0:
            # Snapping a loaded contact shut would keep a deep heap ringing.
            slack = gap * thresholds.rate * RECOVERY if impulse else gap * thresholds.rate
        else:
            slack, smaller = 0.0, body.r if body.r < other.r else other.r
            allowed = SLOP_PER_RADIUS * smaller
            excess = -gap - (thresholds.slop if thresholds.slop < allowed else allowed)
            if excess > 0.0 and smaller:
                if impulse <= thresholds.crushing_impulse:
                    slack, most = excess * RECOVERY * thresholds.rate, thresholds.rest / 2
                    slack = -slack if slack < most else -most
                if -gap > draft.overlap * smaller:
                    draft.overlap = -gap / smaller
        share = other.mass / (body.mass + other.mass)
        if share < LEAST_SHARE or share > _MOST_SHARE:
            share = LEAST_SHARE if share < 0.5 else _MOST_SHARE

        # In order of key, as the order within a cell must not matter. A wide body can come twice.
        contacts, at = self.all, len(self.all)
        while at > first and contacts[at - 1].key >= key:
            at -= 1
            if contacts[at].key == key:
                return
        contact = self.spare.pop() if self.spare else Contact(draft)
        contact.key, contact.a, contact.b = key, draft, other.draft
        contact.nx, contact.ny = nx, ny
        contact.share_a, contact.share_b = share, 1.0 - share
        contact.slack, contact.impulse = slack, impulse
        contacts.insert(at, contact)
        self.has_pairs = True

    def _find_fixed(self, draft: Draft, solids: tuple[Barrier, ...]) -> None:
        index, thresholds, body = self.index, self.thresholds, draft.body
        r, margin = max(body.r, index.thinnest), thresholds.margin
        near = find_supports(solids, body.x, body.y, r, index.now, margin)
        if not near:
            return
        if near[0].gap < -allowed_depth(index, r):
            self.escapes[body] = x, y = way_out(index, body, r, near)
            near = find_supports(index.solids_at(body, x, y), x, y, r, index.now, margin)
        ground = self.ground = self.ground or Draft(body)
        supports, contacts = [], []
        for support in near:
            barrier, nx, ny = support.barrier, support.nx, support.ny
            key = key_of(body.id, barrier.id)
            impulse = self.impulses.get(key, 0.0)
            if body.crushed:  # it gives way no further, so the event loop will block the barrier
                support.least = min(support.least, 0.0)
            approach = support.least - (body.vx * nx + body.vy * ny)
            if approach > (thresholds.rest if impulse else 0.0):
                rounding = ROUND_OFF * (abs(body.vx) + abs(body.vy))
                if approach > thresholds.against(body, barrier, nx, ny) + rounding:
                    continue
            support.least -= max(support.gap, 0.0) * thresholds.rate
            supports.append(support)
            contact = Contact(draft)
            contact.key, contact.b, contact.nx, contact.ny = key, ground, nx, ny
            contact.slack, contact.impulse = -support.least, impulse
            contacts.append(contact)
        if supports:
            draft.supports = supports
            self.fixed[draft] = contacts
            self.all += contacts


def _any_direction(seed: int) -> tuple[float, float]:
    """A normal for two bodies with the same centre. It varies, so that a stack fans out."""
    slope = seed * 0.6180339887 % 2.0 - 1.0
    return (1 - slope * slope) / (1 + slope * slope), 2 * slope / (1 + slope * slope)
