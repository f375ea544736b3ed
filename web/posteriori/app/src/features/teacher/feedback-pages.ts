/** What a student gets back: a page that stands alone, and a few lines for Moodle. Each is made from her row only. */
import { strToU8, zipSync } from "fflate";
import type { Assignment } from "../../model/assignment/assignment";
import type { Graded, Row } from "../../model/marking/grades";
import { TOP_GRADE } from "../../model/marking/score";
import { download, element, find } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { textOf } from "../../widgets/exercise/feedback";
import { answerJudged, asTyped, expectedOf, inset, isOwnName, quoted } from "../../widgets/exercise/paper";
import { fileName, formatPoints } from "../assignment/wording";
import { labelOf, nameOfPerson, placesOf } from "./notes";

const STYLE = `
body { max-width: 42rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; color: #1f2329 }
h1 { margin: 0; font: 700 1.8rem/1.2 Charter, Cambria, Georgia, serif }
h2 { margin: 2rem 0 0; padding-top: 1rem; border-top: 1px solid #dcd8cf; font-size: 1.1rem }
h2 small { float: right; font-size: 1em }
h4 { margin: 0; color: #5b616b; font-size: 0.8rem }
img { max-width: 100% }
pre, math[display] { overflow-x: auto }
.grade { font-size: 1.3rem; font-weight: 600 }
.inset { margin: 0.6rem 0; padding: 0.5rem 0.75rem; border-radius: 0.4rem; background: #f5f3ee }
.unbroken { white-space: nowrap }
.as-typed { white-space: pre-wrap; overflow-wrap: anywhere }
.verdict { color: #8a4b00; font-weight: 600 }
.verdict[data-state="right"] { color: #0f6e55 }`;

/** It shows the answers, so their files must be open. */
export function hasFeedbackPage({ answers }: Row): boolean {
  return answers.length > 0 && answers.every(({ file }) => "responses" in file);
}

export function downloadFeedbackPage(row: Row, assignment: Assignment): void {
  const name = fileName([say("teacher.feedback_name"), assignment.title, nameOfPerson(row.person)], "html");
  download(name, pageOf(row, assignment), "text/html;charset=utf-8");
}

/** Each is named as Moodle's "Upload multiple feedback files in a zip" expects, where the participant is known. */
export function downloadFeedbackPages(rows: Row[], assignment: Assignment): void {
  const word = say("teacher.feedback_name");
  const files: Record<string, Uint8Array> = {};
  for (const [index, row] of rows.entries()) {
    const { folder, listed, student } = row.person;
    const participant = folder?.participant ?? listed?.participant;
    const parts = participant ? [participant, "assignsubmission", "file", word] : [student.number, word];
    const name = fileName([student.name, ...parts], "html");
    files[name in files ? name.replace(".html", `-${index}.html`) : name] = strToU8(pageOf(row, assignment));
  }
  download(fileName([word, assignment.title], "zip"), zipSync(files, { level: 1 }), "application/zip");
}

/** The teacher's comments, and each question's mark with the names of its mistakes. */
export function commentFor(row: Row): string {
  const { decisions, answers } = row;
  const lines = answers.map((answer) => {
    const mark = `${placesOf([answer])}: ${outOf(answer)}`;
    return [mark, ...mistakesIn(answer), answer.ruling.comment].filter(Boolean).join(" — ");
  });
  return [replacementIn(row), decisions.comment, ...lines].filter(Boolean).join("\n");
}

function outOf({ points, isPending, task }: Graded): string {
  return `${isPending ? "?" : formatPoints(points)}/${formatPoints(task.points)}`;
}

/** Why the questions do not add up to the grade. */
function replacementIn({ isReplaced, grade = 0, computed }: Row): string | undefined {
  if (!isReplaced) return undefined;
  const set = say("teacher.comment_grade_set", { grade: formatPoints(grade), top: TOP_GRADE });
  return computed === undefined ? set : `${set} ${say("teacher.comment_computed", { grade: formatPoints(computed) })}`;
}

function mistakesIn({ task: { exercise }, variant, slipKeys, ruling }: Graded): string[] {
  const plain = (html: string) => {
    const text = textOf(exercise, variant, html);
    for (const twin of text.querySelectorAll(".katex-html, annotation")) twin.remove();
    return text.textContent?.replace(/\s+/g, " ").trim() ?? "";
  };
  return (ruling.share === 1 ? [] : slipKeys).flatMap((key) => {
    const slip = exercise.slips.find((each) => each.key === key);
    if (!slip?.isNamed) return [];
    if (!isOwnName(exercise, key)) return plain(slip.name);
    return say("teacher.comment_chose", { option: quoted(plain(slip.name)), reason: plain(slip.feedback) });
  });
}

/** A line may otherwise start with the comma that follows a formula. */
function keepPunctuationWith(formula: Element): void {
  const next = formula.nextSibling;
  const [marks] = (next instanceof Text && next.data.match(/^[,.;:!?)”]+/)) || [];
  if (!marks) return;
  (next as Text).deleteData(0, marks.length);
  const pair = element("span", { class: "unbroken" });
  formula.replaceWith(pair);
  pair.append(formula, marks);
}

function pageOf(row: Row, assignment: Assignment): string {
  const comment = (text?: string) => (text ? inset(say("teacher.teachers_comment"), asTyped(text)) : undefined);
  const hasKey = find<HTMLInputElement>("#with-key").checked;
  const sections = row.answers.map((answer) => {
    const { task, ruling, isPending } = answer;
    const [question, given, ...judgement] = answerJudged(answer, say("teacher.your_answer"));
    // The page's verdict would contradict a mark that the teacher changed, and a waiting one speaks to the teacher.
    const isJudged =
      !isPending && (ruling.share ?? answer.share) === answer.share && answer.mark && answer.state !== "two_ways";
    return element(
      "section",
      {},
      element("h2", {}, say("assignment.question", { place: task.place }), element("small", {}, outOf(answer))),
      question,
      given ?? element("p", { class: "verdict" }, say("teacher.state_blank")),
      ...(isJudged ? judgement : []),
      isPending && element("p", { class: "verdict" }, say("teacher.not_marked_yet")),
      comment(ruling.comment),
      hasKey && expectedOf(answer),
    );
  });
  const grade = { grade: formatPoints(row.grade ?? 0), top: TOP_GRADE };
  const body = element(
    "body",
    {},
    element("h1", {}, assignment.title),
    element("p", {}, labelOf(row.person)),
    element("p", { class: "grade" }, say(row.open.length ? "teacher.page_grade_so_far" : "teacher.page_grade", grade)),
    row.isReplaced && element("p", {}, replacementIn(row)),
    comment(row.decisions.comment),
    ...sections,
  );
  // Away from the site there are no fonts for KaTeX's own layout, but browsers draw its MathML.
  for (const layout of body.querySelectorAll(".katex-html")) layout.remove();
  for (const formula of body.querySelectorAll(".katex")) keepPunctuationWith(formula);
  for (const image of body.querySelectorAll("img")) image.setAttribute("src", image.src);
  for (const link of body.querySelectorAll("a")) link.setAttribute("href", link.href);
  const head = element(
    "head",
    {},
    element("meta", { charset: "utf-8" }),
    element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    element("title", {}, `${assignment.title} · ${nameOfPerson(row.person)}`),
    element("style", {}, STYLE),
  );
  return `<!doctype html>\n${element("html", { lang: language }, head, body).outerHTML}`;
}
