/** A script in a link. */

import { isScript, LONGEST_NAME } from "../../model/scripts";
import { element } from "../../platform/dom";
import { BadLink, fromFragment, toFragment } from "../../platform/fragment";
import { say } from "../../platform/messages";
import { openDialog } from "../../widgets/dialog/dialog";
import type { Workspace } from "./workspace";

const VERSION = 1;

export function share({ script: { name, code } }: Workspace): Promise<void> {
  return explainingBadLinks(async () => {
    const url = new URL(await toFragment("code", VERSION, { name, code }), location.href).href;
    (await import("../../widgets/share/link-dialog")).showLink(
      say("playground.share"),
      url,
      say("playground.share_note"),
    );
  });
}

/** Shows the code in the address. It is neither run nor saved. */
export function openLink(workspace: Workspace): Promise<void> {
  return explainingBadLinks(async () => {
    const script = await fromFragment("code", VERSION);
    if (!isScript(script)) throw new BadLink(say("share.cut_off"));
    workspace.show({ name: script.name.slice(0, LONGEST_NAME), code: script.code, isShared: true });
  });
}

async function explainingBadLinks(action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (reason) {
    if (!(reason instanceof BadLink)) throw reason;
    openDialog(say("playground.bad_link"), element("p", {}, reason.message));
  }
}
