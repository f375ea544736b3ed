import { element } from "../page/dom";
import { renderChart } from "./chart";
import { renderFields } from "./controls";
import { renderError } from "./error";
import { renderFigure } from "./figure";
import type { ControlsOutput, Output } from "./outputs";
import { renderTable } from "./table";

/** Calls the function behind the `index`th controls again. Resolves to nothing if that was stopped. */
export type UpdateControls = (index: number, values: unknown[]) => Promise<Output[] | undefined>;

/** Shows outputs in order. With a second pane, pictures go there. */
export class OutputView {
  constructor(
    private readonly updateControls: UpdateControls,
    readonly textPane: HTMLElement,
    readonly plotPane = textPane,
  ) {}

  replace(outputs: Output[]): void {
    // Measured first: an emptied pane would make the browser lay the page out twice.
    const width = this.plotPane.clientWidth;
    this.textPane.replaceChildren();
    this.plotPane.replaceChildren();
    for (const output of outputs) this.append(output, width);
  }

  append(output: Output, width?: number): void {
    switch (output.kind) {
      case "text":
        this.textBlock(output.stream === "stderr" ? "output-text output-warning" : "output-text").append(output.text);
        break;
      case "notice":
        this.textPane.append(element("p", { class: "output-notice" }, output.text));
        break;
      case "error":
        this.textPane.append(renderError(output));
        break;
      case "table":
        this.textPane.append(renderTable(output));
        break;
      case "figure":
        this.plotPane.append(renderFigure(output));
        break;
      case "chart":
        this.plotPane.append(renderChart(output, width ?? this.plotPane.clientWidth));
        break;
      case "controls":
        this.appendControls(output);
    }
  }

  private textBlock(className: string): Element {
    const last = this.textPane.lastElementChild;
    return last?.className === className ? last : this.textPane.appendChild(element("pre", { class: className }));
  }

  private appendControls({ index, fields, outputs }: ControlsOutput): void {
    const result = new OutputView(this.updateControls, element("div", { class: "outputs" }));
    const controls = renderFields(fields, async (values) => {
      const fresh = await this.updateControls(index, values);
      if (fresh) result.replace(fresh);
    });
    this.plotPane.append(element("div", { class: "controls", "data-testid": "controls" }, controls, result.textPane));
    result.replace(outputs);
  }
}
