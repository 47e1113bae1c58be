"""A free body's curve over one tick, and the chord along which the event loop takes it."""

from math import sqrt
from typing import Any


class Forces:
    """Gravity, and two kinds of friction: a constant `deceleration`, and `drag` by speed."""

    def __init__(self, gx: float, gy: float, deceleration: float, drag: float) -> None:
        self.gx, self.gy, self.deceleration, self.drag = gx, gy, deceleration, drag
        self.g = sqrt(gx * gx + gy * gy)
        self.down_x = gx / self.g if self.g else 0.0
        self.down_y = gy / self.g if self.g else 0.0
        self.friction = bool(deceleration or drag)
        self.can_stop = deceleration > 0.0 and deceleration >= self.g  # friction can hold a body

    def __reduce__(self) -> tuple[Any, ...]:
        return Forces, (self.gx, self.gy, self.deceleration, self.drag)

    def spread(self, seconds: float) -> tuple[float, float, float]:
        """The share of a velocity that drag leaves, and its first and second integrals over time.

        Summed as a series, because `exp` rounds differently from one machine to the next.
        """
        decay, series = self.drag * seconds, 1.0
        if decay:
            for term in range(12 if decay < 0.13 else 28, 2, -1):
                series = 1.0 - decay / term * series
        second = seconds * seconds * series / 2
        first = seconds - self.drag * second
        return 1.0 - self.drag * first, first, second


class Flight:
    """Within a tick, deceleration acts against the chord's direction."""

    def __init__(self, forces: Forces, tick: float) -> None:
        self.forces, self.tick = forces, tick
        # A held body's velocity goes from one mid-tick to the next: v * kept + gravity * gain.
        self.kept, self.gain, second = forces.spread(tick)
        # The same from the start of a tick to its chord.
        self.chord_kept, self.chord_gain = self.gain / tick, second / tick
        self.loss = forces.deceleration * self.gain
        self.chord_loss = forces.deceleration * self.chord_gain

    def slowed(self, vx: float, vy: float, loss: float) -> tuple[float, float]:
        """A velocity after deceleration has taken `loss` from its speed."""
        speed = sqrt(vx * vx + vy * vy)
        if not self.forces.g and speed < 2.0 * loss:
            share = speed / (4.0 * loss)  # it stops within the tick
        else:
            share = 1.0 - loss / speed if speed > loss else 0.0
        return vx * share + 0.0, vy * share + 0.0

    def off_chord(self, cx: float, cy: float, since: float) -> tuple[float, float, float, float]:
        """So long into the tick: how far a body is off its chord, and its velocity."""
        forces, tick = self.forces, self.tick
        gx, gy = forces.gx, forces.gy
        if not forces.friction:
            sag, late = since * (tick - since) / 2, since - tick / 2
            return -gx * sag, -gy * sag, cx + gx * late, cy + gy * late
        ux = uy = lost = 0.0
        if forces.deceleration:
            speed, loss = sqrt(cx * cx + cy * cy), self.chord_loss
            if not speed:
                return 0.0, 0.0, 0.0, 0.0
            ux, uy = cx / speed, cy / speed
            lost = loss if forces.g or speed >= loss else sqrt(4.0 * loss * speed) - speed
        start_x = (cx + ux * lost - gx * self.chord_gain) / self.chord_kept
        start_y = (cy + uy * lost - gy * self.chord_gain) / self.chord_kept
        ax, ay = gx - forces.deceleration * ux, gy - forces.deceleration * uy
        kept, first, second = forces.spread(since)
        vx, vy = start_x * kept + ax * first, start_y * kept + ay * first
        if forces.can_stop and vx * ux + vy * uy <= 1e-9 * self.loss:
            return cx * (tick - since), cy * (tick - since), 0.0, 0.0
        if since == tick:
            return 0.0, 0.0, vx, vy
        dx, dy = start_x * first + ax * second, start_y * first + ay * second
        return dx - cx * since, dy - cy * since, vx, vy

    def chord(self, vx: float, vy: float, since: float) -> tuple[float, float]:
        """The chord of a body that has this velocity so long into the tick."""
        forces = self.forces
        gx, gy = forces.gx, forces.gy
        if not forces.friction:
            return vx - gx * (since - self.tick / 2), vy - gy * (since - self.tick / 2)
        if speed := sqrt(vx * vx + vy * vy):
            ux, uy = vx / speed, vy / speed
        elif forces.can_stop:
            return 0.0, 0.0
        else:
            ux, uy = -forces.down_x, -forces.down_y  # at the top of its flight
        kept, first, _ = forces.spread(since)
        start_x = (vx - (gx - forces.deceleration * ux) * first) / kept
        start_y = (vy - (gy - forces.deceleration * uy) * first) / kept
        cx = start_x * self.chord_kept + gx * self.chord_gain
        cy = start_y * self.chord_kept + gy * self.chord_gain
        return self.slowed(cx, cy, self.chord_loss) if self.chord_loss else (cx, cy)
