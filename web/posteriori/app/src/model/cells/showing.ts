/** Puts a result in a cell, with a record of the code and the cells that it came from. */
import type { Output } from "../outputs/outputs";
import type { Cell, Remark } from "./cell";
import { lookAlike, Picture } from "./picture";
import type { Plans } from "./plans";

const UNKNOWN_NAME = /^NameError: name '(.+?)' is not defined/;

/** After a run on another cell's behalf. The output changes at once or not at all, so the page does not jump. */
export function refresh(plans: Plans, cell: Cell, outputs: Output[], basis: string, code: string): void {
  const isSame = lookAlike(cell.outputs, outputs) && cell.remarks.length === 0;
  if (isSame && basis === cell.basis && !cell.hasOldFiles) return;
  setOutputs(cell, outputs, basis, code);
  blameAnEdit(plans, cell);
}

export function setOutputs(cell: Cell, outputs: Output[], basis: string, code: string, remarks: Remark[] = []): void {
  Object.assign(cell, { basis, shownCode: code, hasOldFiles: false, picture: new Picture() });
  cell.show(outputs, remarks);
}

export function showStored(plans: Plans, cell: Cell): void {
  cell.take = 0;
  setOutputs(cell, cell.source.outputs, plans.lessonsBasis(cell), cell.source.code);
  if (cell.state !== "running") cell.setState("idle");
}

/** Where a name is unknown because an edit above no longer sets it. */
export function blameAnEdit(plans: Plans, cell: Cell): void {
  const error = cell.outputs.find((output) => output.kind === "error");
  const name = error && UNKNOWN_NAME.exec(error.message)?.[1];
  const edited = plans.above(cell).findLast((it) => it.isEdited && it.source.defines.includes(name ?? ""));
  if (!name || !edited) return;
  const outputs = cell.outputs.map((output) => (output === error ? { ...error, explanation: "" } : output));
  cell.show(outputs, [...cell.remarks, { kind: "removed_above", cell: edited, name }]);
}
