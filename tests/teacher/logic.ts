/** Lets pytest call the teacher's page's logic: a list of [function, ...arguments] in, the results out. */

import "./browser";
import { normalisedNumber, variantFor } from "../../web/posteriori/app/src/model/assignment/assignment";
import { readClassList } from "../../web/posteriori/app/src/model/marking/class-list";
import { writeCsv } from "../../web/posteriori/app/src/model/marking/csv";
import { completed } from "../../web/posteriori/app/src/model/marking/decisions";
import { totalsOf } from "../../web/posteriori/app/src/model/marking/gradebook";
import { answerKeys, classOf, memoriesOf } from "../../web/posteriori/app/src/model/marking/grades";
import { takeIn } from "../../web/posteriori/app/src/model/marking/intake";
import { sheetsIn } from "../../web/posteriori/app/src/model/marking/list-file";
import { Markbook } from "../../web/posteriori/app/src/model/marking/markbook";
import { filledIn, replacedBy, targetOf } from "../../web/posteriori/app/src/model/marking/moodle";
import { Tray } from "../../web/posteriori/app/src/model/marking/tray";
import { writeWorkbook } from "../../web/posteriori/app/src/model/marking/workbook";
import { save } from "../../web/posteriori/app/src/platform/store";

const { readFileSync } = require("node:fs");
const { File } = require("node:buffer");

const fileOf = ([name, base64]) => new File([Buffer.from(base64, "base64")], name);
const reasonOf = (error) => error.reason ?? Promise.reject(error);
const take = (files) => takeIn(Object.entries(files).map(fileOf)).catch(reasonOf);

/**
 * One visit to the page after another. Each may drop files, give a class list, and decide about students by name.
 * Each gives its rows, and then the marks that have none.
 */
async function visits(assignment, exercises, steps, stored = {}) {
  localStorage.clear();
  for (const [key, value] of Object.entries(stored)) save(key, value);
  const markbook = new Markbook(assignment);
  const results = [];
  for (const step of steps) {
    const { files = {}, list, grades = {}, comments = {}, owners = {}, rulings = {}, place = {}, accepts } = step;
    const published = { ...exercises, ...step.corrected };
    const tasks = assignment.items.map(({ exercise, points }, at) => ({
      place: at + 1,
      exercise: published[exercise],
      points,
    }));
    const marking = { assignment, tasks, markbook, runOf: () => undefined };
    if (accepts) markbook.acceptChange(published[accepts].fingerprint, true);
    if (list !== undefined) markbook.listText = list;
    const tray = new Tray();
    tray.add(await take(files), assignment);
    const { ours, strays } = tray.contents(assignment);
    const draw = () => {
      const drawn = classOf(marking, markbook.readList().students, ours, strays);
      for (const memory of drawn.rows.flatMap(memoriesOf)) markbook.remember(memory);
      for (const row of drawn.rows) markbook.identify(row);
      return drawn;
    };
    const { rows, unplaced } = draw();
    const named = (name) => rows.find(({ person: { student } }) => [student.name, student.email].includes(name));
    for (const [name, grade] of Object.entries(grades)) {
      markbook.decide(named(name), { grade, gradeFor: answerKeys(named(name).answers) });
    }
    for (const [name, comment] of Object.entries(comments)) markbook.decide(named(name), { comment });
    for (const [name, ruling] of Object.entries(rulings)) {
      markbook.rule(named(name), named(name).answers[0].answerKey, ruling);
    }
    for (const [comment, name] of Object.entries(place)) {
      markbook.move(unplaced.find(({ decisions }) => decisions.comment === comment).key, named(name));
    }
    for (const [name, owner] of Object.entries(owners)) {
      markbook.setOwner(named(name).person.senders[0].id, owner && named(owner).person.id);
    }
    const after = draw();
    const waiting = after.unplaced.map(({ decisions }) => ({ unplaced: decisions }));
    results.push([...after.rows.map(summary), ...waiting]);
  }
  return results;
}

function summary({ person, answers, grade = null, open, decisions }) {
  return {
    ...person.student,
    files: person.files.length,
    strays: person.strays.map(({ reason }) => reason),
    doubts: person.doubts,
    states: answers.map(({ state }) => state),
    slips: answers.flatMap(({ slipKeys }) => slipKeys),
    marks: answers.map(({ isPending, points }) => (isPending ? null : points)),
    comments: [decisions.comment, ...answers.map(({ ruling }) => ruling.comment)].filter(Boolean),
    grade,
    open,
  };
}

/** `entries` gives a grade and a comment by name. */
function fill(text, title, entries, typedMaximum) {
  const list = readClassList(text, title);
  const given = list.students.filter(({ name }) => name in entries);
  const byLine = new Map(
    given.map((line) => [line, { grade: entries[line.name][0], comment: () => entries[line.name][1] }]),
  );
  const target = targetOf(list, typedMaximum);
  const headings = { name: "Name", number: "Number", email: "E-mail", grade: title, feedback: "Comments" };
  return {
    ...target,
    replaced: replacedBy(list, byLine, target.maximum),
    csv: filledIn(list, byLine, target.maximum, headings),
  };
}

const functions = {
  normalisedNumber,
  variantFor,
  readClassList,
  writeCsv,
  writeWorkbook: async (rows) => [...(await writeWorkbook("Marks", rows))],
  completed,
  take,
  visits,
  fill,
  listIn: (...file) => sheetsIn(fileOf(file)).then((sheets) => sheets.map(({ text }) => readClassList(text)), reasonOf),
  totals: (terms) =>
    totalsOf(
      terms.map(([weight, rows]) => ({
        weight,
        rows: rows.map(({ grade, open = [], ...student }) => ({
          person: { student },
          grade: grade ?? undefined,
          open,
        })),
      })),
    ),
};

async function main() {
  const results = [];
  for (const [name, ...values] of JSON.parse(readFileSync(0, "utf-8"))) results.push(await functions[name](...values));
  console.log(JSON.stringify(results));
}
main();
