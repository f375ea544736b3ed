/**
 * Reads a zip's directory, and then only the files asked for. fflate's own readers will not do for strangers' zips:
 * one inflates to the end whatever size was declared, and the other loses its way in a zip that holds zips.
 */
import { Inflate, inflateSync } from "fflate";
import { Refusal } from "../assignment/assignment";

type Bytes = Uint8Array<ArrayBuffer>;
type Read = (start: number, length: number) => Promise<DataView<ArrayBuffer>>;

export interface PackedFile {
  name: string;
  /** As the zip declares it. `unpack` holds it to that. */
  size: number;
  unpack(): Promise<Bytes | Blob>;
}

export class FalseSize extends Error {}

const IN_ZIP64 = 0xffffffff;
const LONGEST_TAIL = 0xffff + 100;
const LONGEST_DIRECTORY = 4 * 2 ** 20;
// Deflate grows at most 1,032 times, so one piece gives at most 4 MB.
const PIECE = 4096;
const READ_AHEAD = 2 ** 18;

/** The files, without the folders. Throws a Refusal, or a RangeError if the zip is cut short. */
export async function filesIn(zip: Blob): Promise<PackedFile[]> {
  const read = readerOf(zip);
  const directory = await directoryOf(read, zip.size);
  const files = [];
  for (let at = 0; at < directory.byteLength; ) {
    if (directory.getUint32(at, true) !== 0x02014b50) throw new Refusal("bad_zip");
    const short = (offset: number) => directory.getUint16(at + offset, true);
    const extras = at + 46 + short(28);
    const name = new TextDecoder().decode(directory.buffer.slice(at + 46, extras));
    const declared = [24, 20, 42].map((offset) => directory.getUint32(at + offset, true));
    const [size = 0, packedSize = 0, start = 0] = withZip64(declared, directory, extras);
    const entry = { size, packedSize, start, method: short(10), isEncrypted: (short(8) & 1) === 1 };
    if (!name.endsWith("/")) files.push({ name, size, unpack: () => unpack(read, entry) });
    at = extras + short(30) + short(32);
  }
  return files;
}

/** Reads ahead: a trip to the disk for each of hundreds of small files would take most of the time. */
function readerOf(zip: Blob): Read {
  let [from, block] = [0, new ArrayBuffer(0)];
  return async (start, length) => {
    if (start < from || start + length > from + block.byteLength) {
      [from, block] = [start, await zip.slice(start, start + Math.max(length, READ_AHEAD)).arrayBuffer()];
    }
    return new DataView(block.slice(start - from, start - from + length));
  };
}

async function directoryOf(read: Read, size: number): Promise<DataView<ArrayBuffer>> {
  const tail = await read(Math.max(0, size - LONGEST_TAIL), LONGEST_TAIL);
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== 0x06054b50) end--;
  let [length, start] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (end >= 20 && tail.getUint32(end - 20, true) === 0x07064b50) {
    const record = await read(Number(tail.getBigUint64(end - 12, true)), 56);
    [length, start] = [Number(record.getBigUint64(40, true)), Number(record.getBigUint64(48, true))];
  }
  if (length > LONGEST_DIRECTORY) throw new Refusal("too_many");
  return read(start, length);
}

/** Values that do not fit in 32 bits follow one another in the extra field whose tag is 1. */
function withZip64(values: number[], directory: DataView, extras: number): number[] {
  if (!values.includes(IN_ZIP64)) return values;
  let at = extras;
  while (directory.getUint16(at, true) !== 1) at += 4 + directory.getUint16(at + 2, true);
  let taken = 0;
  return values.map((value) =>
    value === IN_ZIP64 ? Number(directory.getBigUint64(at + 4 + 8 * taken++, true)) : value,
  );
}

interface Entry {
  size: number;
  packedSize: number;
  start: number;
  method: number;
  isEncrypted: boolean;
}

async function unpack(read: Read, { size, packedSize, start, method, isEncrypted }: Entry): Promise<Bytes> {
  if (isEncrypted || (method !== 0 && method !== 8)) throw new Refusal("locked_zip");
  if (packedSize > size * 1.2 + 64) throw new FalseSize();
  const header = await read(start, 30);
  const from = start + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = new Uint8Array((await read(from, packedSize)).buffer);
  return method === 0 ? packed : inflated(packed, size);
}

function inflated(packed: Bytes, size: number): Bytes {
  // A stream sets aside far more memory than a hand-in needs. The spare byte shows whether there was more.
  if (packed.length <= PIECE) {
    const whole = inflateSync(packed, { out: new Uint8Array(size + 1) });
    if (whole.length > size) throw new FalseSize();
    return whole as Bytes;
  }
  const content = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((piece) => {
    if (filled + piece.length > size) throw new FalseSize();
    content.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += PIECE) {
    inflater.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
  }
  return content;
}
