/** What a run produces. It comes from untrusted code, so renderers use it only as text and numbers. */
import type { ChartOutput } from "./chart";
import type { ProseNode } from "./prose";

export interface TextOutput {
  kind: "text";
  text: string;
  stream?: "stdout" | "stderr";
  /** Whether it takes the place of the unfinished line before it, as after a carriage return. */
  replaces?: boolean;
}

/** Removes what the run has shown so far. */
export interface ClearOutput {
  kind: "clear";
}

export interface ProseOutput {
  kind: "prose";
  nodes: ProseNode[];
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

export interface Picture {
  /** Base64, from a run. */
  png?: string;
  /** The file's name in assets/, from the build. */
  asset?: string;
  /** Beside it, the same picture in fewer bytes. */
  webp?: string;
}

export interface FigureOutput extends Picture {
  kind: "figure";
  width: number;
  height: number;
  description: string;
}

export interface AnimationOutput extends Omit<FigureOutput, "kind" | keyof Picture> {
  kind: "animation";
  frames: Picture[];
  /** Milliseconds from one frame to the next. */
  interval: number;
  repeats: boolean;
}

export interface PointsAxis {
  limits: [number, number];
  step: number;
}

/** `start` is what "Start again" brings back. */
type Drawn<Value> = { name: string; label: string; value: Value; start: Value };
export type SketchField = Drawn<{ y: number[] }> & { type: "sketch"; limits: [number, number] };
export type PointsField = Drawn<{ x: number[]; y?: number[] }> & {
  type: "points";
  x: PointsAxis;
  y?: PointsAxis;
  least: number;
  most: number;
};
export type DrawnField = SketchField | PointsField;

export type Field = { name: string; label: string } & (
  | DrawnField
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
  | TextOutput
  | NoticeOutput
  | ErrorOutput
  | TableOutput
  | FigureOutput
  | ControlsOutput
  | ChartOutput
  | ClearOutput
  | ProseOutput
  | AnimationOutput;
