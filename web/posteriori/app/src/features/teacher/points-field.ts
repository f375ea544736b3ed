import { readNumber } from "../../model/exercise/reading";
import { language } from "../../platform/messages";

/** The number typed, if it is from 0 to `most`. Otherwise the field is flagged, unless it is empty. */
export function pointsIn(input: HTMLInputElement, most: number): number | undefined {
  const reading = readNumber(input.value, language);
  // "50%" would read as half a point, which is seldom what was meant.
  const isValid =
    reading.status === "read" && reading.value >= 0 && reading.value <= most && !input.value.includes("%");
  input.setAttribute("aria-invalid", String(!isValid && reading.status !== "empty"));
  return isValid ? reading.value : undefined;
}
