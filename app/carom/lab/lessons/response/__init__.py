"""#response: what two balls do when they meet."""

from carom.lab.lessons.response.page import Response

__all__ = ["Response"]
