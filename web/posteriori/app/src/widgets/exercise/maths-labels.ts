/** Browsers leave MathML out of a field's name, so a field labelled only with maths would have none. */

const JOINS: Record<string, string> = { mfrac: " / ", msup: "^", msub: " " };

function inLine(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches("annotation, [aria-hidden='true']")) return "";
  const join = JOINS[node.localName];
  const parts = [...node.childNodes].map(inLine);
  const text = parts.map((part) => (join && /.[-−+×⋅/]/.test(part) ? `(${part})` : part)).join(join ?? "");
  if (node.localName === "msqrt") return `√(${text})`;
  return node.localName === "mover" ? parts.join(" ") : text;
}

export function nameMathsFields(root: HTMLElement): void {
  for (const label of root.querySelectorAll<HTMLLabelElement>("label:has(math)")) {
    label.control?.setAttribute("aria-label", inLine(label).trim());
  }
}
