import { EditorView } from "@codemirror/view";
import { say } from "../../platform/messages";

/**
 * Tab indents, so Escape and then Tab leaves. CodeMirror's own version of this lasts two seconds, and not at all when
 * Escape also closed a list. Whoever presses Tab and stays in the editor is shown the way.
 */
export const wayOut = EditorView.domEventObservers({
  keydown({ key }, view) {
    if (key === "Shift") return;
    if (key === "Tab") view.dom.dataset.wayOut = say("cell.way_out");
    else {
      view.setTabFocusMode(key === "Escape");
      if (key !== "Escape") delete view.dom.dataset.wayOut;
    }
  },
  blur(_, view) {
    view.setTabFocusMode(false);
    delete view.dom.dataset.wayOut;
  },
});
