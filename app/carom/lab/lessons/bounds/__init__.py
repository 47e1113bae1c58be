"""#bounds: two sprites, judged by three simple shapes and by their pixels."""

from carom.lab.lessons.bounds.page import Bounds

__all__ = ["Bounds"]
