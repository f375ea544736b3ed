/**
 * Decides whether a worker can reach the network. A worker inherits the Content-Security-Policy of the document that
 * makes it, and passes it on to its own workers. So one that must stay offline is made by a frame whose policy allows
 * no request of any kind, and the browser enforces that, whatever the code in it does.
 */
import { element } from "../platform/dom";
import { downloadEvents } from "./downloads";
import { launch } from "./launching";
import { type FromWeb, type Kept, keep, type ToWeb, type Transfer } from "./worker/web-protocol";

const OFFLINE_POLICY = "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; worker-src data:";

export interface WorkerHandle {
  postMessage(message: unknown, transfer: Transferable[]): void;
  /** Tells it what other workers have downloaded since it started. */
  catchUp(): void;
  terminate(): void;
}

const transfers = new Map<WorkerHandle, Transfer>();
let offlineFrame: Promise<typeof globalThis> | undefined;

/** The download by URL that some code is waiting for. */
export function currentTransfer(): Transfer | undefined {
  return [...transfers.values()][0];
}

function offlineWindow(): Promise<typeof globalThis> {
  offlineFrame ??= new Promise((resolve) => {
    const srcdoc = `<meta http-equiv="Content-Security-Policy" content="${OFFLINE_POLICY}">`;
    const frame = element("iframe", { hidden: true, srcdoc });
    frame.onload = () => resolve(frame.contentWindow as unknown as typeof globalThis);
    document.head.append(frame);
  });
  return offlineFrame;
}

/** Its workers share what they have downloaded, so code of another author needs a Network of its own. */
export class Network {
  private readonly kept = new Map<string, Kept>();

  constructor(readonly access: "online" | "offline") {}

  startWorker<Message>(
    script: Promise<ArrayBuffer>,
    onMessage: (message: Message) => void,
    onError: () => void,
  ): WorkerHandle {
    const isOnline = this.access === "online";
    const started = Promise.resolve(isOnline ? globalThis : offlineWindow()).then(async (maker) => {
      const worker = await launch(maker, script);
      worker.onerror = onError;
      worker.onmessage = ({ data }) => {
        const transfer = data?.value instanceof maker.ArrayBuffer ? [data.value] : []; // A snapshot is too large to copy.
        if (data?.type === "web") this.receive(handle, data);
        // What the frame receives is of the frame's own classes, which would fail `instanceof` here.
        else onMessage(isOnline ? data : structuredClone(data, { transfer }));
      };
      return worker;
    });
    const handle: WorkerHandle = {
      postMessage: (message, transfer) => void started.then((it) => it.postMessage(message, transfer)).catch(onError),
      catchUp: () => handle.postMessage({ type: "web", isOnline, kept: this.kept } satisfies ToWeb, []),
      terminate: () => {
        // Reporting a failed start from here would end the worker again, for ever.
        started.then((worker) => worker.terminate()).catch(() => {});
        this.receive(handle, { type: "web" });
      },
    };
    handle.catchUp();
    return handle;
  }

  forgetDownloads(): void {
    this.kept.clear();
  }

  private receive(worker: WorkerHandle, { transfer, kept }: FromWeb): void {
    if (kept?.body instanceof Uint8Array) keep(this.kept, kept);
    if (transfer)
      transfers.set(worker, { ...transfer, received: +transfer.received || 0, total: +transfer.total || 0 });
    else transfers.delete(worker);
    downloadEvents.dispatchEvent(new Event("progress"));
  }
}
