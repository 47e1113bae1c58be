"""What shows a game and takes its input."""

from typing import Protocol

from carom.play.game import Game


class Device(Protocol):
    @property
    def has_keys(self) -> bool:
        """Whether what is typed now reaches the game."""

    def feed(self, game: Game) -> None:
        """Pass on what the player has done since the last call."""

    def show(self, game: Game) -> None:
        """Paint its last frame, and offer its keys on a touch screen."""

    def sound(self, game: Game) -> None:
        """Play its last frame's beeps."""

    def release(self) -> None:
        """Leave the canvas and the keys alone, until the next `show`."""
