/** Excel's and LibreOffice's files. Import this on demand: it brings a large library. */
import { readOds } from "hucre/ods";
import { type CellValue, readXls, readXlsx, writeXlsx } from "hucre/xlsx";
import { type Cell, rounded } from "./csv";

/** The sheets that are not hidden, with each cell as text. */
export async function readWorkbook(name: string, bytes: Uint8Array): Promise<{ name: string; rows: string[][] }[]> {
  const read = /\.ods$/i.test(name) ? readOds : /\.xls$/i.test(name) ? readXls : readXlsx;
  const { sheets } = await read(bytes);
  const text = (value: CellValue) => (value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? ""));
  return sheets
    .filter(({ hidden, veryHidden }) => !hidden && !veryHidden)
    .map(({ name, rows }) => ({ name, rows: rows.map((cells) => cells.map(text)).filter((cells) => cells.join("")) }));
}

/** A workbook's cells have types, so text needs no mark to stay text. */
export function writeWorkbook(name: string, table: Cell[][]): Promise<Uint8Array> {
  const rows = table.map((cells) => cells.map((cell) => (typeof cell === "number" ? rounded(cell) : cell || null)));
  const columns = (table[0] ?? []).map((_, column) => {
    const longest = table.reduce(
      (most, cells) => Math.max(most, typeof cells[column] === "string" ? cells[column].length : 0),
      6,
    );
    return { width: Math.min(longest + 2, 50) };
  });
  return writeXlsx({ sheets: [{ name, rows, columns, freezePane: { rows: 1, columns: 1 } }] });
}
