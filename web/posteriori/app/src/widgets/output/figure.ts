import type { FigureOutput, Picture } from "../../model/outputs/outputs";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { siteUrl } from "../../platform/site";

export function pictureSource({ png, asset, webp }: Picture): string {
  return png === undefined
    ? siteUrl(`assets/${encodeURIComponent(`${webp ?? asset}`)}`)
    : `data:image/png;base64,${png}`;
}

export function renderFigure(figure: FigureOutput): HTMLElement {
  const { png, asset, width, height, description } = figure;
  return element(
    "figure",
    { class: "output-figure", "data-testid": "figure" },
    element("img", {
      loading: png === undefined && "lazy",
      src: pictureSource(figure),
      width,
      height,
      alt: description,
    }),
    element(
      "a",
      { href: pictureSource({ png, asset }), download: say("output.figure_file") },
      say("output.save_figure"),
    ),
  );
}
