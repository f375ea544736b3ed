/** Reads a number as a student types it: 0,339  33,9%  21/62  2:11  1 em cada 6  p = 0,2  1e-3  10.000  0,03*0,35/0,031. */

import { evaluate, type Token } from "./arithmetic";
import type { Unit } from "./data";

export type Reading =
  | { status: "read"; value: number }
  /** Each choice is the same answer, typed so that it has one reading. */
  | { status: "ambiguous"; choices: string[] }
  | { status: "empty" | "unreadable" };

/** 2:5 is two fifths as a division, and two sevenths as odds. Each is the key of a message. */
export type WrongForm = "written_as_odds" | "written_as_probability";

/** Room for the smallest number that a solution can print in full. */
const LONGEST = 400;
const NUMERAL = /(?:\d{1,3}(?: \d{3})+(?!\d)|\d+|(?=[.,]\d))(?:[.,]\d+)*(?:e[+-]?\d+)?/g;
const TOKEN = new RegExp(`${NUMERAL.source}|\\S`, "g");
const PART_OF_WHOLE = /(?<![a-z])(?:chances? )?(?:(?:(?:in|out of)(?: every)?|(?:em|de|a) cada|em)(?![a-z]))/g;
const ONE_TO_ANOTHER = /:|(?<![a-z])(?:to|para|pra|contra|a(?! cada))(?![a-z])/g;
const SPELLINGS: [RegExp, string][] = [
  [/\*\*/g, "^"],
  [/(?:(?:np|math)\.)?sqrt|raiz(?: quadrada)?(?: de)?/g, "√"],
  [/[×·⋅∙x]/g, "*"],
  [/[÷⁄]/g, "/"],
  [PART_OF_WHOLE, "/"],
  [ONE_TO_ANOTHER, ":"],
  [/per ?cent|por cento/g, "%"],
  [/[−–]/g, "-"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
];

/** The reading depends on the language and the unit, never on the right answer. */
export function readNumber(typed: string, language: string, unit: Unit = "number"): Reading {
  if (!typed.trim()) return { status: "empty" };
  if (typed.length > LONGEST) return { status: "unreadable" };
  const text = SPELLINGS.reduce((result, [spelling, symbol]) => result.replace(spelling, symbol), lastSide(typed));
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

/** Of a readable answer, where it is written as the other of probability and odds. */
export function wrongForm(typed: string, unit: Unit): WrongForm | undefined {
  const has = (form: RegExp) => lastSide(typed).search(form) >= 0;
  if (unit === "probability" && has(ONE_TO_ANOTHER)) return "written_as_odds";
  return unit === "odds" && has(PART_OF_WHOLE) && !has(ONE_TO_ANOTHER) ? "written_as_probability" : undefined;
}

export function fits(value: number, unit: Unit): boolean {
  if (unit === "probability") return value >= 0 && value <= 1 + 1e-9;
  return unit !== "count" || Math.abs(value - Math.round(value)) < 1e-9;
}

/** The answer in "P(A|B) = 1/6 ≈ 0.17" is what comes last. */
function lastSide(typed: string): string {
  // NFKC would run 10² and 1½ together as 102 and 11/2.
  const spaced = typed
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " ($&)")
    .replace(/(\d) +\((?=[¼-¾⅐-⅞])/g, "$1+(");
  const text = spaced.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
  return text.replace(/^[^<>!]*[=≈≅~]|\.+$/g, "");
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
