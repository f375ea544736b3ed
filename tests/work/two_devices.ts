/** One student on two devices with two tabs each. It plays the steps that it is given, and logs what she saw and did. */

import { readHandIn, responseOf, writeHandIn } from "../../web/posteriori/app/src/model/assignment/hand-in";
import { Keeper } from "../../web/posteriori/app/src/model/exercise/keeper";
import {
  blankWork,
  readWork,
  withAnswer,
  withAttempt,
  withScratch,
  workFrom,
} from "../../web/posteriori/app/src/model/exercise/work";
import { bringIn } from "../../web/posteriori/app/src/model/merging";

const KEY = "answer";
const ASSIGNMENT = { version: 2, id: "a", title: "", instructions: "", due: "", items: [] };
const settled = () => new Promise(setImmediate);
const textsOf = (work) => ({ answer: work.answer?.text ?? null, scratch: work.scratch ?? null });

export async function live(steps) {
  const log = [];
  const files = [];
  let [clock, side] = [0, "here"];
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    constructor() {
      super(clock);
    }
  };

  async function ask(disputes) {
    for (const { part, here, incoming } of disputes) {
      const [one, other] = [here, incoming].map(({ value }) => (part === "answer" ? value[0].text : value));
      log.push(["chose", ...(side === "here" ? [one, other] : [other, one])]);
    }
    return disputes.map(() => side);
  }

  /** As in Chromium, a tab reads its own cache of the storage, and hears of other tabs' writes only later. */
  function openTab(device) {
    const tab = { device, cache: device.saved };
    tab.store = {
      load: () => tab.cache && JSON.parse(tab.cache),
      save(_, value) {
        tab.cache = device.saved = JSON.stringify(value);
      },
      watch(_, listener) {
        tab.announce = listener;
      },
    };
    tab.keeper = new Keeper(tab.store, KEY, blankWork("f", 1), { ask, replaced() {} });
    return tab;
  }

  async function hear(tab) {
    tab.cache = tab.device.saved;
    tab.announce();
    await settled();
  }

  async function takeIn(tab, value) {
    await bringIn(tab.store, [[KEY, value]], ask);
    tab.announce();
  }

  const tabs = [{}, {}].flatMap((device) => [openTab(device), openTab(device)]);
  const actions = {
    hear,
    answer({ keeper }, text) {
      log.push(["typed", text, textsOf(keeper.work).answer]);
      keeper.keep(withAnswer(keeper.work, { kind: "written", text }, "f", 1));
    },
    scratch({ keeper }, text) {
      log.push(["typed", text, textsOf(keeper.work).scratch]);
      keeper.keep(withScratch(keeper.work, text));
    },
    check: ({ keeper }) => keeper.keep(withAttempt(keeper.work, "wrong")),
    async reload(tab) {
      await hear(tab);
      tabs[tabs.indexOf(tab)] = openTab(tab.device);
    },
    handIn({ store }) {
      const responses = [responseOf("e", readWork(store.load()) ?? blankWork("f", 1))];
      const [student, savedAt] = [{ name: "Ana", number: "1" }, new Date().toISOString()];
      const { exercise, ...effort } = readHandIn(writeHandIn({ assignment: ASSIGNMENT, student, savedAt, responses }))
        .responses[0];
      files.push(workFrom(effort, 1));
    },
    export: ({ store }) => files.push(store.load() ?? blankWork("f", 1)),
    load: (tab, age) => files.length > 0 && takeIn(tab, files.at(-1 - (age % files.length))),
  };
  for (const [action, tab, value, time, choice] of steps) {
    [clock, side] = [time, choice];
    await actions[action](tabs[tab], value);
    await settled();
  }
  globalThis.Date = RealDate;
  return { log, tabs: tabs.map(({ keeper }) => ({ ...textsOf(keeper.work), attempts: keeper.work.attempts })) };
}
