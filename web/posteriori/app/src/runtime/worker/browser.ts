/** The worker's script. It is loaded from a data: URL, so its origin is opaque and the page's storage is out of reach. */
import { type Interpreter, startInterpreter } from "./interpreter";
import { type FromWorker, type Start, type ToWorker, WASM_PACK } from "./protocol";
import { BrowserWeb } from "./web";

type Reply = Extract<ToWorker, { type: "reply" }>;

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
let setSnapshot: ((snapshot: ArrayBuffer) => void) | undefined;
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

async function start(settings: Start): Promise<void> {
  // Pyodide insists on fetching its own two files. The page has compiled the first, and the second comes as a pack.
  const [networkFetch, { instantiateStreaming }] = [self.fetch, WebAssembly];
  self.fetch = async () => new Response("");
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = (await compiled) ?? (await WebAssembly.compile(await pack(WASM_PACK)));
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  interpreter = await startInterpreter(
    Object.assign(settings, {
      pyodideOptions: { indexURL: "https://pyodide.invalid/" },
      pack,
      snapshot: new Promise<ArrayBuffer>((resolve) => {
        setSnapshot = resolve;
      }),
      web,
      emit: (json: string) => send({ type: "output", json }),
      ask: (service: string, details: string) => request<string>((id) => ({ type: "ask", id, service, details })),
    }),
  );
  self.fetch = networkFetch;
  WebAssembly.instantiateStreaming = instantiateStreaming;
  // After a fatal error, such as an overflowed stack, the call in progress would never settle.
  (interpreter.pyodide as unknown as { _api: { on_fatal: typeof crash } })._api.on_fatal = crash;
  send({ type: "ready" });
}

function sendSnapshot(): void {
  const value = interpreter.takeSnapshot?.() as ArrayBuffer;
  self.postMessage({ type: "result", value } satisfies FromWorker, { transfer: [value] });
}

function crash(reason: unknown): void {
  send({ type: "crash", reason: String(reason) });
}

self.addEventListener("message", ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.type === "start") start(message).catch(crash);
  else if (message.type === "restore") {
    setSnapshot?.(message.snapshot);
    setSnapshot = undefined; // Or its promise would keep those many bytes.
  } else if (message.type === "snapshot") Promise.resolve().then(sendSnapshot).catch(crash);
  else if (message.type === "compiled") setCompiled(message.module);
  else if (message.type === "web") web.connect(message);
  else if (message.type === "reply") waiting.get(message.id)?.(message);
  else {
    interpreter.call(message.name, message.arguments, message.data).then((value) => {
      send({ type: "result", value });
    }, crash);
  }
});
