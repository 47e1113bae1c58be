"""The lessons by page name. Each is imported on its first visit, to keep start-up short."""

from importlib import import_module

from carom.lab.kit.host import Host
from carom.lab.kit.lesson import Lesson

PAGES = {
    "bounce": "lessons.bounce.page.Bounce",
    "circles": "lessons.circles.page.Circles",
    "bounds": "lessons.bounds.page.Bounds",
    "tunnelling": "lessons.tunnelling.page.Tunnelling",
    "response": "lessons.response.page.Response",
    "crowds": "lessons.crowds.page.Crowds",
    "dodge": "lessons.dodge.page.Dodge",
    "make": "make.page.Make",
    "sandbox": "sandbox.page.Sandbox",
}


def open_lesson(page: str, host: Host) -> Lesson:
    module, _, name = PAGES[page].rpartition(".")
    lesson: Lesson = getattr(import_module(f"carom.lab.{module}"), name)(host)
    return lesson
