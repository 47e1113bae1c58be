"""Collect the coins with the arrow keys, and keep away from the red ball.

Run it with `python pygame_game.py`, after installing carom and pygame-ce.
"""

import pygame

from carom import Circle, Rect, move, overlaps

SPEED = 260  # pixels a second
START = Circle(60, 60, 14)
WALLS = [Rect(0, 0, 640, 16), Rect(0, 384, 640, 16), Rect(0, 0, 16, 400), Rect(624, 0, 16, 400)]
WALLS += [Rect(160, 120, 120, 40), Rect(400, 240, 40, 144), Circle(470, 140, 40)]


class Game:
    def __init__(self):
        self.player = START
        self.ball, self.ball_velocity = Circle(320, 300, 12), pygame.Vector2(-170, 130)
        self.coins = [Circle(x, y, 8) for x in (120, 320, 560) for y in (60, 200, 340)]

    def update(self, direction, seconds):
        # The player slides along walls, and picks up each coin on the way, however fast it goes.
        before = self.player
        self.player = move(before, direction * SPEED * seconds, WALLS, "slide").circle
        step = (self.player.x - before.x, self.player.y - before.y)
        for hit in move(before, step, self.coins, "cross").hits:
            self.coins.remove(hit.obstacle)

        # The ball bounces, and deflect() turns its velocity to match.
        moved = move(self.ball, self.ball_velocity * seconds, WALLS, "bounce")
        self.ball = moved.circle
        self.ball_velocity = pygame.Vector2(moved.deflect(self.ball_velocity))
        if overlaps(self.player, self.ball):
            self.player = START

    def draw(self, screen, font):
        screen.fill("white")
        groups = [WALLS, self.coins, [self.ball], [self.player]]
        for shapes, colour in zip(groups, ["slategray", "orange", "red", "blue"], strict=True):
            for shape in shapes:
                if isinstance(shape, Circle):
                    pygame.draw.circle(screen, colour, (shape.x, shape.y), shape.r)
                else:
                    pygame.draw.rect(screen, colour, (shape.x, shape.y, shape.width, shape.height))
        message = f"Coins left: {len(self.coins)}" if self.coins else "You win!"
        screen.blit(font.render(message, True, "black"), (24, 360))


def main():
    pygame.init()
    pygame.display.set_caption("Coins")
    screen, font = pygame.display.set_mode((640, 400)), pygame.font.Font(None, 28)
    game, clock = Game(), pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        direction = pygame.Vector2(
            keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        )
        seconds = min(clock.tick(60) / 1000, 0.1)  # no leap after a pause
        game.update(direction.normalize() if direction else direction, seconds)
        game.draw(screen, font)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
