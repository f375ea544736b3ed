/**
 * What a package's frame and the site's page say to each other: see docs/formats.md. The frame lives on in Moodle
 * long after it was made, so the page must keep understanding every version of this.
 */
import type { Assignment } from "../assignment/assignment";

export const PACKAGE_VERSION = 1;

export interface Contents {
  version: number;
  /** The address of the site's page. */
  page: string;
  assignment: Assignment;
  /** By exercise, as they were when the package was made. */
  fingerprints: Record<string, string>;
}

/** The name of the page's window. The page keeps this browser's copy of the work under it. */
export type Seat = [platformOrigin: string, assignmentId: string, studentId: string];

/** What the platform knows of the student as the page opens. */
export interface Enrolment {
  id: string;
  name: string;
  /** Only "normal" is recorded. */
  mode: "normal" | "browse" | "review";
  state: string;
  /** How many responses it holds. */
  responses: number;
}

/** Whatever is missing is left as the platform has it. */
export interface Report {
  state?: string;
  score?: number;
  /** The written answers, in pieces. */
  responses: { id: string; text?: string }[];
}

/** "no_responses": all else was saved. "too_long": nothing was, since the state was refused. */
export type Outcome = "saved" | "no_responses" | "too_long" | "failed";

export type ToFrame = { type: "hello" } | { type: "report"; serial: number; report: Report };
export type ToPage =
  { type: "launch"; contents: Contents; enrolment: Enrolment } | { type: "receipt"; serial: number; outcome: Outcome };
