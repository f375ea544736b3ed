/** What passes between the page and the worker. The worker runs other people's code: the page trusts none of it. */
import type { ToWeb } from "./web-protocol";

export type ToWorker =
  | ToWeb
  | { type: "start"; language: string; snapshot: ArrayBuffer | undefined }
  | { type: "compiled"; module: WebAssembly.Module | undefined }
  | { type: "call"; name: string; arguments: string; data?: ArrayBuffer }
  | { type: "reply"; id: number; value?: string | ArrayBuffer; failure?: string };

export type FromWorker =
  | { type: "snapshot"; memory: ArrayBuffer }
  | { type: "ready" }
  | { type: "output"; json: string }
  | { type: "result"; value: string | Uint8Array }
  | { type: "crash"; reason: string }
  | { type: "pack"; id: number; name: string }
  | { type: "ask"; id: number; service: string; details: string };

/** Whether Python can pause for the page, in the middle of a run. */
export const HAS_JSPI = "Suspending" in WebAssembly;

export const WASM_PACK = "python.wasm";
/** With that, enough to start the interpreter, which then warms up while the second group arrives. */
export const INTERPRETER_PACKS = ["python.start", "posteriori.index"];
export const KERNEL_PACKS = ["numpy.start", "posteriori.code"];
