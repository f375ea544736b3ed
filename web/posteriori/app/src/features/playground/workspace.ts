/** Which script the playground has open. */

import { stamped } from "../../model/copies";
import { setStanding } from "../../model/files/mirror";
import { addScript, listScripts, loadScript, SCRIPT_KEY, type Script } from "../../model/scripts";
import { say } from "../../platform/messages";
import { load, save, watch } from "../../platform/store";
import type { Cell } from "../../widgets/cell/cell";
import { plainListing } from "../../widgets/editor/listing";

const LAST_OPEN = "playground/open";
/** The same in every tab, so that two new tabs edit one script. */
const FIRST_KEY = `${SCRIPT_KEY}first`;

/** Fires "change" when another script is opened, or this one's name or standing changes. */
export class Workspace extends EventTarget {
  /** None for an example or a shared script, until it is edited. */
  key?: string;
  script: Script;
  private readonly starter: Script;
  private isLoading = false;

  constructor(readonly cell: Cell) {
    super();
    this.script = this.starter = { name: say("playground.first_name"), code: cell.source.code };
    cell.addEventListener("edit", () => this.isLoading || this.update({ code: cell.code }));
    watch(SCRIPT_KEY, () => this.follow());
  }

  /** This tab's script if it had one, or else the one last used in any. */
  openLast(): void {
    const keys = [history.state?.script, load(LAST_OPEN), listScripts()[0]?.[0]];
    const key = keys.find((each) => typeof each === "string" && loadScript(each)) ?? FIRST_KEY;
    this.show(loadScript(key) ?? this.starter, key);
    history.replaceState({ script: key }, "");
  }

  open(key: string): void {
    this.show(loadScript(key) ?? this.starter, key);
    this.remember();
  }

  /** Opens code in place of the current script, which stays saved as it is. */
  show(script: Script, key?: string): void {
    setStanding(script, { isNewScript: true });
    [this.script, this.key] = [script, key];
    // A new editor, or Undo would bring one script's text into another.
    const { editor } = this.cell;
    editor?.destroy();
    this.cell.editor = undefined;
    if (editor) this.cell.part("editor").replaceChildren(plainListing(this.cell.code));
    this.setCode(script.code);
    this.cell.notebook.clear(this.cell.model);
    if (script.code === this.starter.code) this.cell.model.show(this.cell.source.outputs);
    if (editor) void this.cell.loadEditor();
    this.dispatchEvent(new Event("change"));
  }

  /** Saves the open script with these changes. */
  update(changes: Partial<Script>): void {
    const isNew = !this.key || !loadScript(this.key);
    this.script = { ...this.script, ...changes, stamp: stamped(this.script.stamp) };
    setStanding(this.script);
    if (isNew || !this.key) this.key = addScript(this.script, this.key);
    else save(this.key, this.script);
    if (isNew) this.script = loadScript(this.key) ?? this.script;
    if (isNew || load(LAST_OPEN) !== this.key) this.remember();
    if (isNew || changes.code === undefined) this.dispatchEvent(new Event("change"));
  }

  /** Takes up what another tab, or the list of scripts, did to this one. */
  follow(): void {
    const script = this.key && loadScript(this.key);
    if (!script) return;
    setStanding(script);
    this.script = script;
    this.setCode(script.code);
    this.dispatchEvent(new Event("change"));
  }

  private setCode(code: string): void {
    this.isLoading = true;
    this.cell.code = code;
    this.isLoading = false;
  }

  /** Also drops a share link from the address: from here on, a reload must bring back the saved script. */
  private remember(): void {
    save(LAST_OPEN, this.key);
    history.replaceState({ script: this.key }, "", location.pathname);
  }
}
