/** Where a student's files differ, or a later file meets a replaced grade, the teacher sees both and chooses. */
import { stampAt } from "../../model/copies";
import { contenders, type Given } from "../../model/marking/answers";
import { answerKeys, type Graded, type Row } from "../../model/marking/grades";
import type { Markbook } from "../../model/marking/markbook";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { chooseCopies } from "../../widgets/copies/choose";
import { answerGiven } from "../../widgets/exercise/paper";
import { formatPoints } from "../assignment/wording";
import { labelOf, shortName } from "./notes";

/** Whether the row's files give different answers, chosen between or not. */
export function hasDifferentAnswers({ answers, decisions }: Row): boolean {
  return answers.some(({ all }) => contenders(all, { ...decisions, file: undefined }).length > 1);
}

/** Asks about two answers at a time, until one is left for each question. Closing the dialog changes nothing. */
export async function chooseAnswers(row: Row, markbook: Markbook): Promise<void> {
  const isAgain = !row.answers.some(({ rivals }) => rivals.length);
  const setAside = isAgain ? [] : [...(row.decisions.setAside ?? [])];
  const standing = (answer: Graded) =>
    contenders(answer.all, { ...row.decisions, file: undefined }).filter(
      ({ answerKey }) => !setAside.includes(answerKey),
    );
  for (;;) {
    const pairs = row.answers.flatMap((answer) => {
      const [incoming, here] = standing(answer);
      return here && incoming ? { answer, here, incoming } : [];
    });
    if (pairs.length === 0) break;
    const sides = await chooseCopies({
      lead: say("teacher.files_differ_lead", { student: labelOf(row.person) }),
      labels: { here: say("teacher.earlier_answer"), incoming: say("teacher.later_answer") },
      disputes: pairs.map(({ answer, here, incoming }) => ({
        title: say("assignment.question", { place: answer.task.place }),
        here: shown(answer, here),
        incoming: shown(answer, incoming),
      })),
    });
    if (!sides) return;
    setAside.push(...pairs.map((pair, at) => pair[sides[at] === "here" ? "incoming" : "here"].answerKey));
  }
  markbook.decide(row, { setAside, file: undefined });
}

export async function chooseGrade(row: Row, markbook: Markbook): Promise<void> {
  const { person, decisions, answers, computed } = row;
  const [side] =
    (await chooseCopies({
      lead: say("teacher.grade_outdated_lead", { student: labelOf(person) }),
      labels: { here: say("teacher.grade_you_gave"), incoming: say("teacher.grade_from_answers") },
      disputes: [
        {
          title: say("teacher.grade"),
          here: { value: formatPoints(decisions.grade ?? 0) },
          incoming: { value: formatPoints(computed ?? 0), stamp: stampAt(person.files[0]?.savedAt ?? "") },
        },
      ],
    })) ?? [];
  if (side) markbook.decide(row, side === "here" ? { gradeFor: answerKeys(answers) } : { grade: undefined });
}

function shown({ task }: Graded, { file, variant, response, state, stamp }: Given) {
  const isClosed = !("responses" in file);
  const value = element(
    "div",
    { class: "coursework" },
    response?.answer && state !== "blank" && answerGiven(task.exercise, variant, response.answer),
    element("small", {}, `${say(`teacher.state_${state}`)} · ${shortName(file.file)}`),
    isClosed && element("p", { class: "fine-print" }, say("teacher.file_closed")),
  );
  return { value, stamp };
}
