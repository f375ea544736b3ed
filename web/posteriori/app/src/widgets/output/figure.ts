import type { FigureOutput } from "../../model/outputs/outputs";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { siteUrl } from "../../platform/site";

export function renderFigure({ png, asset, width, height, description }: FigureOutput): HTMLElement {
  const source =
    png === undefined ? siteUrl(`assets/${encodeURIComponent(`${asset}`)}`) : `data:image/png;base64,${png}`;
  return element(
    "figure",
    { class: "output-figure", "data-testid": "figure" },
    element("img", { loading: png === undefined && "lazy", src: source, width, height, alt: description }),
    element("a", { href: source, download: say("output.figure_file") }, say("output.save_figure")),
  );
}
