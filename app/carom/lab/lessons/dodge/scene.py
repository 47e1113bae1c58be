"""Draws a game: the arena, the sparks that mark its events, and the score bar."""

import math
from typing import NamedTuple

from carom import Circle
from carom.lab.kit.canvas import Canvas
from carom.lab.kit.host import Host
from carom.lab.kit.texts import number
from carom.lab.lessons.dodge import art, rules
from carom.lab.lessons.dodge.rules import HEIGHT, TICK, WIDTH, Event, Game

BAR = 36  # the score bar's height. It lies under the arena.
EFFECT_TIME = 0.9


class Effect(NamedTuple):
    event: Event
    start: float


class Scene:
    def __init__(self, host: Host, game: Game) -> None:
        self.game, self._t = game, host.text
        self.time = 0.0  # runs on after the game is over, for the last sparks
        self._calm = host.reduced_motion
        self._effects: list[Effect] = []
        self._was = game.player

    def tick(self, dx: float, dy: float) -> None:
        self._was = self.game.player
        self.time += TICK
        self._effects = [e for e in self._effects if self.time - e.start < EFFECT_TIME]
        self._effects += [Effect(event, self.time) for event in self.game.tick(dx, dy)]

    @property
    def settled(self) -> bool:
        return not self._effects

    def draw(self, canvas: Canvas, phase: float, hit_shapes: bool) -> None:
        """Ticks and frames never line up, so this shows the way between two ticks, by `phase`."""
        game, theme = self.game, canvas.theme
        behind = 0.0 if game.over else 1 - phase
        now, was = game.player, self._was
        player = now.moved(((was.x - now.x) * behind, (was.y - now.y) * behind))
        enemies = {
            Circle(b.x - b.vx * TICK * behind, b.y - b.vy * TICK * behind, b.r): (b.vx, b.vy)
            for b in game.enemies
        }

        canvas.context.save()
        canvas.context.translate(*self._shake())
        for obstacle in rules.OBSTACLES:
            canvas.shape(obstacle, fill=theme.solid)
        self._draw_waiting(canvas)
        for circle, velocity in enemies.items():
            art.enemy(canvas, circle, velocity, self.time, afraid=game.left.star > 0)
        if not game.over:
            self._draw_player(canvas, player)
        if hit_shapes:
            self._draw_hit_shapes(canvas, player, list(enemies))
        for event, start in self._effects:
            self._draw_effect(canvas, event, (self.time - start) / EFFECT_TIME)
        canvas.context.restore()

    def _shake(self) -> tuple[float, float]:
        ages = [self.time - start for event, start in self._effects if event.kind == "hurt"]
        size = 0.0 if self._calm or not ages else max(0.0, 6 - 20 * ages[-1])
        return size * math.sin(70 * self.time), size * math.cos(53 * self.time)

    def _draw_waiting(self, canvas: Canvas) -> None:
        game = self.game
        for kind, circle, until in game.pickups:
            art.pickup(canvas, kind, circle.x, circle.y, self.time)
            if kind == "gem":
                left = game.left.streak / rules.STREAK_TIME
            else:
                left = (until - game.time) / rules.BONUS_TIME
            if left > 0:
                ring = Circle(circle.x, circle.y, circle.r + 4)
                art.countdown(canvas, ring, left, art.color_of(kind, canvas))
        for circle, vx, vy, due in game.arrivals:
            art.warning(canvas, circle, (vx, vy), max(0, due - game.time) / rules.WARNING_TIME)

    def _draw_player(self, canvas: Canvas, player: Circle) -> None:
        left, (vx, vy) = self.game.left, self.game.velocity
        look = vx / rules.PLAYER_SPEED, vy / rules.PLAYER_SPEED
        ring = Circle(player.x, player.y, player.r + 8)
        if left.star:
            gold = art.color_of("star", canvas)
            canvas.shape(ring, fill=gold, alpha=0.25)
            art.countdown(canvas, ring, left.star / rules.STAR_TIME, gold)
        elif left.safe:
            art.countdown(canvas, ring, left.safe / rules.SAFE_TIME, canvas.theme.blue)
        starry = left.star > 0
        art.player(canvas, player, look, faint=left.safe > 0 and not starry, starry=starry)

    def _draw_hit_shapes(self, canvas: Canvas, player: Circle, enemies: list[Circle]) -> None:
        theme, game = canvas.theme, self.game
        canvas.rect(0, 0, WIDTH, HEIGHT, fill=theme.paper, stroke=theme.ink, alpha=0.45)
        for obstacle in rules.OBSTACLES:
            canvas.shape(obstacle, stroke=theme.ink)
        for pickup in game.pickups:
            canvas.shape(pickup.circle, stroke=theme.green)
        for circle in enemies:
            canvas.shape(circle, stroke=theme.red)
        canvas.shape(player, stroke=theme.blue)
        canvas.shape(Circle(player.x, player.y, game.hit_circle.r), stroke=theme.red)

    def _draw_effect(self, canvas: Canvas, event: Event, age: float) -> None:
        """`age` goes from 0 to 1."""
        if event.kind == "level":
            words = self._t("dodge.level", level=self.game.level)
            canvas.text(words, WIDTH / 2, 50 - 12 * age, size=24, bold=True)
            return
        color, hurt = art.color_of(event.kind, canvas), event.kind == "hurt"
        if hurt:
            canvas.rect(0, 0, WIDTH, HEIGHT, fill=color, alpha=0.16 * (1 - age) ** 2)
        if not self._calm and (burst := 1.6 * age) < 1:
            reach = (70 if hurt else 36) * (1 - (1 - burst) ** 3)
            for i in range(12):
                far, angle = reach * (1 - i % 2 * 0.35), math.tau * i / 12 + event.x
                x, y = event.x + far * math.cos(angle), event.y + far * math.sin(angle)
                canvas.circle(x, y, 4 * (1 - burst), fill=color)
        if event.points:
            canvas.text(f"+{event.points}", event.x, event.y - 20 - 22 * age, color, bold=True)

    def draw_bar(self, canvas: Canvas) -> None:
        game, theme, y = self.game, canvas.theme, HEIGHT + BAR / 2 + 1
        canvas.rect(0, HEIGHT, WIDTH, BAR, fill=theme.grid)
        done = game.time / rules.LEVEL_TIME - (game.level - 1)
        canvas.rect(0, HEIGHT, WIDTH, 3, fill=theme.solid, alpha=0.35)
        canvas.rect(0, HEIGHT, WIDTH * done, 3, fill=theme.solid)
        for life in range(rules.LIVES):
            art.heart(canvas, 22 + 27 * life, y + 1, 8.5, full=life < game.lives)
        size = max(14, 17 / canvas.px)
        canvas.text(number(game.score), WIDTH / 2, y, size=1.2 * size, bold=True, halo=False)
        if game.streak > 1:
            words = f"×{game.streak}"
            canvas.text(words, WIDTH / 2 + 80, y, theme.green, size=size, bold=True, halo=False)
        words = self._t("dodge.level", level=game.level)
        canvas.text(words, WIDTH - 12, y, size=size, align="right", halo=False)
