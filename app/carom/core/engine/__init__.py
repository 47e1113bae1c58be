"""What runs a `World`, behind the one class in `engine.py`. docs/architecture.md has a tour.

One rule shapes all of it: a trajectory is a pure function of the bodies' recorded state. The grid
and the event queue only speed up the search, so they can be dropped and rebuilt at any moment.
"""


def notice_signals() -> None:
    """Compiled code sees Ctrl+C only when it calls Python, so this module is never compiled."""
