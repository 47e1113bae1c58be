"""#response: what two balls do when they meet."""

from carom.lab.response.page import Response

__all__ = ["Response"]
