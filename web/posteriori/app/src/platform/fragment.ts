/** JSON in a URL's fragment, which no server sees: `#NAME=VERSION.DATA`, where DATA is zlib in base64url. */
import { say } from "./messages";
import { pack, TooLarge, unpack } from "./packing";

const MOST_BYTES = 2 ** 20;

/** Its message is for the reader. */
export class BadLink extends Error {}

/** The fragment, with its "#". Rejects with BadLink past 1 MB. */
export async function toFragment(name: string, version: number, value: unknown): Promise<string> {
  const json = JSON.stringify(value);
  if (new Blob([json]).size > MOST_BYTES) throw new BadLink(say("share.too_large_to_send"));
  const base64 = await pack(json);
  return `#${name}=${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The value in `fragment`, or undefined if it has another name. Anyone may have written it: check its shape. */
export async function fromFragment(name: string, newestVersion: number, fragment = location.hash): Promise<unknown> {
  if (!fragment.startsWith(`#${name}=`)) return undefined;
  // A link at the end of a sentence often brings the punctuation along.
  const [, written, data = ""] = /^(\d+)\.([\w-]*)/.exec(fragment.slice(name.length + 2)) ?? [];
  if (Number(written) > newestVersion) throw new BadLink(say("share.other_version"));
  try {
    return JSON.parse(await unpack(data.replaceAll("-", "+").replaceAll("_", "/"), MOST_BYTES));
  } catch (reason) {
    throw new BadLink(say(reason instanceof TooLarge ? "share.too_large" : "share.cut_off"));
  }
}
