"""Prints a benchmark's figures and, with --write, puts them on the performance page."""

import os
import platform
import re
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
WRITING = "--write" in sys.argv


def machine():
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    cpu = model[1] if model else platform.processor() or platform.machine()
    return (
        f"{cpu}, {os.cpu_count()} cores, {platform.system()}, CPython {platform.python_version()}"
    )


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def publish(name, markdown):
    """The page holds each benchmark's figures between <!-- name --> and <!-- /name -->."""
    print(markdown, end="\n\n", flush=True)
    if WRITING:
        page = DOCS / "performance.md"
        before, opening, rest = page.read_text("utf-8").partition(f"<!-- {name} -->")
        _, closing, after = rest.partition(f"<!-- /{name} -->")
        if not closing:
            raise SystemExit(f"{page} has no place marked for {name}")
        page.write_text(f"{before}{opening}\n{markdown}\n{closing}{after}", "utf-8")
