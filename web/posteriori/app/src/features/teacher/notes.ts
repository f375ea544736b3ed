/** A student's row in words, for the table, the notices and the spreadsheet. */
import type { Assignment } from "../../model/assignment/assignment";
import type { Graded, Row } from "../../model/marking/grades";
import type { Person } from "../../model/marking/roll";
import { say } from "../../platform/messages";
import { formatPoints, nameAndNumber } from "../assignment/wording";

/** A worksheet for anonymous marking has no names. */
export function nameOfPerson({ student, listed }: Person): string {
  return (
    student.name || student.email || (listed?.participant ? say("teacher.participant", { id: listed.participant }) : "")
  );
}

export function labelOf(person: Person): string {
  return nameAndNumber({ name: nameOfPerson(person), number: person.student.number });
}

export function placesOf(answers: Graded[]): string {
  return answers.map(({ task }) => say("teacher.column", { place: task.place })).join(", ");
}

export function shortName(file: string): string {
  return file.split("/").at(-1) ?? file;
}

/** Why a row has no marks. */
export function absenceOf({ person }: Row): string {
  const [foreign] = person.foreign;
  if (foreign) return say("teacher.note_foreign", { student: nameAndNumber(foreign.student) });
  const strays = person.strays.map(({ file, reason }) =>
    say("teacher.note_stray", { file: shortName(file), reason: say(`assignment.file_${reason}`) }),
  );
  return strays.join(" ") || say("teacher.no_hand_in");
}

/** Why a grade is missing, is not what the answers add up to, or may yet change. */
export function reasonsOf(row: Row): string[] {
  const { answers, open, decisions } = row;
  const pending = answers.filter(({ isPending }) => isPending);
  const waiting = pending.map((answer) => `${placesOf([answer])} (${say(`teacher.why_${answer.state}`)})`).join(", ");
  return [
    answers.length === 0 && absenceOf(row),
    open.includes("pending") && say("teacher.note_pending", { places: waiting }),
    open.includes("files_differ") &&
      say("teacher.note_files_differ", { places: placesOf(answers.filter(({ rivals }) => rivals.length)) }),
    open.includes("grade_outdated") &&
      say("teacher.note_grade_outdated", { grade: formatPoints(decisions.grade ?? 0) }),
    open.includes("namesake") && say("teacher.note_namesake"),
    open.includes("unplaced") && say("teacher.note_unplaced"),
    row.isReplaced && say("teacher.note_grade_set"),
  ].filter((note) => note !== false);
}

/** Sentences for the spreadsheet. */
export function notesOn(row: Row, assignment: Assignment): string[] {
  const count = row.person.files.length;
  return [
    ...reasonsOf(row),
    ...(count > 1 ? [say("teacher.note_duplicates", { count })] : []),
    ...doubtsAbout(row, assignment),
  ];
}

export function doubtsAbout({ person, answers, decisions }: Row, assignment: Assignment): string[] {
  const links = answers.flatMap(({ file, task }) => ("assignment" in file ? { link: file.assignment, task } : []));
  const wasOpen = links.some(
    ({ link }) => (link.feedback && !assignment.feedback) || (link.solutions && !assignment.solutions),
  );
  const notSet = links.some(({ link, task }) => !link.items.some(({ exercise }) => exercise === task.exercise.id));
  const unreadable = answers.some(({ state, ruling }) => state === "unreadable" && ruling.share === undefined);
  const ruled = Object.keys(decisions.rulings).filter((key) => Object.keys(decisions.rulings[key] ?? {}).length);
  const isRuledEarlier = ({ task, answerKey }: Graded) =>
    !ruled.includes(answerKey) && ruled.some((key) => key.slice(0, key.lastIndexOf(":")) === task.exercise.id);
  const doubts = [
    ...person.doubts,
    answers.length > 0 && person.foreign.length > 0 && "foreign",
    wasOpen && "was_open",
    notSet && "older_link",
    unreadable && "unreadable",
    answers.some(isRuledEarlier) && "ruled_earlier",
  ];
  const places = placesOf(answers.filter(isRuledEarlier));
  return doubts.flatMap((doubt) => (doubt ? say(`teacher.doubt_${doubt}`, { places }) : []));
}
