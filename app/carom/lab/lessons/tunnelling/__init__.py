"""#tunnelling: what a test made once a frame misses."""

from carom.lab.lessons.tunnelling.page import Tunnelling

__all__ = ["Tunnelling"]
