/** From a file that holds a class list to its text. Workbooks' library is downloaded only when one comes. */
import Papa from "papaparse";
import { Refusal } from "../assignment/assignment";
import { withoutHandIns } from "../assignment/hand-in-text";
import { LONGEST_LIST } from "./class-list";
import { filesIn } from "./zip";

const LARGEST_FILE = 5 * 2 ** 20;
const LARGEST_UNPACKED = 50 * 2 ** 20;

export interface Sheet {
  name: string;
  text: string;
}

export function isSpreadsheet({ name }: File): boolean {
  return /\.(csv|tsv|xlsx?|ods)$/i.test(name);
}

/** A text file has one, and a workbook one for each sheet that shows anything. Throws a Refusal. */
export async function sheetsIn(file: File): Promise<Sheet[]> {
  if (file.size > LARGEST_FILE) throw new Refusal("too_long");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isWorkbook = /\.(xlsx?|ods)$/i.test(file.name);
  const all = isWorkbook ? await workbookSheets(file.name, bytes) : [{ name: file.name, text: decoded(bytes) }];
  const sheets = all
    .map(({ name, text }) => ({ name, text: withoutHandIns(text) }))
    .filter(({ text }) => /[\p{L}\d]/u.test(text));
  if (sheets.length === 0) throw new Refusal("empty");
  if (sheets.some(({ text }) => text.length > LONGEST_LIST)) throw new Refusal("too_long");
  return sheets;
}

function decoded(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("not_utf8");
  }
}

async function workbookSheets(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<Sheet[]> {
  const { readWorkbook } = await import("./workbook");
  // An old .xls is no zip, and a broken zip is the library's to refuse.
  const parts = await filesIn(new Blob([bytes])).catch(() => []);
  if (parts.reduce((sum, { size }) => sum + size, 0) > LARGEST_UNPACKED) throw new Refusal("too_long");
  const sheets = await readWorkbook(name, bytes).catch(() => Promise.reject(new Refusal("bad_workbook")));
  return sheets.map(({ name, rows }) => ({ name, text: Papa.unparse(rows, { delimiter: "\t" }) }));
}
