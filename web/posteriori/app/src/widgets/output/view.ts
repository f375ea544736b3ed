import type { AnimationOutput, ControlsOutput, Output, ProseOutput, TextOutput } from "../../model/outputs/outputs";
import { settle } from "../../model/outputs/settle";
import { element } from "../../platform/dom";
import { renderChart } from "./chart";
import { renderFields } from "./controls";
import { renderError } from "./error";
import { renderFigure } from "./figure";
import { fetchedLater } from "./later";
import { renderTable } from "./table";
import { TextBlock } from "./text";

const renderProse = fetchedLater<ProseOutput>(
  async () => (await import("./formatted")).renderProse,
  () => element("div"),
);
const renderAnimation = fetchedLater<AnimationOutput>(
  async () => (await import("./animation")).renderAnimation,
  (animation) => element("div", {}, renderFigure({ ...animation, ...animation.frames.at(-1), kind: "figure" })),
);

/** Calls the function behind the `index`th controls again. Resolves to nothing if that was stopped. */
export type UpdateControls = (index: number, values: unknown[]) => Promise<Output[] | undefined>;

/** A reader who has opened a chart's data table wants to watch it change, at the row they had reached. */
function keepingDetailsOpen(pane: HTMLElement, redraw: () => void): void {
  const scroller = (details: Element) => details.querySelector(".chart-tables");
  const before = [...pane.querySelectorAll("details")].map((details) =>
    details.open ? (scroller(details)?.scrollTop ?? 0) : undefined,
  );
  redraw();
  pane.querySelectorAll("details").forEach((details, at) => {
    const top = before[at];
    if (top === undefined) return;
    details.open = true;
    details.dispatchEvent(new Event("toggle")); // Fills it now: the browser's own event would come a frame late.
    scroller(details)?.scrollTo({ top });
  });
}

/** Shows outputs in order. With a second pane, pictures go there. */
export class OutputView {
  /** What is on show. */
  outputs: Output[] = [];
  private text?: TextBlock;

  constructor(
    private readonly updateControls: UpdateControls,
    readonly textPane: HTMLElement,
    readonly plotPane = textPane,
  ) {}

  replace(outputs: Output[]): void {
    // Measured first: an emptied pane would make the browser lay the page out twice.
    const width = this.plotPane.clientWidth;
    this.outputs = [];
    this.textPane.replaceChildren();
    this.plotPane.replaceChildren();
    for (const output of outputs) this.append(output, width);
  }

  append(output: Output, width?: number): void {
    settle(this.outputs, output);
    if (output.kind !== "text") this.text?.endLine();
    switch (output.kind) {
      case "text":
        this.appendText(output);
        break;
      case "clear":
        this.replace([]);
        break;
      case "prose":
        this.textPane.append(renderProse(output));
        break;
      case "animation":
        this.plotPane.append(renderAnimation(output));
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

  private appendText(output: TextOutput): void {
    if (this.text?.root !== this.textPane.lastElementChild || this.text.stream !== output.stream) {
      this.text = new TextBlock(output.stream);
      this.textPane.append(this.text.root);
    }
    this.text.write(output);
  }

  private appendControls({ index, fields, outputs }: ControlsOutput): void {
    const result = new OutputView(this.updateControls, element("div", { class: "outputs" }));
    const controls = renderFields(fields, async (values) => {
      const fresh = await this.updateControls(index, values);
      if (fresh) keepingDetailsOpen(result.textPane, () => result.replace(fresh));
    });
    this.plotPane.append(element("div", { class: "controls", "data-testid": "controls" }, controls, result.textPane));
    result.replace(outputs);
  }
}
