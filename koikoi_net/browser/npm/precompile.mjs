// Has Pyodide, under Node.js, run precompile.py in this folder.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.runPython(readFileSync("precompile.py", "utf8"));
writeFileSync("node_modules/pyodide/python_stdlib.zip", python.FS.readFile("/precompiled.zip"));
