"""Finding what is in resting contact at the start of a tick."""

from math import sqrt
from operator import attrgetter
from typing import Final

from carom.core.engine.barrier import Barrier
from carom.core.engine.body import Body, Impulses, Island
from carom.core.engine.events.index import EVENT, Index
from carom.core.engine.supports import find_supports
from carom.core.engine.thresholds import Thresholds
from carom.core.engine.ticks.draft import Draft
from carom.core.engine.ticks.escape import allowed_depth, way_out
from carom.core.engine.tolerances import LEAST_SHARE, RECOVERY, ROUND_OFF, SLOP_PER_RADIUS

_KEY: Final = attrgetter("key")


class Contact:
    """The normal points to `a`, which is the upper one. `b` may stand for a barrier.

    `slack` is the approach that would just close the gap within the tick, and `impulse` is how much
    the contact has added to the pair's parting speed, of which each gets its share.
    """

    __slots__ = ("a", "b", "impulse", "key", "nx", "ny", "share_a", "share_b", "slack")

    def __init__(
        self,
        key: int,
        a: Draft,
        b: Draft,
        nx: float,
        ny: float,
        share: float,
        slack: float,
        impulse: float,
    ) -> None:
        self.key, self.a, self.b = key, a, b
        self.nx, self.ny = nx, ny
        self.share_a, self.share_b = share, 1.0 - share
        self.slack, self.impulse = slack, impulse


def key_of(a: int, b: int) -> int:
    """One number for a pair of ids."""
    return a * a + b if a > b else b * b + a


class Contacts:
    """Listed from the bottom up, each starting from the impulse that it needed last time."""

    def __init__(self, index: Index, thresholds: Thresholds, impulses: Impulses) -> None:
        self.index = index
        self.thresholds = thresholds
        self.impulses = impulses
        self.all: list[Contact] = []
        self.has_pairs = False  # some are between two bodies
        self.escapes: dict[Body, tuple[float, float]] = {}  # where those in barriers will be put
        self.fixed: dict[Draft, list[Contact]] = {}  # those with barriers, as the draft's supports
        self.touched: dict[Island, None] = {}  # sleepers that have to join in
        self.ground: Draft | None = None  # stands in for every barrier; its share is always 0

    def find(self, drafts: list[Draft]) -> None:
        index, thresholds = self.index, self.thresholds
        grid, ignored, impulses = index.grid, index.ignored, self.impulses
        rest, least_rest, rate = thresholds.rest, thresholds.least_rest, thresholds.rate
        margin, most_share = thresholds.margin, 1.0 - LEAST_SHARE
        slop, weight = thresholds.slop, thresholds.weight
        crushing_impulse = thresholds.crushing_impulse
        has_ignored = bool(ignored)
        for draft in drafts:
            body, rank = draft.body, draft.rank
            x, y, r = body.x, body.y, body.r + margin
            others, barriers = grid.around(body)
            index.checks += len(others)
            found: list[Contact] = []
            for other in others:
                if other.rank >= rank:
                    continue
                dx = x - other.x
                dy = y - other.y
                reach = r + other.r
                apart = dx * dx + dy * dy
                if apart >= reach * reach:
                    continue
                if has_ignored and (body.layer, other.layer) in ignored:
                    continue
                if distance := sqrt(apart):
                    nx = dx / distance
                    ny = dy / distance
                else:
                    nx, ny = _any_direction(body.id + other.id)
                gap = distance - reach + margin
                approach = (other.vx - body.vx) * nx + (other.vy - body.vy) * ny
                if approach > rest + (0.0 if gap > 0.0 else 0.51 * weight):
                    continue
                if approach > least_rest or (approach > 0.0 and not (body.heaped or other.heaped)):
                    fastest = thresholds.between(body, other, nx, ny)
                    if gap <= 0.0 and fastest:  # the loop let it pass, and it has gained since
                        fastest += 0.51 * weight * fastest / rest
                    if approach > fastest + ROUND_OFF * (abs(body.vx) + abs(body.vy)):
                        continue  # a real hit, which is the event loop's business
                if other.rank < 0:
                    assert other.island is not None
                    self.touched[other.island] = None
                    continue
                lower: Draft = other.draft
                a, b = body.id, other.id
                key = a * a + b if a > b else b * b + a  # `key_of`, without the cost of the call
                impulse = impulses.get(key, 0.0)
                if gap > 0.0:
                    # Snapping a loaded contact shut would keep a deep heap ringing.
                    slack = gap * rate * RECOVERY if impulse else gap * rate
                else:
                    slack, smaller = 0.0, body.r if body.r < other.r else other.r
                    allowed = SLOP_PER_RADIUS * smaller
                    excess = -gap - (slop if slop < allowed else allowed)
                    if excess > 0.0 and smaller:
                        if impulse <= crushing_impulse:
                            slack = excess * RECOVERY * rate
                            slack = -slack if slack < rest / 2 else -rest / 2
                        if -gap > draft.overlap * smaller:
                            draft.overlap = -gap / smaller
                share = other.mass / (body.mass + other.mass)
                if not LEAST_SHARE < share < most_share:
                    share = LEAST_SHARE if share < 0.5 else most_share
                found.append(Contact(key, draft, lower, nx, ny, share, slack, impulse))
            if barriers:
                self._find_fixed(draft, index.solids(body, barriers))
            if found:
                if len(found) > 1:
                    if grid.wide:  # those can be listed twice
                        found = list({contact.key: contact for contact in found}.values())
                    found.sort(key=_KEY)  # the order within a cell must not matter
                self.has_pairs = True
                self.all += found
        index.overhead += 2 * EVENT * len(drafts)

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
            contacts.append(Contact(key, draft, ground, nx, ny, 1.0, -support.least, impulse))
        if supports:
            draft.supports = supports
            self.fixed[draft] = contacts
            self.all += contacts


def _any_direction(seed: int) -> tuple[float, float]:
    """A normal for two bodies with the same centre. It varies, so that a stack fans out."""
    slope = seed * 0.6180339887 % 2.0 - 1.0
    return (1 - slope * slope) / (1 + slope * slope), 2 * slope / (1 + slope * slope)
