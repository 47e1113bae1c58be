"""Hatchling runs this for a wheel: with CAROM_COMPILE=1, the wheel gets the compiled engine."""

import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_WANTED = os.environ.get("CAROM_COMPILE", "") not in ("", "0")


class CompileHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        pins = Path(self.root, "requirements", "compile.txt")
        return re.findall(r"^[\w-]+==[\w.]+", pins.read_text(), re.MULTILINE) if _WANTED else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not _WANTED:
            return
        if version == "editable":
            raise SystemExit("carom: CAROM_COMPILE does not go with an editable install")
        sys.path[:0] = [self.root, str(Path(self.root, "app"))]
        from tools.compiler.native import build

        self._scratch = tempfile.TemporaryDirectory()  # it lasts until the wheel is written
        files = {str(path): f"carom/{path.name}" for path in build(Path(self._scratch.name))}
        build_data["force_include"] |= files
        build_data |= {"pure_python": False, "infer_tag": True}
