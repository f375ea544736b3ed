/** Reads a number as a student types it: 0,339  33,9%  21/62  2:11  1e-3  10.000  0,03*0,35/0,031. */

import { evaluate, type Token } from "./arithmetic";
import type { Unit } from "./data";

export type Reading =
  | { status: "read"; value: number }
  /** Each choice is the same answer, typed so that it has one reading. */
  | { status: "ambiguous"; choices: string[] }
  | { status: "empty" | "unreadable" };

const LONGEST = 200;
const NUMERAL = /(?:\d{1,3}(?: \d{3})+(?!\d)|\d+|(?=[.,]\d))(?:[.,]\d+)*(?:e[+-]?\d+)?/g;
const TOKEN = new RegExp(`${NUMERAL.source}|\\S`, "g");
const SPELLINGS: [RegExp, string][] = [
  [/^[=≈~]|\.+$/g, ""],
  [/\*\*/g, "^"],
  [/[×·⋅∙x]/g, "*"],
  [/[÷⁄]|\b(?:in|em|out of)\b/g, "/"],
  [/\b(?:to|para)\b/g, ":"],
  [/per ?cent|por cento/g, "%"],
  [/[−–]/g, "-"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
];

/** The reading depends on the language and the unit, never on the right answer. */
export function readNumber(typed: string, language: string, unit: Unit = "number"): Reading {
  if (!typed.trim()) return { status: "empty" };
  if (typed.length > LONGEST) return { status: "unreadable" };
  const text = standardise(typed);
  const decimalMark = language === "pt-BR" ? "," : ".";
  const asDecimal = text.replace(NUMERAL, (numeral) =>
    isDoubtful(numeral) ? shortened(numeral, decimalMark) : numeral,
  );
  const asThousands = text.replace(NUMERAL, (numeral) => (isDoubtful(numeral) ? numeral.replace(/[.,]/, "") : numeral));
  const [small, large] = [valueOfSum(asDecimal), valueOfSum(asThousands)];
  if (!Number.isFinite(small)) return { status: "unreadable" };
  if (small === large) return { status: "read", value: small };

  if (fits(small, unit) !== fits(large, unit)) return { status: "read", value: fits(small, unit) ? small : large };
  const doubtful = (text.match(NUMERAL) ?? []).filter(isDoubtful);
  // Few people write a whole number with three decimal zeros, and many type the other language's decimal mark.
  if (doubtful.every((numeral) => numeral.includes(decimalMark) && !numeral.endsWith("000"))) {
    return { status: "read", value: small };
  }
  if (doubtful.every((numeral) => !numeral.includes(decimalMark) && numeral.endsWith("000"))) {
    return { status: "read", value: large };
  }
  return { status: "ambiguous", choices: [asDecimal.replace(NUMERAL, padded), asThousands] };
}

export function fits(value: number, unit: Unit): boolean {
  if (unit === "probability") return value >= 0 && value <= 1 + 1e-9;
  return unit !== "count" || Math.abs(value - Math.round(value)) < 1e-9;
}

function standardise(typed: string): string {
  // NFKC would run 10² and 1½ together as 102 and 11/2.
  const spaced = typed
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " ($&)")
    .replace(/(\d) +\((?=[¼-¾⅐-⅞])/g, "$1+(");
  const text = spaced.normalize("NFKC").toLowerCase().trim();
  return SPELLINGS.reduce((result, [spelling, symbol]) => result.replace(spelling, symbol), text);
}

/** 1.052 is just over one to some, and just over a thousand to others. */
function isDoubtful(numeral: string): boolean {
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(numeral);
}

function shortened(numeral: string, decimalMark: string): string {
  return numeral.replace(/[.,]/, decimalMark).replace(/[.,]?0+$/, "");
}

/** A fourth decimal leaves no doubt. */
function padded(numeral: string): string {
  return isDoubtful(numeral) ? `${numeral}0` : numeral;
}

function valueOfSum(text: string): number {
  const tokens: Token[] = (text.match(TOKEN) ?? []).map((token) => (/\d/.test(token) ? valueOfNumeral(token) : token));
  return evaluate(tokens);
}

function valueOfNumeral(numeral: string): number {
  const grouped = /^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(numeral);
  if (grouped?.[1] && !isDoubtful(numeral)) return Number(`${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? 0}`);
  return Number(numeral.replaceAll(" ", "").replace(",", "."));
}
