import { say } from "../../platform/messages";
import { renderRetry } from "./retry";

/** A renderer whose code is fetched when an output first needs it. Until then, `meanwhile` holds its place. */
export function fetchedLater<Shown>(
  load: () => Promise<(output: Shown) => HTMLElement>,
  meanwhile: (output: Shown) => HTMLElement,
): (output: Shown) => HTMLElement {
  let render: ((output: Shown) => HTMLElement) | undefined;
  return (output) => {
    if (render) return render(output);
    const place = meanwhile(output);
    load().then(
      (loaded) => {
        render = loaded;
        place.replaceWith(loaded(output));
      },
      () => place.append(renderRetry(say("output.not_whole"))),
    );
    return place;
  };
}
