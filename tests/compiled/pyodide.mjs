// node pyodide.mjs ENGINE_FOLDER ARGUMENTS...: runs inside_pyodide.py, with the checkout as its folder.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "../../static/vendor/pyodide/pyodide.mjs";

const [engine, ...args] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { ...process.env, CAROM_ENGINE: "/engine", TMPDIR: "/tmp" } });
pyodide.mountNodeFS("/engine", engine);
pyodide.mountNodeFS("/project", fileURLToPath(new URL("../..", import.meta.url)));
const main = pyodide.runPython(`
import os, sys
os.chdir("/project")
sys.path[:0] = ["/project/app", "/project", "/project/build/pyodide-packages"]
sys.dont_write_bytecode = True
from tests.compiled.inside_pyodide import main
main`);
process.exit(main(...args));
