import type { Style } from "../../model/outputs/chart";

export function svgElement(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

export function styled({ type, color, dash, opacity, hollow }: Style): Record<string, string | number> {
  return { class: `chart-${type} chart-${color} chart-${dash}${hollow ? " chart-hollow" : ""}`, opacity };
}

export function circle(x: number, y: number, radius: number): string {
  const arc = `a${radius},${radius} 0 1 0 `;
  return `M${x},${y}m${-radius},0${arc}${2 * radius},0${arc}${-2 * radius},0`;
}
