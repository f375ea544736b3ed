import initialise, { BrotliDecStream, BrotliStreamResultCode } from "brotli-dec-wasm/web";
import decoderUrl from "brotli-dec-wasm/web/bg.wasm?url";

const STEP = 1 << 18;
let decoder: Promise<unknown> | undefined;

export function prepareDecoder(): Promise<unknown> {
  decoder ??= initialise({ module_or_path: new URL(decoderUrl, import.meta.url) }).catch((error) => {
    decoder = undefined;
    throw error;
  });
  return decoder;
}

/** Decodes as the chunks arrive, so that little is left to do when the last one comes. */
export async function decode(
  body: ReadableStream<Uint8Array>,
  size: number,
  onArrival: (bytes: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const reader = body.getReader();
  const stream = new BrotliDecStream();
  const plain = new Uint8Array(size);
  let filled = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      onArrival(next.value.length);
      for (let chunk = next.value, more = true; more; ) {
        const step = stream.dec(chunk, STEP);
        const decoded = step.buf;
        plain.set(decoded, filled);
        filled += decoded.length;
        chunk = chunk.subarray(step.input_offset);
        more = step.code === BrotliStreamResultCode.NeedsMoreOutput;
        step.free();
      }
    }
  } finally {
    stream.free();
  }
  if (filled !== size) throw new Error("The download ended early");
  return plain;
}
