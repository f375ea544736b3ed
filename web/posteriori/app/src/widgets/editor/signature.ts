/** Shows what a function takes while the student types between its brackets. A mere click covers no code. */
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import { element } from "../../platform/dom";
import { callAround, codeBefore, type Description, describe } from "./questions";

const PAUSE_MS = 120;

const setSignature = StateEffect.define<Tooltip | null>();

const signature = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes }) {
    const effect = effects.find((each) => each.is(setSignature));
    if (effect) return effect.value;
    return tooltip && !changes.empty ? { ...tooltip, pos: changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

export function renderDescription({ name, parameters, summary }: Description, current = -1): HTMLElement {
  const listed = parameters?.flatMap((text, at) => [at > 0 && ", ", at === current ? element("b", {}, text) : text]);
  return element(
    "div",
    { class: "signature" },
    listed && element("code", {}, `${name}(`, ...listed, ")"),
    summary !== "" && element("p", {}, summary.replaceAll("`", "")),
  );
}

function currentParameter(parameters: string[], position: number, keyword?: string): number {
  if (keyword) return parameters.findIndex((text) => text.split("=")[0] === keyword);
  const rest = parameters.findIndex((text) => text.startsWith("*"));
  return rest >= 0 ? Math.min(rest, position) : position;
}

export function signatureHelp(codeAbove: () => string): Extension {
  let timer: ReturnType<typeof setTimeout>;

  function show(view: EditorView, tooltip: Tooltip | null): void {
    if (tooltip || view.state.field(signature, false)) view.dispatch({ effects: setSignature.of(tooltip) });
  }

  async function refresh(view: EditorView): Promise<void> {
    const { state } = view;
    const { head, empty } = state.selection.main;
    const call = view.hasFocus && empty ? callAround(state, head) : undefined;
    if (!call) return show(view, null);
    const found = await describe({ above: codeBefore(state, call.opensAt, codeAbove()), expression: call.callee });
    if (view.state.doc !== state.doc || view.state.selection.main.head !== head) return;
    if (!found || !view.hasFocus || !(found.parameters || found.summary)) return show(view, null);
    const dom = renderDescription(found, currentParameter(found.parameters ?? [], call.position, call.keyword));
    const pos = Math.max(call.opensAt - found.name.length, state.doc.lineAt(head).from);
    show(view, { pos, above: true, strictSide: true, create: () => ({ dom, resize: false }) });
  }

  return [
    signature,
    EditorView.updateListener.of(({ view, state, transactions, docChanged, selectionSet, focusChanged }) => {
      const isTyping = transactions.some((each) => each.isUserEvent("input.type"));
      if (!isTyping && !(state.field(signature) && (docChanged || selectionSet || focusChanged))) return;
      clearTimeout(timer);
      timer = setTimeout(() => refresh(view), view.hasFocus ? PAUSE_MS : 0);
    }),
    EditorView.domEventObservers({
      keydown({ key }, view) {
        if (key !== "Escape") return;
        clearTimeout(timer);
        show(view, null);
      },
    }),
  ];
}
