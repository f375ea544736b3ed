/** Lets pytest live a student's weeks through the model of practice, on two devices, with a clock that it sets. */

import { lessonKey } from "../../web/posteriori/app/src/model/exercise/lesson-key";
import { keysOfSlips, markAnswer } from "../../web/posteriori/app/src/model/exercise/marking";
import { blankWork, readWork, withAnswer, withAttempt } from "../../web/posteriori/app/src/model/exercise/work";
import { bringIn } from "../../web/posteriori/app/src/model/merging";
import { outlook, startSet, todaysSet } from "../../web/posteriori/app/src/model/practice/daily";
import { Diary } from "../../web/posteriori/app/src/model/practice/diary";
import { finish, markQuestion, scoreOfExam, startExam } from "../../web/posteriori/app/src/model/practice/exam";
import { answerKey, joinedRecords } from "../../web/posteriori/app/src/model/practice/records";
import { frequentSlips } from "../../web/posteriori/app/src/model/practice/slips";

const { exercises, steps } = JSON.parse(require("node:fs").readFileSync(0, "utf-8"));

process.env.TZ = "America/Sao_Paulo";
let now = 0;
globalThis.Date = class extends Date {
  constructor(time = now) {
    super(time);
  }
  static now = () => now;
};
let state = 1;
Math.random = () => {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
};

function newDevice() {
  const values = new Map();
  const store = {
    load: (key) => (values.has(key) ? JSON.parse(values.get(key)) : undefined),
    save: (key, value) => (value === undefined ? values.delete(key) : values.set(key, JSON.stringify(value))),
    keys: (start) => [...values.keys()].filter((key) => key.startsWith(start)).sort(),
  };
  return new Diary(store, Object.values(exercises));
}

const devices = [newDevice(), newDevice()];
let diary = devices[0];
const stored = ({ store }) => store.keys("").map((key) => [key, store.load(key)]);

/** `how` is "right", "slip", "wrong", "hint" (right after one), "peek" (the solution, untried) or "blank". */
function answer(key, id, variant, how, isChecked = true) {
  const exercise = exercises[id];
  let work = readWork(diary.store.load(key)) ?? blankWork(exercise.fingerprint, variant);
  if (how === "blank") return;
  if (how === "peek") return diary.store.save(key, { ...work, solutionSeen: true });
  const { value, slips } = exercise.variants[variant].fields[0];
  const typed = { slip: slips[0]?.value, wrong: 777 }[how] ?? value;
  const given = { kind: "number", typed: [String(typed)], language: "en" };
  work = withAnswer({ ...work, hints: Number(how === "hint") }, given, exercise.fingerprint, variant);
  const mark = markAnswer(exercise, variant, given);
  diary.store.save(key, isChecked ? withAttempt(work, mark.verdict, keysOfSlips(exercise, mark)) : work);
}

function sit(sitting, hows) {
  const items = sitting ? diary.itemsOf(sitting) : [];
  for (const [at, item] of items.entries()) {
    const how = hows[at % hows.length] ?? "blank";
    answer(answerKey(sitting, item), item.exercise, item.variant, how, sitting.kind === "daily");
  }
  return items.map(({ exercise, variant }) => [exercise, variant]);
}

const actions = {
  at(time) {
    now = Date.parse(time);
  },
  device(index) {
    diary = devices[index];
  },
  put: (key, value) => diary.store.save(key, value),
  stored: () => Object.fromEntries(stored(diary)),
  lesson: (id, how, variant = 0) => answer(lessonKey(id), id, variant, how),
  today: (...hows) => sit(todaysSet(diary), hows),
  more: (...hows) => sit(startSet(diary, outlook(diary).due), hows),
  outlook: () => outlook(diary),
  isTooNew: () => diary.isTooNew,
  exam: (lessons, size, ...hows) => sit(startExam(diary, lessons, size), hows),
  async finish() {
    const [exam] = diary.sittings("exam");
    finish(diary, exam);
    for (const item of diary.itemsOf(exam)) await markQuestion(diary, exam, item, exercises[item.exercise]);
    return scoreOfExam(diary, exam);
  },
  async slips() {
    const habits = await frequentSlips(diary, async (id) => exercises[id]);
    return habits.map(({ slip, times, exercise }) => [slip.key, times, exercise.id]);
  },
  attempts: () => [...diary.attempts().values()].flat().length,
  /** False if a question had to be asked. */
  importOther() {
    const other = devices.find((each) => each !== diary);
    const join = (here, incoming) => [joinedRecords(here, incoming) ?? here, joinedRecords(here, incoming) ?? incoming];
    return bringIn(diary.store, stored(other), async () => undefined, join);
  },
};

async function main() {
  const results = [];
  for (const [name, ...values] of steps) {
    now += 1000;
    results.push((await actions[name](...values)) ?? null);
  }
  console.log(JSON.stringify(results));
}
main();
