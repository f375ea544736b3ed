/** "Let it use my files": the files in a shared script's own folder join the student's. */
import { myFiles } from "../../model/files/folder";
import { currentFolder, filesSettled, isHarmless } from "../../model/files/mirror";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { openDialog } from "../../widgets/dialog/dialog";
import { courseFiles, freeName } from "../files/names";
import type { Workspace } from "./workspace";

/** No file is lost: one that would replace another, or that the script wrote as code, comes under another name. */
export async function trust(workspace: Workspace): Promise<void> {
  const guest = currentFolder();
  await filesSettled();
  const renamed: string[] = [];
  for (const { name, size } of await guest.list()) {
    const [content, own] = await Promise.all([guest.read(name), myFiles.read(name)]);
    if (!content || (own && indexedDB.cmp(own, content) === 0)) continue;
    const isByHand = guest.addedByHand.has(name);
    const taken = [...(await myFiles.list()).map((entry) => entry.name), ...(isByHand ? [] : courseFiles)];
    const free = freeName(isByHand || isHarmless(name) ? name : `${name}.txt`, taken);
    const refusal = await myFiles.refusal(free, size);
    if (refusal) return void openDialog(say("files.title"), element("p", {}, say("files.cannot_join", { name })));
    await myFiles.write(free, content);
    if (free !== name) renamed.push(say("files.renamed", { name, free }));
  }
  workspace.update({ isShared: undefined, fromLink: true });
  if (renamed.length > 0) openDialog(say("files.title"), ...renamed.map((line) => element("p", {}, line)));
}
