import katex from "katex";
import type { Formula } from "../../model/outputs/prose";
import { element } from "../../platform/dom";

// Without `trust`, KaTeX makes no link, image, class or style that a formula asks for.
const LIMITS = { trust: false, strict: false, maxSize: 20, maxExpand: 1000 };

/** A formula that cannot be typeset is shown as it was written. */
export function typeset({ tex, isBlock }: Formula): HTMLElement {
  const drawn = element("span");
  try {
    katex.render(tex.replaceAll("{eqnarray", "{align"), drawn, { ...LIMITS, displayMode: isBlock });
    return drawn;
  } catch (problem) {
    return element("code", { title: (problem as Error).message }, tex);
  }
}
