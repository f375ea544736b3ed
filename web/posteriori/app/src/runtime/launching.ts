/** Makes a worker from a data: URL, which gives it an opaque origin, and runs a script in it. */

/** A browser copies and parses a worker's URL many times over, so the script itself comes in a message. */
const LOADER = `onmessage = ({ data }) => {
  onmessage = null;
  const url = URL.createObjectURL(new Blob([data], { type: "text/javascript" }));
  import(url).then(() => postMessage(true), () => postMessage(false));
}`;

const PATIENCE_MS = 10_000;

/** WebKit lets no opaque origin read a Blob. There, or if the loader stalls, the whole script goes in the URL. */
let canLoad = true;

export async function launch(maker: typeof globalThis, script: Promise<ArrayBuffer>): Promise<Worker> {
  const workerOf = (source: string) =>
    new maker.Worker(`data:text/javascript,${source.replace(/[%#?\n\r\t]/g, encodeURIComponent)}`, { type: "module" });
  if (canLoad) {
    const worker = workerOf(LOADER);
    const hasLoaded = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(false);
      script.then(
        (bytes) => {
          worker.postMessage(bytes);
          setTimeout(resolve, PATIENCE_MS, false);
        },
        () => resolve(false),
      );
    });
    if (hasLoaded) return worker;
    worker.terminate();
  }
  const source = new TextDecoder().decode(await script);
  canLoad = false;
  return workerOf(source);
}
