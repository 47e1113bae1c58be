"""`python -m tests.compiled.in_pyodide ARGUMENTS`: pytest in Pyodide, on the compiled engine."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.engines import engine_for_pyodide

SHARES = 2


def main():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        for name, data in engine_for_pyodide().files.items():
            Path(folder, Path(name).name).write_bytes(data)

        def run(share):
            script = Path(__file__).with_name("pyodide.mjs")
            command = ["node", script, folder, str(share), str(SHARES), *sys.argv[1:]]
            done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
            print(done.stdout, flush=True)
            return done.returncode

        return any(list(pool.map(run, range(SHARES))))


if __name__ == "__main__":
    sys.exit(main())
