import type { AnimationOutput } from "../../model/outputs/outputs";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { savesData } from "../../platform/site";
import { pictureSource } from "./figure";

const SHORTEST_FRAME_MS = 20;

/** It plays only while it is in sight. For a reader who wants less motion, it waits at its last frame. */
export function renderAnimation({ frames, interval, repeats, width, height, description }: AnimationOutput) {
  const last = frames.length - 1;
  const image = element("img", { loading: "lazy", width, height, alt: description });
  const slider = element("input", { type: "range", min: 0, max: last, "aria-label": say("output.frame") });
  const counter = element("span", { "aria-hidden": "true" });
  const toggle = button("", () => setPlaying(!isPlaying));
  let [at, isPlaying, isInSight] = [last, false, false];
  let timer: ReturnType<typeof setTimeout>;

  function show(frame: number): void {
    at = frame;
    image.src = pictureSource(frames[at] ?? {});
    slider.value = `${at}`;
    counter.textContent = `${at + 1}/${frames.length}`;
  }

  function schedule(): void {
    clearTimeout(timer);
    if (isPlaying && isInSight) timer = setTimeout(advance, Math.max(SHORTEST_FRAME_MS, interval));
  }

  function advance(): void {
    if (!image.isConnected) return;
    // On a slow link, a stored frame may still be on its way.
    if (image.complete) show(at === last ? 0 : at + 1);
    setPlaying(repeats || at < last);
  }

  function setPlaying(playing: boolean): void {
    if (playing && !isPlaying && at === last) show(0);
    if (playing !== isPlaying || !toggle.textContent)
      toggle.textContent = say(playing ? "output.pause" : "output.play");
    isPlaying = playing;
    schedule();
  }

  slider.oninput = () => {
    setPlaying(false);
    show(slider.valueAsNumber);
  };
  new IntersectionObserver((changes) => {
    isInSight = changes.at(-1)?.isIntersecting === true;
    schedule();
  }).observe(image);
  const costsData = savesData() && frames[0]?.png === undefined;
  setPlaying(!costsData && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  show(at);
  const player = element("div", { class: "output-player" }, toggle, slider, counter);
  return element("figure", { class: "output-figure", "data-testid": "animation" }, player, image);
}
