import type { TableOutput } from "../../model/outputs/outputs";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";

export function renderTable({ title, columns, rows, footer, notes }: TableOutput): HTMLElement {
  const style = (text: string, at: number) =>
    columns[at]?.numeric ? "numeric" : /^\S+ : \S+$/.test(text) && "unbroken";
  const row = (cells: string[], tag: "td" | "th" = "td") =>
    element("tr", {}, ...cells.map((text, at) => element(text.trim() ? tag : "td", { class: style(text, at) }, text)));
  const table = element(
    "table",
    {},
    title !== "" && element("caption", {}, title),
    element(
      "thead",
      {},
      row(
        columns.map(({ name }) => name),
        "th",
      ),
    ),
    element("tbody", {}, ...rows.map((cells) => row(cells))),
    footer.length > 0 && element("tfoot", {}, row(footer)),
  );
  const label = title || say("output.table");
  const frame = element("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": label }, table);
  const observer = new ResizeObserver(() => frame.classList.toggle("overflows", frame.scrollWidth > frame.clientWidth));
  for (const each of [frame, table]) observer.observe(each);
  return element("div", { class: "output-table" }, frame, ...notes.map((note) => element("p", {}, note)));
}
