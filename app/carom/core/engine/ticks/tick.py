"""Working out every awake body's velocity for the next tick."""

from collections.abc import Iterator
from math import sqrt
from operator import attrgetter
from typing import Final

from carom.core.engine.body import FLYING, FRESH, HELD, STEERED, WEDGED, Body, Impulses, Island
from carom.core.engine.events.index import Index
from carom.core.engine.thresholds import Thresholds
from carom.core.engine.ticks.contacts import Contact, Contacts
from carom.core.engine.ticks.crush import mark_crushed
from carom.core.engine.ticks.draft import BALLS, GROUND, Draft
from carom.core.engine.ticks.footing import is_supported
from carom.core.engine.ticks.islands import find_islands
from carom.core.engine.ticks.solver import hold, hold_afresh, solve
from carom.core.engine.tolerances import (
    AWAKE_OVERLAP,
    CALM_TICKS,
    STEEPEST_FOOTING,
    WEDGED_FRICTION,
    WEDGED_LOSS,
)

PART: Final = 64  # bodies between two chances for a budget to interrupt


class Tick:
    """A plan for one tick. `steps` makes it a little at a time, yielding the work of each part.

    It writes only to drafts, so it can be abandoned. `last` is the tick that has just ended.
    """

    def __init__(
        self,
        index: Index,
        thresholds: Thresholds,
        last: tuple[Thresholds, float],
        bodies: list[Body],
        impulses: Impulses,
        may_sleep: bool,
        spare: list[Contact],
    ) -> None:
        self.index = index
        self.thresholds = thresholds
        self.bodies = bodies
        self.drafts: list[Draft] = []
        self.impulses: Impulses = {}
        self.escapes: dict[Body, tuple[float, float]] = {}
        self.woken: list[Island] = []
        self.sleepers: list[Island] = []
        self.contacts = spare  # an earlier tick's, until this one has found its own
        self.steps = self._plan(last, impulses, may_sleep)

    def _plan(
        self, last: tuple[Thresholds, float], impulses: Impulses, may_sleep: bool
    ) -> Iterator[int]:
        thresholds, bodies, drafts = self.thresholds, self.bodies, self.drafts
        forces = thresholds.forces
        for start in range(0, len(bodies), PART):
            yield self._land(bodies[start : start + PART], *last)
        while True:
            contacts = Contacts(self.index, thresholds, impulses, self.contacts)
            if forces.g and len(bodies) > 1:  # from the bottom up
                bodies.sort(key=attrgetter("id"))
                bodies.sort(key=lambda b: b.x * forces.gx + b.y * forces.gy, reverse=True)
            for start in range(0, len(bodies), PART):
                yield self._draft(bodies[start : start + PART])
            for start in range(0, len(drafts) if forces.g else 0, PART):
                contacts.find(drafts[start : start + PART])
                yield 0
            if not contacts.touched:
                break
            drafts.clear()
            impulses = dict(impulses)
            for island in contacts.touched:
                self.woken.append(island)
                bodies += island.bodies
                impulses.update(island.impulses)
        self.escapes, self.contacts = contacts.escapes, contacts.all
        if contacts.has_pairs:
            yield from solve(contacts.all, contacts.fixed, thresholds)
        if contacts.all:
            for draft, fixed in contacts.fixed.items():
                self._hold(draft, fixed, contacts.has_pairs)
            yield 8 * len(contacts.fixed)
            for start in range(0, len(contacts.all), 8 * PART):
                yield self._tally(contacts.all[start : start + 8 * PART])
            if contacts.has_pairs and self.index.barriers:
                mark_crushed(drafts, contacts.all, thresholds)
        for start in range(0, len(drafts), PART):
            yield self._finish(drafts[start : start + PART])
        if may_sleep:
            restless = [draft.calm_ticks <= CALM_TICKS for draft in drafts]
            if not all(restless):
                yield from find_islands(drafts, contacts.all, restless, self.sleepers)

    def _land(self, bodies: list[Body], last: Thresholds, began: float) -> int:
        """Bring each record up to the end of the last tick. Doing so twice changes nothing."""
        now, flight = self.index.now, last.flight
        _, _, gain_x, gain_y = flight.off_chord(0.0, 0.0, flight.tick)
        friction = last.forces.friction
        for body in bodies:
            since = now - body.t
            if body.t <= began and since:  # it has had no hit, so any run of them is over
                body.close_hits = 0
            body.tight_hits = 0
            vx, vy = body.vx, body.vy
            body.x, body.y, body.t = body.x + vx * since, body.y + vy * since, now
            if body.motion == FLYING:
                if friction:
                    _, _, vx, vy = flight.off_chord(vx, vy, flight.tick)
                    body.motion, body.vx, body.vy = FRESH, vx, vy
                else:
                    body.motion, body.vx, body.vy = FRESH, vx + gain_x, vy + gain_y
        return 2 * len(bodies)

    def _draft(self, bodies: list[Body]) -> int:
        """Give each body the velocity that gravity and drag would."""
        thresholds, drafts, rank = self.thresholds, self.drafts, len(self.drafts)
        flight, gx, gy = thresholds.flight, thresholds.forces.gx, thresholds.forces.gy
        for body in bodies:
            vx, vy, motion = body.vx, body.vy, body.motion
            if motion == FRESH or (
                motion == STEERED and not is_supported(self.index, thresholds, body)
            ):
                kept, gain, loss = flight.chord_kept, flight.chord_gain, flight.chord_loss
            else:  # its velocity belongs to the middle of the last tick
                kept, gain, loss = flight.kept, flight.gain, flight.loss
                if motion == WEDGED:
                    dx, dy = vx - body.ground_vx, vy - body.ground_vy
                    share, friction = WEDGED_LOSS, WEDGED_FRICTION * body.load
                    speed = sqrt(dx * dx + dy * dy)
                    if share * speed > friction and dx * gx + dy * gy > 0.0:
                        share = friction / speed
                    vx -= dx * share
                    vy -= dy * share
            draft: Draft | None = body.draft
            if draft is None:
                draft = body.draft = Draft(body)
            elif draft.grips or draft.overlap or draft.supports is not None or draft.crushed:
                draft.clear()
            draft.vx, draft.vy, draft.loss = vx * kept + gx * gain, vy * kept + gy * gain, loss
            draft.rank = body.rank = rank
            rank += 1
            drafts.append(draft)
        return 4 * len(bodies)

    def _hold(self, draft: Draft, contacts: list[Contact], was_solved: bool) -> None:
        """Work out the barriers' impulses afresh, and what they leave of gravity."""
        supports, forces = draft.supports, self.thresholds.forces
        assert supports is not None
        hold_afresh(draft, contacts, was_solved)
        for support in supports:
            if support.impulse:
                nx, ny = support.nx, support.ny
                along = 0.0 if draft.grips else forces.down_x * ny - forces.down_y * nx
                draft.ax, draft.ay = along * ny, -along * nx
                draft.grips += 1
                if nx * forces.down_x + ny * forces.down_y < -STEEPEST_FOOTING:
                    draft.footing = GROUND
                    draft.ground_vx, draft.ground_vy = support.barrier.vx, support.barrier.vy

    def _tally(self, contacts: list[Contact]) -> int:
        """Note each impulse, and for each body how many grip it and what it stands on."""
        impulses, faint = self.impulses, self.thresholds.faint_impulse
        down_x, down_y = self.thresholds.forces.down_x, self.thresholds.forces.down_y
        for contact in contacts:
            impulse = contact.impulse
            if impulse > faint:
                impulses[contact.key] = impulse
                a, b = contact.a, contact.b
                a.load += impulse * contact.share_a
                if b.rank >= 0:
                    b.load += impulse * contact.share_b
                    a.grips += 1
                    b.grips += 1
                    a.heaped = b.heaped = True
                    if (
                        b.footing
                        and not a.footing
                        and contact.nx * down_x + contact.ny * down_y < -STEEPEST_FOOTING
                    ):
                        a.footing, a.ground_vx, a.ground_vy = BALLS, b.ground_vx, b.ground_vy
        return len(contacts)

    def _finish(self, drafts: list[Draft]) -> int:
        """Apply deceleration, and say how each body moves."""
        thresholds = self.thresholds
        forces = thresholds.forces
        # Two bodies in a heap that are both this slow cannot hit.
        slow = 0.49 * thresholds.least_rest
        for draft in drafts:
            body = draft.body
            if draft.loss:
                draft.vx, draft.vy = thresholds.flight.slowed(draft.vx, draft.vy, draft.loss)
                if draft.supports is not None:
                    hold(draft, draft.supports)
            vx, vy = draft.vx, draft.vy
            if not draft.grips:
                draft.motion, draft.ax, draft.ay = FLYING, forces.down_x, forces.down_y
                is_calm = forces.can_stop and not vx and not vy
            else:
                speed = sqrt(vx * vx + vy * vy)
                in_heap = draft.grips > 1 or draft.footing == BALLS
                is_calm = speed < (
                    thresholds.wedged_calm_speed if in_heap else thresholds.calm_speed
                )
                draft.motion = HELD
                if draft.heaped:
                    draft.ax = draft.ay = 0.0
                    draft.creeping = speed <= slow and body.r > thresholds.skin
                if draft.footing == BALLS and draft.grips > 1:
                    vx, vy = vx - draft.ground_vx, vy - draft.ground_vy
                    if sqrt(vx * vx + vy * vy) < thresholds.wedged_speed:
                        draft.motion = WEDGED
            if is_calm and (draft.overlap or draft.supports is not None):
                is_calm = not self._is_unsettled(draft)
            draft.calm_ticks = body.calm_ticks + 1 if is_calm else 0
        return 2 * len(drafts)

    def _is_unsettled(self, draft: Draft) -> bool:
        """Is it being eased out of another body, or beside a barrier that moves?"""
        if draft.overlap > AWAKE_OVERLAP and draft.load <= self.thresholds.crushing_impulse:
            return True
        return draft.supports is not None and any(s.barrier.moving for s in draft.supports)

    def commit(self) -> None:
        """Set every body on its way. Doing so twice changes nothing."""
        now = self.index.now
        for draft in self.drafts:
            body = draft.body
            body.vx, body.vy, body.calm_ticks = draft.vx, draft.vy, draft.calm_ticks
            body.t, body.motion = now, draft.motion
            body.ax, body.ay = draft.ax, draft.ay
            body.heaped, body.creeping, body.crushed = draft.heaped, draft.creeping, draft.crushed
            if draft.motion == WEDGED:
                body.ground_vx, body.ground_vy = draft.ground_vx, draft.ground_vy
                body.load = draft.load
        for body, place in self.escapes.items():
            body.x, body.y = place
