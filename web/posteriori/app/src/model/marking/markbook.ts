/** What is saved of an assignment's marking. Students' answers are not: the store is small, and they are theirs. */
import { load, save, savedKeys } from "../../platform/store";
import { type Assignment, hash } from "../assignment/assignment";
import { stamped } from "../copies";
import { type ChosenColumns, type ClassList, readClassList } from "./class-list";
import { type About, type Decisions, joined, type Ruling } from "./decisions";
import { folderOf, type Refused } from "./intake";
import type { Owners } from "./roll";
import type { Remembered } from "./senders";
import { MARKING } from "./shelf";

/** What goes with the class list's text. */
export interface ListSettings {
  /** The file that it came from. */
  file?: string;
  chosen?: ChosenColumns;
  /** Moodle's maximum grade, where the file does not give it. */
  maximum?: number;
}

/** Where a student's decisions are saved. */
export interface Address {
  /** Those that hold decisions, or else one that is free. */
  keys: string[];
  about: About;
}

/** Each student has a key of their own, so that saving one costs the same in a class of any size. */
export class Markbook {
  readonly prefix: string;

  constructor(private readonly assignment: Assignment) {
    this.prefix = `${MARKING}${assignment.id}/`;
  }

  /** Whether its link has been made, and so may be with the students. */
  get isIssued(): boolean {
    return load(`${this.prefix}issued`) === true;
  }

  issue(): void {
    save(`${this.prefix}issued`, true);
  }

  /** By exercise, its fingerprint when the worksheets were last printed. */
  get printed(): Record<string, string> {
    return load(`${this.prefix}printed`) ?? {};
  }

  set printed(fingerprints: Record<string, string>) {
    save(`${this.prefix}printed`, fingerprints);
  }

  get listText(): string {
    return load(`${this.prefix}class`) ?? "";
  }

  set listText(text: string) {
    save(`${this.prefix}class`, text || undefined);
  }

  get listSettings(): ListSettings {
    return load(`${this.prefix}columns`) ?? {};
  }

  set listSettings(settings: ListSettings) {
    save(`${this.prefix}columns`, Object.keys(settings).length ? settings : undefined);
  }

  readList(): ClassList {
    return readClassList(this.listText, this.assignment.title, this.listSettings.chosen);
  }

  /** Gives another assignment this class list, unless it has one. The columns for grades are this assignment's only. */
  lendList(to: Markbook, isSameWork = false): void {
    if (to.listText || !this.listText) return;
    const { layout, columns } = this.readList();
    const { name, surname, number, email } = columns;
    const settings = this.listSettings;
    const hasColumns = settings.file || settings.chosen || columns.participant !== undefined;
    to.listText = this.listText;
    to.listSettings =
      isSameWork || !hasColumns
        ? settings
        : { file: settings.file, chosen: { layout, columns: { name, surname, number, email } } };
  }

  /** In the gradebook. At 0 it is left out. */
  get weight(): number {
    return load(`${this.prefix}weight`) ?? 1;
  }

  set weight(weight: number) {
    save(`${this.prefix}weight`, weight);
  }

  /** The keys of the students about whom anything was decided. */
  decided(): string[] {
    return this.under("student/");
  }

  /** A student has several keys when two rows were found to be one. The first has the last word. */
  decisionsOn(keys: string[]): Decisions {
    const all = keys.flatMap((key) => load<Decisions>(`${this.prefix}student/${key}`) ?? []);
    return all.length ? all.reduce(joined) : { rulings: {} };
  }

  decide({ keys, about }: Address, changes: Partial<Decisions>): void {
    for (const key of keys) {
      const { stamp, ...before } = this.decisionsOn([key]);
      const rulings = { ...before.rulings, ...changes.rulings };
      save(`${this.prefix}student/${key}`, { about, ...before, ...changes, rulings, stamp: stamped(stamp) });
    }
  }

  rule(address: Address, answerKey: string, changes: Ruling): void {
    const ruling = { ...this.decisionsOn(address.keys).rulings[answerKey], ...changes };
    this.decide(address, { rulings: { [answerKey]: ruling } });
  }

  /** Notes files and a line that came after the decisions. The first line stays, or edits could lead it to a classmate. */
  identify({ keys, about: now }: Address): void {
    for (const key of keys) {
      const saved = load<Decisions>(`${this.prefix}student/${key}`);
      if (!saved) continue;
      const { line = now.line, typed = [] } = saved.about ?? {};
      const about = { line, typed: now.typed.length ? now.typed : typed };
      if (JSON.stringify(about) !== JSON.stringify(saved.about))
        save(`${this.prefix}student/${key}`, { ...saved, about });
    }
  }

  /** Gives the decisions under `key` to a student, or with none deletes them. */
  move(key: string, to?: Address): void {
    if (to) this.decide(to, { ...joined(this.decisionsOn([key]), this.decisionsOn(to.keys)), about: to.about });
    save(`${this.prefix}student/${key}`, undefined);
  }

  get owners(): Owners {
    return Object.fromEntries(this.under("owner/").map((id) => [id, load(`${this.prefix}owner/${id}`) ?? ""]));
  }

  setOwner(sender: string, owner: string | undefined): void {
    save(`${this.prefix}owner/${sender}`, owner);
  }

  /** Whether answers to earlier versions of an exercise are to be marked against the one with this fingerprint. */
  acceptsChange(fingerprint: string): boolean {
    return load(`${this.prefix}accepted/${fingerprint}`) === true;
  }

  acceptChange(fingerprint: string, isAccepted: boolean): void {
    save(`${this.prefix}accepted/${fingerprint}`, isAccepted || undefined);
  }

  remembered(): (Remembered | Refused)[] {
    return this.under("seen/").flatMap((name) => load<Remembered | Refused>(`${this.prefix}seen/${name}`) ?? []);
  }

  /** Code that has yet to run again keeps the mark of its last run. */
  remember(item: Remembered | Refused): void {
    const key = this.keyOfFile(item);
    const before = load<Partial<Remembered>>(key);
    if ("marks" in item) {
      for (const [id, [, state]] of Object.entries(item.marks)) {
        if (state === "queued" && before?.marks?.[id]) item.marks[id] = before.marks[id];
      }
    }
    if (JSON.stringify(item) !== JSON.stringify(before)) save(key, item);
  }

  forget(item: { file: string; digest?: string }): void {
    save(this.keyOfFile(item), undefined);
  }

  private keyOfFile(item: { file: string; digest?: string }): string {
    return `${this.prefix}seen/${identityOfFile(item)}`;
  }

  private under(folder: string): string[] {
    return savedKeys(this.prefix + folder).map((key) => key.slice(this.prefix.length + folder.length));
  }
}

/** The same for a file in this week's zip and in next week's, whatever the zips are called. */
export function identityOfFile(item: { file: string; digest?: string }): string {
  const name = item.digest ?? hash(item.file.split("/").at(-1) ?? "").toString(36);
  return [name, folderOf(item)?.participant].filter(Boolean).join("-");
}
