/** Written answers as SCORM's interactions, which is where a teacher can read them in Moodle. */
import type { Ledger } from "./ledger";
import type { Report } from "./protocol";

/** A response holds 255 UTF-16 units. */
const PIECE = 250;
/** Moodle takes a commit as one form, and PHP drops its fields past a limit that may be 1,000. */
const MOST_PIECES = 200;

export interface Responses {
  list: Report["responses"];
  /** The exercises whose answers are too long to be there whole. */
  cut: string[];
}

/**
 * All the first pieces, then all the second ones: each keeps its place however the other answers grow. The `held`
 * responses that the platform already has are all written over.
 */
export function responsesOf(ledger: Ledger, held: number): Responses {
  const written = ledger.tasks.filter(({ exercise }) => exercise.kind === "written");
  if (written.length === 0) return { list: [], cut: [] };
  const answers = written.map(({ place, exercise: { id } }) => {
    const answer = ledger.workOn(id)?.answer;
    const pieces = ledger.awayOf(id) ? undefined : piecesOf(answer?.kind === "written" ? answer.text : "");
    return { id, place, pieces };
  });
  const wanted = Math.max(Math.ceil(held / answers.length), ...answers.map(({ pieces }) => pieces?.length ?? 0));
  const rounds = Math.min(wanted, Math.floor(MOST_PIECES / answers.length));
  const cut = answers.filter(({ pieces = [] }) => pieces.length > rounds);
  for (const { pieces = [] } of cut) pieces[rounds - 1] += " […]";
  const list = Array.from({ length: rounds }, (_, round) =>
    answers.map(({ place, pieces }) => ({ id: `Q${place}-${round + 1}`, text: pieces && (pieces[round] ?? "") })),
  );
  return { list: list.flat(), cut: cut.map(({ id }) => id) };
}

/** On one line, and never through the middle of a character. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (const word of text.match(/[^\s\p{Cs}]{1,100}\s?/gu) ?? []) {
    const last = pieces.pop() ?? "";
    const spaced = word.replace(/\s/, " ");
    pieces.push(...(last.length + spaced.length <= PIECE ? [last + spaced] : [last, spaced]));
  }
  return pieces;
}
