"""The earlier commit that start-up and the interpreted engine are held against."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

BASE = "5b97496"


def archive():
    """Its files, as a zip."""
    command = ["git", "archive", "--format=zip", BASE]
    return subprocess.run(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, check=True
    ).stdout


def extract(content, folder):
    zipfile.ZipFile(io.BytesIO(content)).extractall(folder)


def import_from(folder):
    """From now on, `import carom` in this process gives the one in that tree."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "carom"]:
        del sys.modules[name]
    sys.path.insert(0, f"{folder}/app")
    assert __import__("carom").__file__.startswith(str(folder))
