/** The teacher's own work, in the store. Hand-ins are not kept: the store is small, and they are the students'. */

import { load, save, savedKeys } from "../../platform/store";
import { type Assignment, FORMAT_VERSION } from "../assignment/assignment";

/** What the teacher decided about one answer. */
export interface Ruling {
  /** Of the exercise's points, from 0 to 1, so that it survives a change of points. */
  share?: number;
  comment?: string;
}

/** What the teacher decided about one student. */
export interface Decisions {
  /** By exercise and answer: a ruling never passes to an answer that the teacher has not seen. */
  rulings: Record<string, Ruling>;
  /** The digest of the duplicate that counts. */
  file?: string;
  grade?: number;
  comment?: string;
}

const ASSIGNMENTS = "teacher/assignment/";

export function newAssignment(): Assignment {
  // The time comes first so that ids sort by age.
  const id = Date.now().toString(36) + crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36);
  const blank = { title: "", instructions: "", due: "", items: [], feedback: false, solutions: false };
  return { version: FORMAT_VERSION, id, ...blank };
}

/** The newest first. */
export function savedAssignments(): Assignment[] {
  return savedKeys(ASSIGNMENTS)
    .flatMap((key) => load<Assignment>(key) ?? [])
    .reverse();
}

export function savedAssignment(id: string): Assignment | undefined {
  return load(ASSIGNMENTS + id);
}

export function saveAssignment(assignment: Assignment): void {
  save(ASSIGNMENTS + assignment.id, assignment);
}

export function deleteAssignment({ id }: Assignment): void {
  for (const key of [ASSIGNMENTS + id, ...savedKeys(`teacher/marking/${id}/`)]) save(key, undefined);
}

/** Each student has a key of their own, so that saving one costs the same in a class of any size. */
export class Markbook {
  private readonly prefix: string;

  constructor({ id }: Assignment) {
    this.prefix = `teacher/marking/${id}/`;
  }

  /** Whether its link has been made, and so may be with the students. */
  get isIssued(): boolean {
    return load(`${this.prefix}issued`) === true;
  }

  issue(): void {
    save(`${this.prefix}issued`, true);
  }

  get classList(): string {
    return load(`${this.prefix}class`) ?? "";
  }

  set classList(text: string) {
    save(`${this.prefix}class`, text || undefined);
  }

  decisionsOn(person: string): Decisions {
    return load(`${this.prefix}student/${person}`) ?? { rulings: {} };
  }

  decide(person: string, changes: Partial<Decisions>): void {
    save(`${this.prefix}student/${person}`, { ...this.decisionsOn(person), ...changes });
  }

  rule(person: string, answerKey: string, changes: Ruling): void {
    const { rulings } = this.decisionsOn(person);
    this.decide(person, { rulings: { ...rulings, [answerKey]: { ...rulings[answerKey], ...changes } } });
  }

  /** Whether answers to earlier versions of an exercise are to be marked against the one with this fingerprint. */
  acceptsChange(fingerprint: string): boolean {
    return load(`${this.prefix}accepted/${fingerprint}`) === true;
  }

  acceptChange(fingerprint: string, isAccepted: boolean): void {
    save(`${this.prefix}accepted/${fingerprint}`, isAccepted || undefined);
  }
}
