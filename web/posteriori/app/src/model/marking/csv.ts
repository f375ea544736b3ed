/** A table as a CSV that Excel opens by a double click. */

export type CsvCell = string | number | undefined | { identifier: string };

/** Excel takes its separator and decimal mark from the computer's region, not from the file. */
const DIALECTS = { "pt-BR": { separator: ";", decimalMark: "," }, en: { separator: ",", decimalMark: "." } };
export type Dialect = keyof typeof DIALECTS;

export function writeCsv(rows: CsvCell[][], dialect: Dialect): string {
  const { separator, decimalMark } = DIALECTS[dialect];
  const write = (cell: CsvCell) => {
    if (cell === undefined) return "";
    if (typeof cell === "number") return String(Number(cell.toFixed(2))).replace(".", decimalMark);
    const text = typeof cell === "string" ? asText(cell) : asIdentifier(cell.identifier);
    return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  // Without the byte-order mark, Excel garbles accents.
  return `\uFEFF${rows.map((row) => `${row.map(write).join(separator)}\r\n`).join("")}`;
}

/** An apostrophe stops a formula, a number or a date, also after a separator: the other Excel would split there. */
function asText(text: string): string {
  const guarded = text.replace(/([,;\t\r\n][ "]*)(?=[=+@-])/g, "$1'");
  return /^(\P{L}|(true|false|verdadeiro|falso)$|\p{L}+[ /-]?\d+$)/iu.test(guarded) ? `'${guarded}` : guarded;
}

/** Excel would turn 007 into 7, 1E5 into 100000, 3-12 into a date, and twelve digits into 2.02E+11. */
function asIdentifier(typed: string): string {
  return /^([1-9]\d{0,10})?$/.test(typed) ? typed : `="${typed.replace(/[^\p{L}\d./ -]/gu, "")}"`;
}
