/** A lesson, one idea to a screen. */

import { startBar } from "../features/slides/bar";
import { cutIntoSlides } from "../features/slides/cutting";
import { Deck } from "../features/slides/deck";
import { listenForKeys, listenForSwipes } from "../features/slides/gestures";
import { adoptLesson } from "../features/slides/lesson-page";
import { startPrinting } from "../features/slides/printing";
import { embeddedJson, find } from "../platform/dom";

try {
  const lesson = await adoptLesson();
  const deck = new Deck(find(".deck"), cutIntoSlides(lesson.title, lesson.blocks, embeddedJson("#deck-settings")));
  listenForKeys(deck, startBar(deck));
  listenForSwipes(deck);
  startPrinting(deck);
  await lesson.start();
} catch (reason) {
  console.warn(reason);
  find(".deck-failed").hidden = false;
} finally {
  find(".deck-loading").remove();
}
