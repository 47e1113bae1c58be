// node run.mjs PYODIDE_FOLDER: runs compiler.py in that Pyodide, on the files in the working folder.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const indexURL = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL, stdLibURL: resolve("stdlib.zip") });
pyodide.FS.writeFile("job.zip", readFileSync("job.zip"));
pyodide.runPython(readFileSync(new URL("compiler.py", import.meta.url), "utf8"));
writeFileSync("result.zip", pyodide.FS.readFile("result.zip"));
