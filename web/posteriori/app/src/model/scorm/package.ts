/** The files of a SCORM 1.2 package: a manifest, and a frame around the published site. */
import { oneLine } from "../assignment/hand-in";
import type { Contents } from "./protocol";

/** What the frame says when it cannot show the page. */
export type Words = Record<"loading" | "unreachable" | "no_platform", string>;

/** An address that the students' devices cannot reach, or that an https page may not frame. */
export function isUnpublished(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol !== "https:" || /^(localhost|[\d.]+|\[.*\])$|\.(localhost|local)$/.test(hostname);
}

/** By name. `script` is the bundle of entries/scorm-frame.ts. */
export function packageFiles(contents: Contents, words: Words, language: string, script: string) {
  const { id } = contents.assignment;
  // Moodle would show a numbered entity as it is written.
  const title = oneLine(contents.assignment.title)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
  // The item's identifier never changes: Moodle would delete the students' work when the package is replaced.
  const manifest = `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="posteriori-${id}" version="${contents.version}"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${title}</title>
      <item identifier="item" identifierref="frame" isvisible="true"><title>${title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="frame" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
      <file href="frame.js"/>
    </resource>
  </resources>
</manifest>
`;
  const page = `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>
html, body { height: 100%; margin: 0; }
body { display: flex; flex-direction: column; font: 1rem/1.5 system-ui, sans-serif; background: Canvas; }
p { max-width: 40rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
iframe { flex: 1; min-height: 0; border: 0; }
</style>
</head>
<body>
<p role="status"></p>
<script type="application/json" id="package">${JSON.stringify({ contents, words }).replaceAll("<", "\\u003c")}</script>
<script src="frame.js"></script>
</body>
</html>
`;
  return { "imsmanifest.xml": manifest, "index.html": page, "frame.js": script };
}
