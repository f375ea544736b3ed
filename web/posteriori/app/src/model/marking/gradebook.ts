/** A semester: each student's grade in several assignments, and their weighted mean. */
import type { Row } from "./grades";
import { byName, type Identity, numberOf, pair } from "./names";
import { gradeOf, TOP_GRADE } from "./score";

export interface Term {
  weight: number;
  rows: Row[];
}

export interface Total {
  student: Identity;
  /** One for each assignment. Undefined where the student is neither on its list nor among its hand-ins. */
  rows: (Row | undefined)[];
  /** An assignment with no grade counts as zero. */
  mean: number;
  isFinal: boolean;
  /** Whether the rows were joined by name, in spite of different numbers. */
  hasSeveralNumbers: boolean;
}

export function totalsOf(terms: Term[]): Total[] {
  const students: (Identity & { rows: Total["rows"] })[] = [];
  for (const [column, { rows }] of terms.entries()) {
    const mentions = rows.map((row) => ({ ...row.person.student, row }));
    const known = pair(mentions, students);
    for (const mention of mentions) {
      const { row, ...identity } = mention;
      const student = known.get(mention) ?? { ...identity, rows: terms.map(() => undefined) };
      if (!known.has(mention)) students.push(student);
      // A class list's spelling replaces a student's own.
      if (!student.number || (identity.isListed && !student.isListed)) Object.assign(student, identity);
      student.email ??= identity.email;
      student.rows[column] = row;
    }
  }
  const totals = students.map(({ rows, ...student }) => {
    const parts = terms.map(({ weight }, column) => ({ weight, share: (rows[column]?.grade ?? 0) / TOP_GRADE }));
    const numbers = new Set(rows.map((row) => row && numberOf(row.person.student)).filter(Boolean));
    const isFinal = rows.every((row) => !row?.open.length);
    return { student, rows, mean: gradeOf(parts), isFinal, hasSeveralNumbers: numbers.size > 1 };
  });
  return totals.sort(byName);
}
