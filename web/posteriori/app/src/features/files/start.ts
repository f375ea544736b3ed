/** On a page with cells: Python gets the student's files, and the whole page takes dropped ones. */

import { startMirror } from "../../model/files/mirror";
import { onDemand } from "../../widgets/dialog/dialog";

export function openFiles(added: File[] = []): void {
  onDemand(async () => (await import("./panel")).showFiles(added));
}

export function startFiles(): void {
  startMirror();
  for (const root of document.querySelectorAll<HTMLElement>(".files-panel")) {
    onDemand(async () => (await import("./panel")).mountFiles(root));
  }
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Or the browser would leave the page for the file, and the editor would paste it into the code.
    event.preventDefault();
    event.stopPropagation();
    document.documentElement.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") openFiles([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { capture: true });
}
