"""Collect the coins with the arrow keys, and keep away from the red ball.

Run it with `python pygame_game.py`, after installing carom and pygame-ce.
"""

import pygame

from carom import Circle, Polygon, Rect, Space

SPEED = 260  # pixels a second
START = Circle(60, 60, 14)
WALLS = [Rect(0, 0, 640, 16), Rect(0, 384, 640, 16), Rect(0, 0, 16, 400), Rect(624, 0, 16, 400)]
WALLS += [Rect(160, 120, 120, 40), Rect(400, 240, 40, 144), Circle(470, 140, 40)]
WALLS += [Polygon([(180, 300), (240, 240), (280, 300)])]
COINS = [Circle(x, y, 8) for x in (120, 320, 560) for y in (60, 200, 340)]
COLOURS = {"wall": "slategray", "coin": "orange", "ball": "red", "player": "blue"}


class Game:
    def __init__(self):
        self.space = space = Space()
        for wall in WALLS:
            space.add(wall, layer="wall")
        for coin in COINS:
            space.add(coin, layer="coin", sensor=True)
        self.player = space.add(START, layer="player")
        self.ball = space.add(Circle(320, 300, 12), layer="ball")
        self.ball_velocity = pygame.Vector2(-170, 130)

    def update(self, direction, seconds):
        # The player slides along walls, and picks up each coin on the way, however fast it goes.
        moved = self.space.move(self.player, direction * SPEED * seconds, "slide", ("wall", "coin"))
        for coin in moved.crossed:
            self.space.remove(coin)

        # The ball bounces, and deflect() turns its velocity to match.
        moved = self.space.move(self.ball, self.ball_velocity * seconds, "bounce", "wall")
        self.ball_velocity = pygame.Vector2(moved.deflect(self.ball_velocity))
        if self.space.query(self.player, "ball"):
            self.player.shape = START

    def draw(self, screen, font):
        screen.fill("white")
        for item in self.space:
            shape, colour = item.shape, COLOURS[item.layer]
            if isinstance(shape, Circle):
                pygame.draw.circle(screen, colour, shape.center, shape.r)
            elif isinstance(shape, Rect):
                pygame.draw.rect(screen, colour, tuple(shape))
            else:
                pygame.draw.polygon(screen, colour, shape.points)
        coins = len(self.space.items("coin"))
        message = f"Coins left: {coins}" if coins else "You win!"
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
