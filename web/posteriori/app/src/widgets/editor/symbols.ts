/** On a touch screen, a row of the keys that its keyboard hides, kept just above that keyboard. */
import { insertBracket } from "@codemirror/autocomplete";
import { indentLess, indentMore, undo } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";

const SYMBOLS = [...`()=:"[]_*.,/+-<>{}#%`];
const ROW_HEIGHT = 48;

function type(view: EditorView, symbol: string): void {
  const { state } = view;
  view.dispatch(
    insertBracket(state, symbol) ??
      state.update(state.replaceSelection(symbol), { userEvent: "input.type", scrollIntoView: true }),
  );
}

function renderRow(view: EditorView, onRun: () => void): HTMLElement {
  const key = (face: string, press: () => void, name?: string) => button(face, press, { "aria-label": name });
  const keys = element(
    "div",
    {},
    key("⇥", () => indentMore(view), say("editor.indent")),
    ...SYMBOLS.map((symbol) => key(symbol, () => type(view, symbol))),
    key("⇤", () => indentLess(view), say("editor.unindent")),
    key("↶", () => undo(view), say("editor.undo")),
  );
  const runAndShow = () => {
    view.contentDOM.blur(); // The keyboard would hide the result.
    onRun();
  };
  const run = button("▶\uFE0E", runAndShow, { class: "primary", "aria-label": say("editor.run") });
  const row = element("div", { class: "symbols", role: "group", "aria-label": say("editor.symbols") }, keys, run);
  row.addEventListener("mousedown", (event) => event.preventDefault()); // Or the keyboard would close.
  return row;
}

export function symbolRow(onRun: () => void): Extension {
  if (!matchMedia("(pointer: coarse)").matches) return [];
  const plugin = ViewPlugin.define((view) => {
    const row = view.dom.appendChild(renderRow(view, onRun));
    const listening = new AbortController();
    // An open keyboard shrinks only the visual viewport, and `bottom: 0` would lie behind it.
    const place = () => {
      if (visualViewport) row.style.top = `${visualViewport.offsetTop + visualViewport.height - ROW_HEIGHT}px`;
    };
    for (const name of ["resize", "scroll"])
      visualViewport?.addEventListener(name, place, { signal: listening.signal });
    row.style.height = `${ROW_HEIGHT}px`;
    place();
    return {
      destroy() {
        listening.abort();
        row.remove();
      },
    };
  });
  return [plugin, EditorView.scrollMargins.of(() => ({ bottom: ROW_HEIGHT }))];
}
