/** Draws prose that model/outputs/prose.ts has checked. Every node is built here, and no text is parsed as HTML. */
import type { ProseOutput } from "../../model/outputs/outputs";
import type { Formula, ProseNode } from "../../model/outputs/prose";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { fetchedLater } from "./later";

const asSource = ({ tex }: Formula) => element("code", {}, tex);
const typeset = fetchedLater(async () => (await import("./typesetter")).typeset, asSource);

/** The build has typeset the formulas of a lesson's own outputs, so reading a lesson needs no typesetter. */
function renderFormula(formula: Formula): HTMLElement {
  const ready = [...document.querySelectorAll<HTMLTemplateElement>("template[data-tex]")].find(
    ({ dataset }) => dataset.tex === formula.tex && dataset.block === `${formula.isBlock}`,
  );
  const drawn = ready?.content.cloneNode(true) ?? typeset(formula);
  return formula.isBlock ? element("span", { class: "maths" }, drawn) : element("span", {}, drawn);
}

function renderNode(node: ProseNode): Node | string {
  if (typeof node === "string") return node;
  if ("tex" in node) return renderFormula(node);
  const { tag, colspan, rowspan, start, style = {} } = node;
  const drawn = element(tag, { colspan, rowspan, start }, ...node.children.map(renderNode));
  for (const [name, value] of Object.entries(style)) drawn.style.setProperty(name, value);
  return drawn;
}

export function renderProse({ nodes }: ProseOutput): HTMLElement {
  const label = say("output.formatted");
  const root = element("div", { class: "output-prose", tabindex: 0, role: "group", "aria-label": label });
  for (const node of nodes) root.append(renderNode(node));
  // Whoever chose the colours had a white page in mind.
  root.classList.toggle("on-white", root.querySelector("[style*=color], [style*=background]") !== null);
  return root;
}
