"""A reader on the Make page."""

import io

from PIL import Image

from carom.lab.kit.texts import reworded
from tests.lab.harness import Reader

HEAD = "from carom import *\nfrom carom.play import *\n"


def png(size=(4, 4), color="red", mode="RGBA"):
    Image.new(mode, size, color).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


class Author(Reader):
    def __init__(self, **host_options):
        super().__init__("make", **{"clock_step": 1e-5} | host_options)

    def type(self, code):
        self.lesson.edit(code)
        return self

    def play(self, code, frames=0):
        self.type(code).press("make.run")
        self.run(frames)
        return self

    def reloaded(self):
        return Author(storage=self.host.storage)

    @property
    def shown(self):
        """The game on the canvas, if any."""
        self.draw()
        return self.host.device.shown

    @property
    def said(self):
        return reworded(self.lesson.verdict().text)

    @property
    def notice(self):
        return reworded(self.lesson.notice.text)

    @property
    def programs(self):
        """The code of each saved program, by name."""
        works = self.lesson.document.saved.works.values()
        return {work.program.name: work.program.code for work in works}
