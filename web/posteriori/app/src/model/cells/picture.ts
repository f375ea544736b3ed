/** What the reader has done with a cell's controls: enough to bring the picture back in a new Python. */
import type { ControlsOutput, Field, Output } from "../outputs/outputs";

export interface Move {
  index: number;
  values: unknown[];
  /** What the function gave. Only each set of controls' last move keeps it. */
  outputs?: Output[];
}

const isControls = (output: Output): output is ControlsOutput => output.kind === "controls";

let picturesMade = 0;

export class Picture {
  readonly id = picturesMade++;
  /** Every press of a button, as its function may count on them, and where the other controls were left. */
  moves: Move[] = [];

  record(move: Move): void {
    const presses = ({ index, values }: Move) => JSON.stringify([index, values.filter(Array.isArray)]);
    const last = this.moves.at(-1);
    if (last && presses(last) === presses(move)) this.moves.pop();
    for (const earlier of this.moves) if (earlier.index === move.index) earlier.outputs = undefined;
    this.moves.push(move);
  }

  /** A run's outputs, with the controls where the reader has put them. */
  over(outputs: Output[]): Output[] {
    return outputs.map((output) => {
      const move = isControls(output) && this.moves.findLast(({ index }) => index === output.index);
      if (!isControls(output) || !move) return output;
      const fields = output.fields.map((field, at) => ({ ...field, value: move.values[at] }) as Field);
      return { ...output, fields, outputs: move.outputs ?? [] };
    });
  }
}

export function haveSameControls(one: Output[], other: Output[]): boolean {
  const fields = (outputs: Output[]) => JSON.stringify(outputs.filter(isControls).map(({ fields }) => fields));
  return fields(one) === fields(other);
}

/** Whether they differ at most in what the `index`th controls show. */
export function differOnlyIn(index: number, one: Output[], other: Output[]): boolean {
  const rest = (outputs: Output[]) => outputs.filter((output) => !isControls(output) || output.index !== index);
  return lookAlike(rest(one), rest(other));
}

/** The build stores figures and animations as files, and text may arrive cut into other pieces. */
export function lookAlike(one: Output[], other: Output[]): boolean {
  const isStored = JSON.stringify([one, other], ["asset", "frames", "outputs"]).includes("asset");
  const written = (outputs: Output[]): string =>
    outputs
      .map((output) => {
        if (output.kind === "text") return output.text;
        if (isControls(output)) return JSON.stringify(output.fields) + written(output.outputs);
        return "description" in output && isStored ? output.description : JSON.stringify(output);
      })
      .join("");
  return written(one) === written(other);
}
