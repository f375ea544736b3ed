/**
 * Reads a zip's directory, and then only the files asked for. fflate's own readers will not do for strangers' zips:
 * one inflates to the end whatever size was declared, and the other loses its way in a zip that holds zips.
 */
import { Inflate } from "fflate";
import { Refusal } from "../assignment/assignment";

export interface PackedFile {
  name: string;
  /** As the zip declares it. `unpack` holds it to that. */
  size: number;
  unpack(): Promise<Blob>;
}

export class FalseSize extends Error {}

const IN_ZIP64 = 0xffffffff;
const LONGEST_TAIL = 0xffff + 100;
const LONGEST_DIRECTORY = 4 * 2 ** 20;
// Deflate grows at most 1,032 times, so one piece gives at most 4 MB.
const PIECE = 4096;

/** The files, without the folders. Throws a Refusal, or a RangeError if the zip is cut short. */
export async function filesIn(zip: Blob): Promise<PackedFile[]> {
  const directory = await directoryOf(zip);
  const files = [];
  for (let at = 0; at < directory.byteLength; ) {
    if (directory.getUint32(at, true) !== 0x02014b50) throw new Refusal("bad_zip");
    const short = (offset: number) => directory.getUint16(at + offset, true);
    const extras = at + 46 + short(28);
    const name = new TextDecoder().decode(directory.buffer.slice(at + 46, extras));
    const declared = [24, 20, 42].map((offset) => directory.getUint32(at + offset, true));
    const [size = 0, packedSize = 0, start = 0] = withZip64(declared, directory, extras);
    const entry = { size, packedSize, start, method: short(10), isEncrypted: (short(8) & 1) === 1 };
    if (!name.endsWith("/")) files.push({ name, size, unpack: () => unpack(zip, entry) });
    at = extras + short(30) + short(32);
  }
  return files;
}

async function view(zip: Blob, start: number, length: number): Promise<DataView<ArrayBuffer>> {
  return new DataView(await zip.slice(start, start + length).arrayBuffer());
}

async function directoryOf(zip: Blob): Promise<DataView<ArrayBuffer>> {
  const tail = await view(zip, Math.max(0, zip.size - LONGEST_TAIL), LONGEST_TAIL);
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== 0x06054b50) end--;
  let [length, start] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (end >= 20 && tail.getUint32(end - 20, true) === 0x07064b50) {
    const record = await view(zip, Number(tail.getBigUint64(end - 12, true)), 56);
    [length, start] = [Number(record.getBigUint64(40, true)), Number(record.getBigUint64(48, true))];
  }
  if (length > LONGEST_DIRECTORY) throw new Refusal("too_many");
  return view(zip, start, length);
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

async function unpack(zip: Blob, { size, packedSize, start, method, isEncrypted }: Entry): Promise<Blob> {
  if (isEncrypted || (method !== 0 && method !== 8)) throw new Refusal("locked_zip");
  if (packedSize > size * 1.2 + 64) throw new FalseSize();
  const header = await view(zip, start, 30);
  const from = start + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = zip.slice(from, from + packedSize);
  if (method === 0) return packed;

  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let unpacked = 0;
  const inflater = new Inflate((piece) => {
    unpacked += piece.length;
    if (unpacked > size) throw new FalseSize();
    pieces.push(piece as Uint8Array<ArrayBuffer>);
  });
  const bytes = new Uint8Array(await packed.arrayBuffer());
  for (let at = 0; at < bytes.length; at += PIECE) {
    inflater.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
  }
  return new Blob(pieces);
}
