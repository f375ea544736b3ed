/** A student's edits to a lesson's cells: saved as they type, marked, and kept apart from the lesson's own code. */

import { stamped } from "../../model/copies";
import { type Draft, fingerprint, isDraft, matchDrafts } from "../../model/drafts/matching";
import { button, element, find } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { siteRoot } from "../../platform/site";
import { load, save, savedKeys, watch } from "../../platform/store";
import type { Cell } from "../../widgets/cell/cell";
import { actions } from "../../widgets/dialog/dialog";

/** Such as "lessons/grid/", in either language, in an embed and in its slides. */
export const pagePath = location.pathname
  .slice(siteRoot.pathname.length)
  .replace(/^[^/]*\/(embed\/(?=.))?|index\.html$/g, "")
  .replace(/^slides\/(?=.)/, "lessons/");

const PAGE_KEY = `draft/${pagePath || "index/"}`;

const keyOf = ({ language, cell }: Draft) => `${PAGE_KEY}${language}.${fingerprint(`${cell.id}\n${cell.code}`)}`;
const isProjecting = () => document.documentElement.hasAttribute("data-projector");

export function keepDrafts(cells: Cell[]): void {
  const lesson = cells.map(({ source }) => fingerprint(source.code));
  const keepers = cells.map((cell) => new DraftKeeper(cell, lesson));
  const strays = element("div");
  document.querySelector("article .prose")?.before(strays);

  function restore(): void {
    const saved = isProjecting() ? [] : savedKeys(PAGE_KEY).map(load).filter(isDraft);
    const matches = matchDrafts(
      cells.map(({ source }) => source),
      saved,
      language,
    );
    const rest = saved.filter((draft) => !matches.includes(draft));
    const abroad = rest.filter((draft) => draft.language !== language);
    for (const [at, keeper] of keepers.entries()) {
      keeper.show(
        matches[at],
        abroad.find(({ cell }) => cell.id === keeper.cell.source.id),
      );
    }
    strays.replaceChildren(...rest.filter((draft) => draft.language === language).map(strayNote));
  }

  function strayNote(draft: Draft): HTMLElement {
    const discard = () => {
      save(keyOf(draft), undefined);
      restore();
    };
    return note(say("drafts.stray"), draft.code, button(say("drafts.discard"), discard, { class: "danger" }));
  }

  restore();
  watch(PAGE_KEY, restore);
  document.addEventListener("projector", restore);
}

function note(summary: string, code: string, ...buttons: HTMLElement[]): HTMLElement {
  return element(
    "details",
    { class: "draft-note", "data-testid": "draft-note" },
    element("summary", {}, summary),
    element("pre", { class: "code", tabindex: 0 }, code),
    actions(...buttons),
  );
}

class DraftKeeper {
  private draft?: Draft;
  private abroad?: Draft;
  private beforeReset?: Draft;
  private isRestoring = false;
  private readonly mark = element("span", { class: "draft-mark", "data-testid": "edited" });
  private readonly resetButton = button("", () => this.resetOrUndo(), { class: "quiet", "data-testid": "reset" });
  private readonly controls = element("span", { class: "draft-controls", hidden: true }, this.mark, this.resetButton);
  private note?: HTMLElement;

  constructor(
    readonly cell: Cell,
    private readonly lesson: string[],
  ) {
    find(".cell-bar", cell.root).append(this.controls);
    cell.addEventListener("edit", () => this.isRestoring || this.edited());
    cell.addEventListener("reset", () => this.resetOrUndo());
    cell.addEventListener("state", () => this.drawMark());
  }

  /** `abroad` is the student's draft of this cell in the other language. */
  show(draft: Draft | undefined, abroad: Draft | undefined): void {
    const code = draft?.code ?? this.cell.source.code;
    [this.draft, this.abroad] = [draft, abroad];
    if (this.cell.code !== code) {
      this.beforeReset = undefined;
      this.isRestoring = true;
      this.cell.code = code;
      this.isRestoring = false;
    }
    this.drawMark();
    this.drawNote();
  }

  private get isEdited(): boolean {
    return this.cell.model.isEdited;
  }

  private edited(): void {
    this.beforeReset = undefined;
    if (!isProjecting()) {
      const begun = this.draft?.language === language ? this.draft : this.newDraft();
      this.keep(this.isEdited ? { ...begun, code: this.cell.code } : undefined);
    }
    this.drawMark();
  }

  private newDraft(): Draft {
    const { id, code } = this.cell.source;
    return { code: this.cell.code, language, cell: { id, code }, lesson: this.lesson };
  }

  private keep(draft: Draft | undefined): void {
    const old = this.draft;
    this.draft = draft && { ...draft, stamp: stamped(old?.stamp ?? draft.stamp) };
    const isStored = !draft || save(keyOf(draft), this.draft);
    if (old && draft && keyOf(old) === keyOf(draft)) return;
    if (old && isStored) save(keyOf(old), undefined);
    this.drawNote();
  }

  private resetOrUndo(): void {
    if (this.beforeReset) {
      if (!isProjecting()) this.keep(this.beforeReset);
      this.cell.code = this.beforeReset.code;
      this.drawNote();
      return;
    }
    const draft = { ...(this.draft ?? this.newDraft()), code: this.cell.code };
    this.cell.notebook.reset(this.cell.model);
    this.beforeReset = draft;
    this.drawMark();
    this.resetButton.focus();
  }

  private drawMark(): void {
    const { isEdited, cell } = this;
    const wasFocused = this.controls.contains(document.activeElement);
    const isRun = cell.model.shownCode === cell.code || cell.state === "running";
    cell.root.toggleAttribute("data-edited", isEdited);
    this.mark.textContent = say(isEdited ? `drafts.edited${isRun ? "" : "_not_run"}` : "drafts.original");
    this.resetButton.textContent = say(this.beforeReset ? "dialog.undo" : "drafts.reset");
    this.resetButton.hidden = !isEdited && !this.beforeReset;
    this.controls.hidden = this.resetButton.hidden;
    if (wasFocused && this.resetButton.hidden) cell.part("run").focus();
  }

  private drawNote(): void {
    const { draft, abroad, cell } = this;
    const choice = (key: string, act: () => void) =>
      button(say(key), () => {
        cell.part("run").focus();
        act();
      });
    this.note?.remove();
    this.note = undefined;
    if (draft?.language === language && draft.cell.code !== cell.source.code && this.isEdited) {
      const useNew = choice("drafts.use_new", () => this.resetOrUndo());
      const keepMine = choice("drafts.keep_mine", () => this.keep(this.newDraft()));
      this.note = note(say("drafts.changed"), cell.source.code, useNew, keepMine);
    } else if (!draft && abroad) {
      const useHere = choice("drafts.use_here", () => {
        cell.code = abroad.code;
      });
      this.note = note(say("drafts.abroad"), abroad.code, useHere);
    }
    if (this.note) cell.root.prepend(this.note);
  }
}
