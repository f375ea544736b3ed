/** The files that are open on the teacher's page. */
import type { Assignment } from "../assignment/assignment";
import type { Intake, Received, Refused } from "./intake";

interface Drop extends Intake {
  /** The assignment that was on screen. */
  shown: string;
}

export interface Contents {
  ours: Received[];
  others: Received[];
  refused: Refused[];
  /** What came with this assignment's hand-ins, and is not one. */
  strays: Refused[];
}

export class Tray {
  private drops: Drop[] = [];

  get isEmpty(): boolean {
    return this.drops.every(({ received, refused }) => received.length + refused.length === 0);
  }

  /** Dropping a zip again adds nothing, and a file that can now be read is no longer refused. */
  add({ received, refused }: Intake, shown: Assignment): void {
    const label = ({ file, digest }: Received) => `${file}\n${digest}`;
    const known = new Map(this.drops.flatMap((drop) => drop.received).map((each) => [label(each), each]));
    const [labels, names] = [new Set(received.map(label)), new Set([...received, ...refused].map(({ file }) => file))];
    for (const drop of this.drops) {
      drop.received = drop.received.filter((each) => !labels.has(label(each)));
      drop.refused = drop.refused.filter(({ file }) => !names.has(file));
    }
    // The file that is already here keeps the results of its code.
    const distinct = new Map(received.map((each) => [label(each), known.get(label(each)) ?? each]));
    this.drops.push({ received: [...distinct.values()], refused, shown: shown.id });
  }

  remove(isGone: (item: Received | Refused) => boolean): void {
    for (const drop of this.drops) {
      drop.received = drop.received.filter((each) => !isGone(each));
      drop.refused = drop.refused.filter((each) => !isGone(each));
    }
  }

  contents({ id }: Assignment): Contents {
    const isOurs = ({ assignment }: Received) => assignment.id === id;
    const all = this.drops.flatMap(({ received }) => received);
    // In last week's zip, one file for this week does not make the rest of the class senders of a wrong file.
    const related = this.drops.filter(({ received, shown }) =>
      received.length ? 2 * received.filter(isOurs).length >= received.length : shown === id,
    );
    const strays = related.flatMap(({ received, refused }) => [
      ...refused,
      ...received
        .filter((each) => !isOurs(each))
        .map(({ file, student }) => ({ file, student, reason: "other_assignment" })),
    ]);
    const refused = this.drops.flatMap((drop) => drop.refused);
    return { ours: all.filter(isOurs), others: all.filter((each) => !isOurs(each)), refused, strays };
  }
}
