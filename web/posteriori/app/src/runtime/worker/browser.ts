/** The worker's script. It is loaded from a data: URL, so its origin is opaque and the page's storage is out of reach. */
import type { PyodideAPI } from "pyodide";
// @ts-expect-error Pyodide ships no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { type Interpreter, startInterpreter } from "./interpreter";
import { type FromWorker, type ToWorker, WASM_PACK } from "./protocol";
import { BrowserWeb } from "./web";

type Reply = Extract<ToWorker, { type: "reply" }>;

// What the kernel and numpy would import next. numpy itself cannot be in a snapshot, being a shared library.
const IN_SNAPSHOT = "ast base64 datetime json numbers pathlib pickle platform textwrap tomllib unicodedata";

// In WebKit each line of a stack holds this script's whole URL, and Pyodide hangs trying to parse that.
Error.stackTraceLimit = 0;
// WebKit then gives an error no stack at all, and Pyodide would not take it for an error.
Error.prototype.stack = "";

const send: (message: FromWorker) => void = self.postMessage.bind(self);
const waiting = new Map<number, (reply: Reply) => void>();
const web = new BrowserWeb();
let requests = 0;
let interpreter: Interpreter;
let setCompiled: (module: WebAssembly.Module | undefined) => void;
const compiled = new Promise<WebAssembly.Module | undefined>((resolve) => {
  setCompiled = resolve;
});
// A browser may refuse to pass a module to another origin. The worker then compiles its own.
self.addEventListener("messageerror", () => setCompiled(undefined));

async function request<Value extends string | ArrayBuffer>(message: (id: number) => FromWorker): Promise<Value> {
  const id = requests++;
  const reply = await new Promise<Reply>((resolve) => {
    waiting.set(id, resolve);
    send(message(id));
  });
  waiting.delete(id);
  if (reply.failure !== undefined) throw new Error(reply.failure);
  return reply.value as Value;
}

const pack = async (name: string) => new Uint8Array(await request<ArrayBuffer>((id) => ({ type: "pack", id, name })));

async function start(language: string, snapshot: ArrayBuffer | undefined): Promise<void> {
  // Pyodide insists on fetching its own two files. The page has compiled the first, and the second comes as a pack.
  const [networkFetch, { instantiateStreaming }] = [self.fetch, WebAssembly];
  self.fetch = async () => new Response("");
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = (await compiled) ?? (await WebAssembly.compile(await pack(WASM_PACK)));
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  interpreter = await startInterpreter({
    language,
    pyodideOptions: {
      indexURL: "https://pyodide.invalid/",
      createPyodideModule,
      ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
    },
    onBareInterpreter(pyodide) {
      if (!snapshot) sendSnapshot(pyodide);
    },
    pack,
    web,
    emit: (json) => send({ type: "output", json }),
    ask: (service, details) => request<string>((id) => ({ type: "ask", id, service, details })),
  });
  self.fetch = networkFetch;
  WebAssembly.instantiateStreaming = instantiateStreaming;
  // After a fatal error, such as an overflowed stack, the call in progress would never settle.
  (interpreter.pyodide as unknown as { _api: { on_fatal: typeof crash } })._api.on_fatal = crash;
  send({ type: "ready" });
}

function sendSnapshot(pyodide: PyodideAPI): void {
  for (const name of IN_SNAPSHOT.split(" ")) pyodide.pyimport(name).destroy();
  const memory = pyodide.makeMemorySnapshot().buffer as ArrayBuffer;
  self.postMessage({ type: "snapshot", memory } satisfies FromWorker, { transfer: [memory] });
  // For the snapshot's sake, Pyodide had wrapped the globals in a proxy.
  pyodide.registerJsModule("js", globalThis);
}

function crash(reason: unknown): void {
  send({ type: "crash", reason: String(reason) });
}

self.addEventListener("message", ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.type === "start") start(message.language, message.snapshot).catch(crash);
  else if (message.type === "compiled") setCompiled(message.module);
  else if (message.type === "web") web.connect(message);
  else if (message.type === "reply") waiting.get(message.id)?.(message);
  else {
    interpreter.call(message.name, message.arguments, message.data).then((value) => {
      send({ type: "result", value });
    }, crash);
  }
});
