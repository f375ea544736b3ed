import { element } from "../../platform/dom";

/** A message whose `backticks` mark code. */
export function withCode(text: string): (Node | string)[] {
  return text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
}
