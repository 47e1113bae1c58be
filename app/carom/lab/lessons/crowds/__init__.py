"""#crowds: one gas under three ways of finding its collisions."""

from carom.lab.lessons.crowds.page import Crowds

__all__ = ["Crowds"]
