/** A snapshot's bytes: a checksum, a description in JSON, and those blocks of the memory that are not all zeros. */

const BLOCK_WORDS = 1024;
const HEADER_WORDS = 2;

interface Layout<Description> {
  description: Description;
  memoryBytes: number;
  /** A "1" for each block that is kept, and a "0" for each of the others. */
  kept: string;
}

export interface Image<Description> {
  description: Description;
  memoryBytes: number;
  copyTo(memory: Uint32Array): void;
}

export function packImage(description: unknown, memory: Uint32Array): ArrayBuffer {
  const blocks = blocksOf(memory);
  const kept = blocks.map((block) => (isBlank(block) ? "0" : "1")).join("");
  const layout: Layout<unknown> = { description, memoryBytes: memory.byteLength, kept };
  const text = new TextEncoder().encode(JSON.stringify(layout));
  const filled = blocks.filter((_, at) => kept[at] === "1");
  const start = HEADER_WORDS + Math.ceil(text.length / 4);
  const words = new Uint32Array(start + filled.length * BLOCK_WORDS);
  new Uint8Array(words.buffer).set(text, 4 * HEADER_WORDS);
  for (const [at, block] of filled.entries()) words.set(block, start + at * BLOCK_WORDS);
  words[1] = text.length;
  words[0] = checksum(words.subarray(1));
  return words.buffer;
}

/** Throws if it is damaged: a single wrong bit could be a wrong number in every result. */
export function openImage<Description>(bytes: ArrayBuffer): Image<Description> {
  const words = new Uint32Array(bytes);
  const [sum, textBytes = 0] = words;
  if (sum !== checksum(words.subarray(1))) throw new Error("The snapshot is damaged");
  const text = new TextDecoder().decode(new Uint8Array(bytes, 4 * HEADER_WORDS, textBytes));
  const { description, memoryBytes, kept }: Layout<Description> = JSON.parse(text);
  const copyTo = (memory: Uint32Array) => {
    let next = HEADER_WORDS + Math.ceil(textBytes / 4);
    for (const [at, block] of blocksOf(memory).entries()) {
      if (kept[at] === "1") {
        block.set(words.subarray(next, next + BLOCK_WORDS));
        next += BLOCK_WORDS;
      } else if (!isBlank(block)) block.fill(0); // A block that is never written takes none of the device's memory.
    }
  };
  return { description, memoryBytes, copyTo };
}

function blocksOf(memory: Uint32Array): Uint32Array[] {
  const block = (_: unknown, at: number) => memory.subarray(at * BLOCK_WORDS, (at + 1) * BLOCK_WORDS);
  return Array.from({ length: memory.length / BLOCK_WORDS }, block);
}

function isBlank(block: Uint32Array): boolean {
  for (let at = 0; at < block.length; at++) if (block[at] !== 0) return false;
  return true;
}

/** FNV-1a, a word at a time, with a rotation so that the high bits count as much as the low. */
function checksum(words: Uint32Array): number {
  let sum = 0x811c9dc5 | 0;
  for (let at = 0; at < words.length; at++)
    sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ (words[at] as number), 0x1000193);
  return sum >>> 0;
}
