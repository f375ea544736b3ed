import initialise, { BrotliDecStream, BrotliStreamResultCode } from "brotli-dec-wasm/web";
import decoderUrl from "brotli-dec-wasm/web/bg.wasm?url";

const STEP = 1 << 20;

export async function prepareDecoder(): Promise<void> {
  await initialise({ module_or_path: new URL(decoderUrl, import.meta.url) });
}

/** Decodes as the chunks arrive, so that little is left to do when the last one comes. */
export async function decode(chunks: AsyncIterable<Uint8Array>, size: number): Promise<Uint8Array<ArrayBuffer>> {
  const stream = new BrotliDecStream();
  const plain = new Uint8Array(size);
  let filled = 0;
  try {
    for await (let chunk of chunks) {
      let more = true;
      while (more) {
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
