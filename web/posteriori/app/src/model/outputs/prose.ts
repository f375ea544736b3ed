/** Formatted text as plain data. kernel/output/rich/markup.py makes it, from the same lists. */

export interface Formula {
  tex: string;
  isBlock: boolean;
}

export interface ProseElement {
  tag: keyof HTMLElementTagNameMap;
  children: ProseNode[];
  style?: Record<string, string>;
  colspan?: number;
  rowspan?: number;
  start?: number;
}

export type ProseNode = string | Formula | ProseElement;

const TAG =
  /^(b|blockquote|br|caption|code|d[dlt]|del|div|em|h[1-6r]|i|li|mark|[ou]l|p|pre|s|small|span|strong|su[bp]|table|t(body|foot|head|[dhr])|u)$/;
const STYLE = /^(color|background(-color)?|font-(weight|style)|text-(align|decoration))$/;
// No url(), nor any other function that could make a request.
const STYLE_VALUE = /^([\w\s#%.,)-]|(?<=rgba?|hsl|linear-gradient)\(){1,200}$/;
const MOST_NODES = 10_000;
const MOST_CHARACTERS = 250_000;
const DEEPEST = 30;

export function isProse(nodes: ProseNode[]): boolean {
  let [count, characters] = [0, 0];
  const isText = (text: unknown) => {
    characters += `${text}`.length;
    return typeof text === "string" && characters <= MOST_CHARACTERS;
  };
  const isStyle = ([name, value]: [string, string]) => STYLE.test(name) && STYLE_VALUE.test(value);
  const isNode = (node: ProseNode, depth: number): boolean => {
    if (++count > MOST_NODES || depth > DEEPEST) return false;
    if (typeof node === "string") return isText(node);
    if ("tex" in node) return isText(node.tex);
    return (
      TAG.test(node.tag) &&
      Object.entries(node.style ?? {}).every(isStyle) &&
      [node.colspan, node.rowspan, node.start].every((number = 1) => number < 1000) &&
      node.children.every((child) => isNode(child, depth + 1))
    );
  };
  return nodes.every((node) => isNode(node, 0));
}

export function proseText(node: ProseNode): string {
  if (typeof node === "string") return node;
  return "tex" in node ? node.tex : `${node.children.map(proseText).join("")} `;
}
