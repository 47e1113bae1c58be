"""The starters in examples/. tests/e2e/test_starter_page.py runs the PyScript one."""

import runpy
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from carom import overlaps

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
GAME = EXAMPLES / "pygame_game.py"


@pytest.mark.parametrize("starter", [GAME, EXAMPLES / "pyscript/index.html"], ids=lambda p: p.name)
def test_a_starter_is_under_80_lines(starter):
    assert len(starter.read_text("utf-8").splitlines()) < 80


def test_the_pygame_game_plays_from_the_keyboard_and_quits(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    frames, keys = [], defaultdict(bool)

    def flip():
        screen = pygame.display.get_surface()
        frames.append([screen.get_at((x, 60)) for x in (60, 120, 320, 560, 610, 630)])
        keys[pygame.K_RIGHT] = True
        if len(frames) == 150:
            pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", flip)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: keys)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 16))
    runpy.run_path(str(GAME), run_name="__main__")

    # The player crosses the top row of coins and stops against the right wall.
    first = ["blue", "orange", "orange", "orange", "white", "slategray"]
    last = ["white", "white", "white", "white", "blue", "slategray"]
    assert len(frames) == 150
    assert frames[0] == list(map(pygame.Color, first))
    assert frames[-1] == list(map(pygame.Color, last))


def test_the_pygame_ball_keeps_its_speed_and_sends_the_player_home():
    starter = runpy.run_path(str(GAME))
    game, still = starter["Game"](), pygame.Vector2()
    speed = game.ball_velocity.length()
    for _ in range(600):
        game.update(still, 0.1)
        assert 16 < game.ball.shape.x < 624
        assert 16 < game.ball.shape.y < 384
        assert not any(overlaps(game.ball, wall) for wall in starter["WALLS"])
    assert game.ball_velocity.length() == pytest.approx(speed)
    game.player.shape = game.ball.shape
    game.update(still, 0.01)
    assert game.player.shape == starter["START"]
