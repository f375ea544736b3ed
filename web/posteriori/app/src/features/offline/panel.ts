import { find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { megabytes } from "../../widgets/status/status";
import { offlineState, storeSite } from "./storing";

const status = find("[data-testid='offline-status']");
const button = find<HTMLButtonElement>("[data-testid='store-everything']");

export async function showOfflineState(): Promise<void> {
  const state = await offlineState().catch(() => undefined);
  const size = megabytes(Math.max(state?.missingBytes ?? 0, 100_000));
  const isComplete = state?.hasLessons && state.missingBytes === 0;
  button.hidden = !state || isComplete === true;
  button.textContent = say("settings.store_everything", { size });
  if (!state) status.textContent = say("settings.offline_unavailable");
  else if (button.disabled) status.textContent = say("settings.offline_storing", { size });
  else if (isComplete) status.textContent = say("settings.offline_everything");
  else status.textContent = say(state.hasLessons ? "settings.offline_lessons" : "settings.offline_nothing");
}

button.addEventListener("click", async () => {
  button.disabled = true;
  void navigator.storage?.persist?.();
  await showOfflineState();
  const isStored = await storeSite({ everything: true, onProgress: showOfflineState }).then(
    () => true,
    () => false,
  );
  button.disabled = false;
  await showOfflineState();
  if (!isStored) status.textContent = say("settings.offline_failed");
});
