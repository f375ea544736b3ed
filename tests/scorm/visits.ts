/** Plays one student's visits, on several devices, to a platform that keeps and sends its values as Moodle does. */
import { readFileSync } from "node:fs";
import { drawerOf } from "../../web/posteriori/app/src/model/assignment/drawer";
import { blankWork, withAnswer, withAttempt, withScratch } from "../../web/posteriori/app/src/model/exercise/work";
import { Ledger } from "../../web/posteriori/app/src/model/scorm/ledger";
import { isUnpublished } from "../../web/posteriori/app/src/model/scorm/package";
import { Platform } from "../../web/posteriori/app/src/model/scorm/platform";
import { Reporter } from "../../web/posteriori/app/src/model/scorm/reporter";
import { readState } from "../../web/posteriori/app/src/model/scorm/state";

const STUDENT = { name: "", number: "ana.souza" };
const KINDS = { pick: "choice", code: "code", why: "written", how: "written" };
const TASKS = Object.entries(KINDS).map(([id, kind], index) => ({
  place: index + 1,
  points: index + 1,
  exercise: { id, kind, fingerprint: "f", variants: [{ right: 0, order: [0, 1], values: [] }], slips: [] },
}));
TASKS[1].exercise.calls = ["f()"];
TASKS[1].exercise.variants = [{ right: { values: [true], accept: [true] }, slips: [] }];
const ASSIGNMENT = { id: "a", items: Object.keys(KINDS).map((exercise) => ({ exercise })) };

/** It reads the server once, at the start, and counts a value as sent before it knows that it arrived. */
function moodle(server, { room, cuts, mode = "normal" }) {
  const count = Object.keys(server.values).filter((name) => name.endsWith(".id")).length;
  const known = { "cmi.core.lesson_mode": mode, "cmi.interactions._count": count };
  const values = { "cmi.core.lesson_status": "not attempted", ...server.values, ...known };
  const sent = { ...values };
  function commit() {
    const changed = Object.entries(values).filter(([name, value]) => sent[name] !== value);
    Object.assign(sent, values);
    if (server.isDown) throw new Error("NetworkError");
    Object.assign(server.values, Object.fromEntries(changed));
    return "true";
  }
  return {
    LMSInitialize: () => "true",
    LMSGetValue: (name) => values[name] ?? "",
    LMSSetValue(name, value) {
      const most = name === "cmi.suspend_data" ? room : 255;
      if (value.length > most && !cuts) return "false";
      encodeURIComponent(value);
      values[name] = name.includes("score") ? Number(value) : value.slice(0, most);
      return "true";
    },
    LMSCommit: commit,
    LMSFinish() {
      if (values["cmi.core.lesson_status"] === "not attempted") values["cmi.core.lesson_status"] = "completed";
      return commit();
    },
  };
}

async function visit(server, saved, settings, asked) {
  const store = {
    load: (key) => (saved.has(key) ? JSON.parse(saved.get(key)) : undefined),
    save: (key, value) => saved.set(key, JSON.stringify(value)),
    draftKeys: () => [],
  };
  const platform = new Platform(moodle(server, settings));
  const { state, responses } = platform.enrolment();
  const ledger = new Ledger(ASSIGNMENT, TASKS, STUDENT, store);
  const held = await readState(state, "a");
  const ask = async (disputes) => {
    asked.push(...disputes.map(({ here, incoming }) => [here.value, incoming.value]));
    return disputes.map(() => "here");
  };
  if (held) await ledger.join(held, ask);
  let serial = 0;
  const reporter = new Reporter(
    ledger,
    responses,
    (sent, report) => {
      serial = sent;
      if (!platform.take(report)) reporter.receive(serial, "too_long");
    },
    async () => {},
  );
  async function commit() {
    // Once for each room that may be refused, and once for none.
    for (let turn = 0; turn < 3; turn++) await reporter.update();
    reporter.receive(serial, platform.commit());
  }
  function change(id, edit) {
    store.save(drawerOf("a", STUDENT) + id, edit(ledger.workOn(id) ?? blankWork("f", 0)));
  }
  return { platform, ledger, reporter, commit, change };
}

async function play({ steps, ...settings }) {
  const server = { values: {}, isDown: false };
  const [devices, open, asked, log] = [{}, {}, [], []];
  for (const [device, action, id, value] of steps) {
    devices[device] ??= new Map();
    if (action === "open") open[device] = await visit(server, devices[device], settings, asked);
    const { platform, ledger, reporter, commit, change } = open[device];
    const kind = KINDS[id];
    const answer = { kind, [{ choice: "position", code: "code", written: "text" }[kind]]: value };
    if (action === "answer") change(id, (work) => withAttempt(withAnswer(work, answer, "f", 0), "ungraded"));
    if (action === "scratch") change(id, (work) => withScratch(work, value));
    if (action === "down" || action === "up") server.isDown = action === "down";
    for (const [exercise, code] of action === "run" ? ledger.unmarked() : [])
      ledger.noteRun(exercise, code, { status: "returned", values: [code.startsWith("right")] });
    if (action === "leave") platform.finish();
    else if (!settings.mode) await commit();
    const ids = Object.keys(KINDS);
    log.push({
      server: { ...server.values },
      outcome: reporter.outcome,
      leftOut: reporter.leftOut.map(({ kind, exercise }) => [kind, exercise].join(" ").trim()),
      cut: reporter.cut,
      away: ids.filter((each) => ledger.awayOf(each)),
      works: Object.fromEntries(ids.map((each) => [each, ledger.workOn(each) ?? {}])),
      asked: asked.splice(0),
    });
  }
  return log;
}

const { plays = [], addresses } = JSON.parse(readFileSync(0, "utf-8"));
Promise.all(plays.map(play)).then((logs) => console.log(JSON.stringify(addresses?.map(isUnpublished) ?? logs)));
