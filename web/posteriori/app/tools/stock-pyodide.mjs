// Runs a Python file in stock Pyodide: node stock-pyodide.mjs SCRIPT MOUNT_POINT=FOLDER...
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, ...mounts] = process.argv.slice(2);
// A fixed hash seed makes the bytecode, and so the site, the same on every machine.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const mount of mounts) {
  const [point, folder] = mount.split(/=(.*)/s);
  pyodide.FS.mkdirTree(point);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, point);
}
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
