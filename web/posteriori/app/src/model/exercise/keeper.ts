/** One tab's copy of the work on an exercise, kept in step with a store that other tabs write to as well. */
import type { Store } from "../../platform/store";
import { type Ask, bringIn } from "../merging";
import { givenIn, readWork, type Work } from "./work";

export class Keeper {
  work: Work;
  private isAsking = false;

  /** `replaced` is called when `work` has become something that this tab did not write. */
  constructor(
    private readonly store: Store,
    private readonly key: string,
    private readonly blank: Work,
    private readonly page: { ask: Ask; replaced(): void },
  ) {
    this.work = this.saved() ?? blank;
    store.watch(key, () => this.hear());
  }

  /** Saves at once, unless another tab has changed the same answer: then the student is asked first. */
  async keep(work: Work): Promise<void> {
    const [before, saved] = [this.work, this.saved()];
    this.work = work;
    if (this.isAsking) return;
    // What the first release saved has no stamp to show that this edit was made from it.
    if (work !== before && saved && lacksStamp(saved) && isSame(saved, before))
      return void this.store.save(this.key, work);
    await bringIn(this.store, [[this.key, work]], async (disputes) => {
      this.isAsking = true;
      try {
        return await this.page.ask(disputes);
      } finally {
        this.isAsking = false;
      }
    });
    if (this.work === work) this.take(this.saved() ?? this.blank);
    else await this.keep(this.work);
  }

  private hear(): void {
    const saved = this.saved();
    // Work that is gone from the store was erased on purpose, and must not come back from here.
    if (!saved) this.take(this.blank);
    else if (!this.isAsking && isUnstampedEdit(saved, this.work)) this.take(saved);
    else void this.keep(this.work);
  }

  private saved(): Work | undefined {
    return readWork(this.store.load(this.key));
  }

  private take(work: Work): void {
    if (isSame(this.work, work)) return;
    this.work = work;
    this.page.replaced();
  }
}

function isSame(one: Work, other: Work): boolean {
  return JSON.stringify(readWork(one)) === JSON.stringify(readWork(other));
}

function lacksStamp({ answer, stamp, scratch, scratchStamp }: Work): boolean {
  return (answer !== undefined && !stamp) || (scratch !== undefined && !scratchStamp);
}

/** A tab of the first release changes what it finds saved, and leaves the stamps and the history as they were. */
function isUnstampedEdit(saved: Work, own: Work): boolean {
  const lineage = ({ stamp, scratchStamp, history }: Work) => JSON.stringify([stamp, scratchStamp, history]);
  const content = (work: Work) => JSON.stringify([givenIn(work), work.scratch]);
  return lineage(saved) === lineage(own) && content(saved) !== content(own);
}
