/** A table as a CSV that a spreadsheet opens by a double click. */
import Papa from "papaparse";

export type Cell = string | number | undefined;

/** Excel takes its separator and decimal mark from the computer's region, not from the file. */
const DIALECTS = { "pt-BR": { separator: ";", decimalMark: "," }, en: { separator: ",", decimalMark: "." } };
export type Dialect = keyof typeof DIALECTS;

/** Without it, Excel garbles accents. Moodle skips it. */
const BYTE_ORDER_MARK = "\uFEFF";
/** A sign alone, as in a list of remarks, can call no function and name no other file or cell. */
const FORMULA = /^[\s"]*([=@]|[+-].*(\w\(|\||!\w|[=&]))/s;
const MONTH =
  "(jan|fe[bv]|mar|a[bp]r|ma[iy]|jun|jul|a[gu][go]|se[pt]|o[cu]t|nov|de[cz])(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember|eiro|ereiro|ço|o|ho|sto|embro|ubro)?";
/** Excel would turn 007 into 7, 1E5 into 100000, 3-12 into a date, and twelve digits into 2.02E+11. */
const CONVERTED = new RegExp(
  `^(?=.*\\d)([\\d\\s./:%()$+-]|R\\$|(?<=\\d)[e,]|${MONTH})+$|^(true|false|verdadeiro|falso)$`,
  "iu",
);

export function writeCsv(rows: Cell[][], dialect: Dialect): string {
  const { separator, decimalMark } = DIALECTS[dialect];
  const write = (cell: Cell = "") =>
    typeof cell === "number" ? String(rounded(cell)).replace(".", decimalMark) : asText(cell);
  return csvOf(
    rows.map((cells) => cells.map(write)),
    separator,
  );
}

export function csvOf(rows: string[][], delimiter: string): string {
  return `${BYTE_ORDER_MARK}${Papa.unparse(rows, { delimiter })}\r\n`;
}

export function rounded(mark: number): number {
  return Number(mark.toFixed(2));
}

export function isFormula(text: string): boolean {
  return FORMULA.test(text);
}

/** Only what could be run gets an apostrophe, which spreadsheets show. The other two marks are not seen. */
function asText(typed: string): string {
  const text = typed.replace(/\s+/g, " ");
  if (/^[1-9]\d{0,10}$/.test(text)) return text;
  if (text.length <= 40 && CONVERTED.test(text)) return `="${text}"`;
  // After a separator too, since the other region's Excel would split the cell there.
  const guarded = text.replace(/[^,;]+/g, (part) => (isFormula(part) ? part.replace(/[=@+-]/, "'$&") : part));
  return /^[+-]/.test(guarded) ? ` ${guarded}` : guarded;
}
