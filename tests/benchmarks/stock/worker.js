import { loadPyodide } from "../pyodide/pyodide.mjs";

// As Pyodide's manual advises, numpy downloads while the interpreter starts.
const ready = loadPyodide({ packages: ["numpy"], env: { MPLBACKEND: "agg" }, stdout: (text) => postMessage({ text }) });

self.onmessage = async ({ data: code }) => {
  const pyodide = await ready;
  await pyodide.loadPackagesFromImports(code, { messageCallback: () => {} });
  await pyodide.runPythonAsync(code);
  if (pyodide.FS.analyzePath("figure.png").exists) postMessage({ png: pyodide.FS.readFile("figure.png") });
};
