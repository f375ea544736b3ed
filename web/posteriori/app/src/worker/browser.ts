/** The worker's script. It is loaded from a data: URL, so its origin is opaque and the page's storage is out of reach. */
// @ts-expect-error Pyodide ships no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { type Interpreter, startInterpreter } from "./interpreter";
import type { FromWorker, ToWorker } from "./protocol";

type Reply = Extract<ToWorker, { type: "reply" }>;

const send: (message: FromWorker) => void = self.postMessage.bind(self);
const waiting = new Map<number, (reply: Reply) => void>();
let requests = 0;
let interpreter: Interpreter;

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

async function start(language: string): Promise<void> {
  // Pyodide insists on fetching its own two files. The page has the first; the second arrives as a pack instead.
  const networkFetch = self.fetch;
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(await pack("python.wasm"), { headers: { "Content-Type": "application/wasm" } })
      : new Response("");
  interpreter = await startInterpreter({
    language,
    pyodideOptions: { indexURL: "https://pyodide.invalid/", createPyodideModule },
    pack,
    emit: (json) => send({ type: "output", json }),
    ask: (service, details) => request<string>((id) => ({ type: "ask", id, service, details })),
  });
  self.fetch = networkFetch;
  // After a fatal error, such as an overflowed stack, the call in progress would never settle.
  (interpreter.pyodide as unknown as { _api: { on_fatal: typeof crash } })._api.on_fatal = crash;
  send({ type: "ready" });
}

function crash(reason: unknown): void {
  send({ type: "crash", reason: String(reason) });
}

self.addEventListener("message", ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.type === "start") start(message.language).catch(crash);
  else if (message.type === "reply") waiting.get(message.id)?.(message);
  else {
    interpreter.call(message.name, message.arguments, message.data).then((value) => {
      send({ type: "result", value });
    }, crash);
  }
});
