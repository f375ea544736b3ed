/** Marks on whole lines: their numbers, and where the last error was. */
import { RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { indentStyle } from "./listing";

/** On the lines themselves, as a gutter is out of step with them until the editor has been on screen. */
export const lineNumbers = EditorView.decorations.of(({ state, viewport }) => {
  const numbers = new RangeSetBuilder<Decoration>();
  const last = state.doc.lineAt(viewport.to).number;
  for (let number = state.doc.lineAt(viewport.from).number; number <= last; number++) {
    const { from, text } = state.doc.line(number);
    const style = indentStyle(text);
    numbers.add(from, from, Decoration.line({ attributes: { "data-line": String(number), style } }));
  }
  return numbers.finish();
});

const setErrorLine = StateEffect.define<number | null>();

export const errorLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, newDoc }) {
    const number = effects.find((effect) => effect.is(setErrorLine))?.value;
    if (number === undefined && !docChanged) return marks;
    if (!number || !Number.isInteger(number) || number < 1 || number > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "error-line" }).range(newDoc.line(number).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The mark goes at the next edit. */
export function markError(view: EditorView, line: number | null): void {
  if (line === null && view.state.field(errorLine).size === 0) return;
  view.dispatch({ effects: setErrorLine.of(line) });
}
