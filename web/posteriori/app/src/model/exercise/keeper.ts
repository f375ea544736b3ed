/** One tab's copy of the work on an exercise, kept in step with a store that other tabs write to as well. */
import type { Store } from "../../platform/store";
import { type Ask, bringIn } from "../merging";
import { readWork, type Work } from "./work";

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
    // Work that is gone from the store was erased on purpose, and must not come back from here.
    store.watch(key, () => (this.saved() ? this.keep(this.work) : this.take(blank)));
  }

  /** Saves at once, unless another tab has changed the same answer: then the student is asked first. */
  async keep(work: Work): Promise<void> {
    this.work = work;
    if (this.isAsking) return;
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

  private saved(): Work | undefined {
    return readWork(this.store.load(this.key));
  }

  private take(work: Work): void {
    const isSame = JSON.stringify(readWork(this.work)) === JSON.stringify(readWork(work));
    if (isSame) return;
    this.work = work;
    this.page.replaced();
  }
}
