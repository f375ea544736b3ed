/** Text as zlib in base64. zlib's checksum reveals one that was cut or altered on its way. */

/** Deflate expands at most about a thousandfold, so each piece unpacks to 1 MB or less. */
const PIECE = 1024;

export class TooLarge extends Error {}

export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Rejects if it is damaged, and with TooLarge as soon as it passes `mostBytes`. */
export async function unpack(base64: string, mostBytes: number): Promise<string> {
  const packed = atob(base64);
  let offset = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      if (offset >= packed.length) return stream.close();
      stream.enqueue(Uint8Array.from(packed.slice(offset, offset + PIECE), (byte) => byte.charCodeAt(0)));
      offset += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > mostBytes) {
      reader.cancel().catch(() => {});
      throw new TooLarge();
    }
    parts.push(next.value);
  }
  return new Blob(parts).text();
}
