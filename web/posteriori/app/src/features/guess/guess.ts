/** The reader's guesses: taken, saved, and shown again beside the answer. */
import { type Stamp, stamped } from "../../model/copies";
import { readNumber } from "../../model/exercise/reading";
import { element, embeddedJson, find } from "../../platform/dom";
import { formatNumber, language, say } from "../../platform/messages";
import { load, save, watch } from "../../platform/store";

interface Scale {
  low: number;
  high: number;
  unit: string;
}

/** As builder/render/guesses.py reads it. */
type Guess = { key: string } & (Scale | { options: string[] });

/** `value` is a number on the scale, or an option's place. `text` is for where the lesson is not at hand. */
interface Saved {
  value: number;
  text: string;
  stamp?: Stamp;
}

type Show = (value: number | undefined) => void;

const DIGITS = 10;

function inWords(guess: Guess, value: number): string {
  if ("options" in guess) return guess.options[value] ?? "";
  const number = formatNumber(value, DIGITS);
  return /^[%°]?$/.test(guess.unit) ? number + guess.unit : `${number} ${guess.unit}`;
}

/** Nothing if the lesson has since changed so that the saved guess no longer fits. */
function savedValue(guess: Guess): number | undefined {
  const value = load<Saved>(guess.key)?.value;
  if (typeof value !== "number") return undefined;
  return ("options" in guess ? value in guess.options : value >= guess.low && value <= guess.high) ? value : undefined;
}

function labelEnds(root: HTMLElement, guess: Guess & Scale): void {
  const ends = [guess.low, guess.high].map((end) => element("span", {}, inWords(guess, end)));
  find(".guess-ends", root).replaceChildren(...ends);
}

function askForOption(root: HTMLElement, keep: Show): Show {
  const radios = [...root.querySelectorAll("input")];
  for (const [at, radio] of radios.entries()) radio.onchange = () => keep(at);
  return (value) => {
    for (const [at, radio] of radios.entries()) radio.checked = at === value;
  };
}

function askForNumber(root: HTMLElement, guess: Guess & Scale, keep: Show): Show {
  const slider = find<HTMLInputElement>("[type='range']", root);
  const box = find<HTMLInputElement>("[type='text']", root);
  const { low, high, unit } = guess;
  labelEnds(root, guess);
  let typed: number | undefined;
  // A tap on the thumb where it starts is a guess too, though nothing changes.
  slider.oninput = slider.onclick = () => keep(slider.valueAsNumber);
  box.oninput = () => {
    const reading = readNumber(unit ? box.value.replace(unit, "") : box.value, language);
    typed = reading.status === "read" && reading.value >= low && reading.value <= high ? reading.value : undefined;
    keep(typed);
    if (typed !== undefined || reading.status === "empty") return;
    const ends = { low: formatNumber(low, DIGITS), high: formatNumber(high, DIGITS) };
    find("[role='status']", root).textContent = say("guess.off_scale", ends);
  };
  return (value) => {
    slider.valueAsNumber = value ?? (low + high) / 2;
    if (document.activeElement === box && value === typed) return;
    box.value = value?.toLocaleString(language, { maximumSignificantDigits: DIGITS, useGrouping: false }) ?? "";
  };
}

function showAgain(root: HTMLElement, guess: Guess): Show {
  const fill = (whose: string): Show => {
    const words = find(`.${whose} dd`, root);
    const whileEmpty = [...words.childNodes];
    return (value) => {
      words.replaceChildren(...(value === undefined ? whileEmpty : [inWords(guess, value)]));
      if ("options" in guess) return;
      const mark = find(`i.${whose}`, root);
      mark.hidden = value === undefined;
      mark.style.left = `${(100 * ((value ?? 0) - guess.low)) / (guess.high - guess.low)}%`;
    };
  };
  if ("low" in guess) labelEnds(root, guess);
  if (root.dataset.answer) fill("guessed-answer")(Number(root.dataset.answer));
  return fill("guessed-own");
}

function startGuess(root: HTMLElement): void {
  const guess = embeddedJson<Guess>("script", root);
  const keep: Show = (value) => {
    const stamp = stamped(load<Saved>(guess.key)?.stamp);
    save(guess.key, value === undefined ? undefined : ({ value, text: inWords(guess, value), stamp } satisfies Saved));
    showSaved();
  };
  const places = [
    "options" in guess ? askForOption(root, keep) : askForNumber(root, guess, keep),
    ...[...document.querySelectorAll<HTMLElement>(`[data-guess="${root.id}"]`)].map((it) => showAgain(it, guess)),
  ];
  function showSaved(): void {
    const value = savedValue(guess);
    for (const show of places) show(value);
    root.classList.toggle("made", value !== undefined);
    const status = find("[role='status']", root);
    const words = say(value === undefined ? "guess.invitation" : "guess.kept");
    // Written anew, it would be read aloud at every step of the slider.
    if (status.textContent !== words) status.textContent = words;
  }
  showSaved();
  watch(guess.key, showSaved);
}

export function startGuesses(): void {
  for (const root of document.querySelectorAll<HTMLElement>(".guess")) startGuess(root);
}
