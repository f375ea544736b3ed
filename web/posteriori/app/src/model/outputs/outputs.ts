/** What a run produces. It comes from untrusted code, so renderers use it only as text and numbers. */
import type { ChartOutput } from "./chart";

export interface TextOutput {
  kind: "text";
  text: string;
  stream?: "stdout" | "stderr";
}

export interface NoticeOutput {
  kind: "notice";
  text: string;
}

export interface ErrorOutput {
  kind: "error";
  traceback: string;
  message: string;
  line: number | null;
  /** In plain words, with `backticks` around code. It may be empty. */
  explanation: string;
}

export interface TableOutput {
  kind: "table";
  title: string;
  columns: { name: string; numeric: boolean }[];
  rows: string[][];
  footer: string[];
  notes: string[];
}

export interface FigureOutput {
  kind: "figure";
  /** Base64, from a run. */
  png?: string;
  /** The file's name in assets/, from the build. */
  asset?: string;
  width: number;
  height: number;
  description: string;
}

export type Field = { name: string; label: string } & (
  | { type: "slider"; low: number; high: number; step: number; value: number }
  | { type: "choice"; options: string[]; value: number }
  | { type: "buttons"; options: string[]; value: number[] }
  | { type: "text"; value: string }
  | { type: "checkbox"; value: boolean }
);

export interface ControlsOutput {
  kind: "controls";
  index: number;
  fields: Field[];
  outputs: Output[];
}

export type Output =
  TextOutput | NoticeOutput | ErrorOutput | TableOutput | FigureOutput | ControlsOutput | ChartOutput;
