/** Finds the cell that each draft belongs to, after a teacher has changed, added or removed cells. */
import type { Stamp } from "../copies";

export interface LessonCell {
  id: string;
  code: string;
}

export interface Draft {
  code: string;
  language: string;
  /** The cell as it was when the student began. */
  cell: LessonCell;
  /** The fingerprints of all the lesson's cells at that time. */
  lesson: string[];
  stamp?: Stamp;
}

const LEAST_LIKENESS = 0.4;
/** A cell without a label is named by its place in a section, which an insertion hands to another cell. */
const POSITIONAL_ID = /-\d+$/;
const COMMENT_OR_STRING = /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

export function isDraft(value: unknown): value is Draft {
  const { code, language, cell, lesson } = (value ?? {}) as Partial<Draft>;
  return [code, language, cell?.id, cell?.code].every((each) => typeof each === "string") && Array.isArray(lesson);
}

/** FNV-1a. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Each cell's draft, if it has one. The surest pairs are made first. */
export function matchDrafts(cells: LessonCell[], drafts: Draft[], language: string): (Draft | undefined)[] {
  const pairs = drafts.flatMap((draft) => cells.map((cell, at) => ({ draft, at, fit: fit(draft, cell, language) })));
  const matches: (Draft | undefined)[] = cells.map(() => undefined);
  for (const { draft, at } of pairs.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit)) {
    if (!matches.includes(draft)) matches[at] ??= draft;
  }
  return matches;
}

function fit(draft: Draft, cell: LessonCell, language: string): number {
  const isSameId = draft.cell.id === cell.id;
  // A draft with the other language's names would break the cells below it.
  if (draft.language !== language) return isSameId && skeleton(draft.cell.code) === skeleton(cell.code) ? 0.01 : 0;
  if (isSameId && (draft.cell.code === cell.code || !POSITIONAL_ID.test(cell.id))) return 4;
  if (draft.cell.code === cell.code) return 3;
  if (draft.lesson.includes(fingerprint(cell.code))) return 0; // It was there before, as another cell.
  const alike = likeness(draft.cell.code, cell.code);
  return (alike >= LEAST_LIKENESS ? alike : 0) + (isSameId ? 0.1 : 0);
}

function skeleton(code: string): string {
  return code.replace(COMMENT_OR_STRING, "").replace(/\s/g, "");
}

/** The share of words that two pieces of code have in common. */
function likeness(first: string, second: string): number {
  const words = (code: string) => new Set(code.match(/[\p{L}\p{N}_]+/gu));
  const [a, b] = [words(first), words(second)];
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size || 1);
}
