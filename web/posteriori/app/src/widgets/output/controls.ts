import type { Field } from "../../model/outputs/outputs";
import { button, element } from "../../platform/dom";
import { formatNumber, say } from "../../platform/messages";
import { renderDrawn } from "../drawing/control";

type Change = (value: Field["value"]) => void;

const MOST_OPTIONS_IN_A_ROW = 4;
let groups = 0;

/** Calls `update` as the fields change, never twice at once: the newest values win, and no backlog forms. */
export function renderFields(fields: Field[], update: (values: unknown[]) => Promise<void>): HTMLElement {
  const values: unknown[] = fields.map(({ value }) => value);
  let isStale = false;
  let isUpdating = false;

  async function changed(): Promise<void> {
    isStale = true;
    if (isUpdating) return;
    isUpdating = true;
    try {
      while (isStale) {
        isStale = false;
        await update(values);
      }
    } finally {
      isUpdating = false;
    }
  }

  const rendered = fields.map((field, at) =>
    renderField(field, (value) => {
      values[at] = value;
      void changed();
    }),
  );
  return element("div", { class: "control-list" }, ...rendered);
}

function renderField(field: Field, change: Change): HTMLElement {
  const name = element("span", { class: "control-name" }, field.label || field.name);
  const labelled = (...parts: Node[]) => element("label", { class: `control control-${field.type}` }, name, ...parts);
  const grouped = (...parts: Node[]) =>
    element(
      "div",
      { class: "control control-group", role: "group", "aria-label": field.label || field.name },
      (field.type === "choice" || field.label !== "") && name,
      element("div", { class: "control-options" }, ...parts),
    );

  switch (field.type) {
    case "slider": {
      const { low, high, step, value } = field;
      const input = element("input", { type: "range", min: low, max: high, step, value });
      const shown = element("span", { class: "control-value", "aria-hidden": "true" }, formatNumber(value, 10));
      input.oninput = () => {
        shown.textContent = formatNumber(input.valueAsNumber, 10);
        change(input.valueAsNumber);
      };
      return labelled(input, shown);
    }
    case "text": {
      const input = element("input", { type: "text", value: field.value, autocomplete: "off" });
      input.oninput = () => change(input.value);
      return labelled(input);
    }
    case "checkbox": {
      const input = element("input", { type: "checkbox", checked: field.value });
      input.onchange = () => change(input.checked);
      return element("label", { class: "control control-checkbox" }, input, name);
    }
    case "choice":
      return field.options.length > MOST_OPTIONS_IN_A_ROW
        ? labelled(menu(field.options, field.value, change))
        : grouped(...radios(field.options, field.value, change));
    case "sketch":
    case "points":
      return renderDrawn(field, change);
    case "buttons":
      return grouped(...buttons(field.options, field.value, change));
  }
}

function menu(options: string[], chosen: number, change: Change): HTMLElement {
  const select = element(
    "select",
    {},
    ...options.map((text, at) => element("option", { selected: at === chosen }, text)),
  );
  select.onchange = () => change(select.selectedIndex);
  return select;
}

function radios(options: string[], chosen: number, change: Change): HTMLElement[] {
  const name = `choice-${groups++}`;
  return options.map((text, at) => {
    const input = element("input", { type: "radio", name, checked: at === chosen });
    input.onchange = () => change(at);
    return element("label", {}, input, text);
  });
}

function buttons(options: string[], pressed: number[], change: Change): HTMLElement[] {
  let presses = pressed;
  const set = (next: number[]) => {
    presses = next;
    change(presses);
  };
  return [
    ...options.map((text, at) => button(text, () => set([...presses, at]))),
    button(say("output.start_again"), () => set([]), { class: "quiet" }),
  ];
}
