/** What passes between the page and the worker. The worker runs other people's code: the page trusts none of it. */
import type { ToWeb } from "./web-protocol";

export interface Start {
  language: string;
  /** Those that it starts with, beside the index. */
  packs: string[];
  /** Its snapshot follows. */
  isRestored: boolean;
  makesSnapshot?: boolean;
}

export type ToWorker =
  | ToWeb
  | ({ type: "start" } & Start)
  | { type: "restore"; snapshot: ArrayBuffer }
  | { type: "snapshot" }
  | { type: "compiled"; module: WebAssembly.Module | undefined }
  | { type: "call"; name: string; arguments: string; data?: ArrayBuffer }
  | { type: "reply"; id: number; value?: string | ArrayBuffer; failure?: string };

export type FromWorker =
  | { type: "ready" }
  | { type: "output"; json: string }
  | { type: "result"; value: string | Uint8Array | ArrayBuffer }
  | { type: "crash"; reason: string }
  | { type: "pack"; id: number; name: string }
  | { type: "ask"; id: number; service: string; details: string };

/** Whether Python can pause for the page, in the middle of a run. */
export const HAS_JSPI = "Suspending" in WebAssembly;

export const WORKER_PACK = "worker.js";
export const WASM_PACK = "python.wasm";
/** It differs from course to course, so every worker reads it anew, and no snapshot depends on it. */
export const INDEX_PACK = "posteriori.index";
export const LIBRARY_PACK = "python.start";
export const KERNEL_PACK = "posteriori.code";
export const NUMPY_PACK = "numpy.start";
/** In the order that a start needs them, so that it can work on each while the next arrives. */
export const START_PACKS = [LIBRARY_PACK, KERNEL_PACK, NUMPY_PACK];
