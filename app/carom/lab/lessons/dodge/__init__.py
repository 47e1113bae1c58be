"""#dodge: a small game. rules.py is the part to copy."""

from carom.lab.lessons.dodge.page import Dodge

__all__ = ["Dodge"]
