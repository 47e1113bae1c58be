"""The error that the command reports as a message, with no traceback."""


class CommandError(Exception):
    """Its text says what went wrong and what to do."""
