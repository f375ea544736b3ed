/** JSON in a URL's fragment, which no server sees: `#NAME=VERSION.DATA`, where DATA is zlib in base64url. */
import { say } from "./messages";

const MOST_BYTES = 2 ** 20;
/** Deflate expands at most about a thousandfold, so each piece unpacks to 1 MB or less. */
const PIECE = 1024;

/** Its message is for the reader. */
export class BadLink extends Error {}

/** The fragment, with its "#". Rejects with BadLink past 1 MB. */
export async function toFragment(name: string, version: number, value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  if (json.size > MOST_BYTES) throw new BadLink(say("share.too_large_to_send"));
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `#${name}=${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The value in `fragment`, or undefined if it has another name. Anyone may have written it: check its shape. */
export async function fromFragment(name: string, version: number, fragment = location.hash): Promise<unknown> {
  if (!fragment.startsWith(`#${name}=`)) return undefined;
  // A link at the end of a sentence often brings the punctuation along.
  const [, written, data = ""] = /^(\d+)\.([\w-]*)/.exec(fragment.slice(name.length + 2)) ?? [];
  if (written && Number(written) !== version) throw new BadLink(say("share.other_version"));
  try {
    return JSON.parse(await inflate(atob(data.replaceAll("-", "+").replaceAll("_", "/"))));
  } catch (reason) {
    throw reason instanceof BadLink ? reason : new BadLink(say("share.cut_off"));
  }
}

async function inflate(packed: string): Promise<string> {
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
    if (size > MOST_BYTES) {
      reader.cancel().catch(() => {});
      throw new BadLink(say("share.too_large"));
    }
    parts.push(next.value);
  }
  return new Blob(parts).text();
}
