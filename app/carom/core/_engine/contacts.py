"""Resting contact."""


class Island:
    """Bodies that sleep and wake together."""
