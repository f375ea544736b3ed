/** A hand-in as text to paste. It is packed, since e-mail and chat programs wrap lines and change quotation marks. */
import { pack, TooLarge, unpack } from "../../platform/packing";
import { Refusal } from "./assignment";
import { FORMAT, type HandIn, LARGEST_HAND_IN, writeHandIn } from "./hand-in";

const [BEGIN, END] = ["[POSTERIORI]", "[/POSTERIORI]"];
const MOST_UNPACKED = 20 * LARGEST_HAND_IN;
/** What programs add between the two marks: HTML's tags and entities, the signs of a quoted reply, and white space. */
const ADDED = /<[^<>]*>|&#?\w+;|[^A-Za-z0-9+/]/g;
const PASTED = /\[POSTERIORI\](?:<[^<>\n]*>|&#?\w+;|[A-Za-z0-9+/=\s])*\[\/POSTERIORI\]/g;

/** The first line is for the person who receives it, and is not read back. */
export async function handInAsText(handIn: HandIn): Promise<string> {
  const { assignment, student } = handIn;
  const lines = (await pack(writeHandIn(handIn))).match(/.{1,64}/g) ?? [];
  return [`${assignment.title}: ${student.name} (${student.number})`, BEGIN, ...lines, END].join("\n");
}

/** The JSON of each hand-in in a text, for `readHandIn`, or why it could not be unpacked. */
export async function handInsInText(text: string): Promise<(string | Refusal)[]> {
  if (text.trimStart().startsWith("{") && text.includes(FORMAT)) return [text];
  const found: (string | Refusal)[] = [];
  let unpacked = 0;
  for (const block of text.split(BEGIN).slice(1)) {
    if (unpacked > MOST_UNPACKED) return [new Refusal("too_much")];
    try {
      const json = await unpack((block.split(END)[0] ?? "").replace(ADDED, ""), LARGEST_HAND_IN);
      unpacked += json.length;
      found.push(json);
    } catch (reason) {
      if (reason instanceof TooLarge) unpacked += LARGEST_HAND_IN;
      found.push(new Refusal(reason instanceof TooLarge ? "too_large" : "damaged"));
    }
  }
  return found;
}

/** Moodle's grading worksheet repeats each student's online text, which is most of its size and not ours to keep. */
export function withoutHandIns(text: string): string {
  return text.replace(PASTED, "");
}
