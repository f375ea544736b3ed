/** The known mistakes that a class made. */
import type { Graded, Row } from "./grades";
import { groupBy } from "./names";

export interface Mistake {
  /** One answer that shows it, and its position in that exercise's `slips`. */
  example: { answer: Graded; slip: number };
  students: number;
  places: number[];
}

/** The commonest first. A student counts once for each mistake, however many exercises show it. */
export function commonMistakes(rows: Row[]): Mistake[] {
  const made = rows.flatMap((row) =>
    row.answers
      .filter(({ ruling }) => ruling.share !== 1)
      .flatMap((answer) => (answer.mark?.slips ?? []).map((slip) => ({ row, answer, slip }))),
  );
  const byKey = groupBy(made, ({ answer, slip }) => answer.task.exercise.slips[slip]?.key);
  return [...byKey.values()]
    .map((cases) => ({
      example: cases[0] as Mistake["example"],
      students: new Set(cases.map(({ row }) => row)).size,
      places: [...new Set(cases.map(({ answer }) => answer.task.place))].sort((one, other) => one - other),
    }))
    .sort((one, other) => other.students - one.students);
}
