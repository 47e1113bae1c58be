"""The lessons by page name. Each is imported on its first visit, to keep start-up short."""

from importlib import import_module

from carom.lab.host import Host
from carom.lab.lesson import Lesson

PAGES = {
    "bounce": "bounce.Bounce",
    "circles": "circles.Circles",
    "bounds": "bounds.Bounds",
    "tunnelling": "tunnelling.Tunnelling",
    "response": "response.Response",
    "crowds": "crowds.Crowds",
    "dodge": "dodge.Dodge",
    "sandbox": "sandbox.page.Sandbox",
}


def open_lesson(page: str, host: Host) -> Lesson:
    module, _, name = PAGES[page].rpartition(".")
    lesson: Lesson = getattr(import_module(f"carom.lab.{module}"), name)(host)
    return lesson
