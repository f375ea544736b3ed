/**
 * The kernel under Node, for the build and the tests. The first line of input is a Setup, and each later one a call.
 * Each line written is {"output": ...} or, to end a call, {"result": ...}. For {"download": URL}, see node-web.ts.
 */
import { readFileSync, writeFileSync, writeSync } from "node:fs";
import { devNull } from "node:os";
import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { type Interpreter, startInterpreter } from "./interpreter";
import { nodeWeb } from "./node-web";
import { INDEX_PACK, START_PACKS } from "./protocol";

interface Setup {
  language: string;
  pyodide: string;
  packs: Record<string, string>;
  mounts: Record<string, string>;
  /** A folder. With `makesSnapshot`, the process fills it and ends. */
  snapshot: string;
  makesSnapshot?: boolean;
}

// Most runs are short, and optimising all of Python's warm functions would take a third of their processor time.
setFlagsFromString("--wasm-tiering-budget=100000000");

function writeLine(line: string): void {
  // Synchronous, so that the output before an endless loop still arrives.
  let rest = new TextEncoder().encode(`${line}\n`);
  while (rest.length) rest = rest.subarray(writeSync(1, rest));
}

async function start(setup: Setup): Promise<Interpreter> {
  const { language, makesSnapshot } = setup;
  const [image, listing] = [`${setup.snapshot}/image`, `${setup.snapshot}/packs.json`];
  const used = new Set<string>();
  const interpreter = await startInterpreter({
    language,
    makesSnapshot,
    packs: makesSnapshot ? START_PACKS : JSON.parse(readFileSync(listing, "utf8")),
    isRestored: !makesSnapshot,
    snapshot: makesSnapshot ? undefined : Promise.resolve(readFileSync(image).buffer),
    pyodideOptions: {
      indexURL: setup.pyodide,
      stdLibURL: devNull,
      env: { PYTHONHASHSEED: "0" },
      stdin: () => null,
      stdout: console.error,
    },
    async pack(name) {
      if (name !== INDEX_PACK) used.add(name);
      return new Uint8Array(readFileSync(setup.packs[name] ?? name));
    },
    emit: (json) => writeLine(`{"output":${json}}`),
    web: nodeWeb(writeLine),
    ask: async () => "null",
  });
  if (makesSnapshot) {
    await interpreter.call("session.warming.warm", JSON.stringify({ parts: ["numpy.random"] }));
    await setImmediate(); // For Python's event loop to let go of the call.
    writeFileSync(image, new Uint8Array(interpreter.takeSnapshot?.() as ArrayBuffer));
    writeFileSync(listing, JSON.stringify([...used]));
    process.exit(0);
  }
  const { FS } = interpreter.pyodide;
  for (const [point, root] of Object.entries(setup.mounts)) {
    FS.mkdirTree(point);
    FS.mount(
      (FS as unknown as { filesystems: { NODEFS: Emscripten.FileSystemType } }).filesystems.NODEFS,
      { root },
      point,
    );
  }
  return interpreter;
}

let interpreter: Interpreter | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (interpreter) writeLine(`{"result":${await interpreter.call(message.name, JSON.stringify(message.arguments))}}`);
  else interpreter = await start(message);
}
process.exit(0);
