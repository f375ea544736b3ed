import { embeddedJson } from "./dom";

export interface PackFile {
  url: string;
  /** Bytes to download. */
  size: number;
  /** Bytes once decoded. */
  plainSize: number;
}

interface Site {
  /** From this page to the site's root, such as "../../". */
  root: string;
  packs: Record<string, PackFile>;
  /** In a SCORM package, whose frame names this window for the platform, the assignment and the student. */
  isPackaged: boolean;
}

export const site = embeddedJson<Site>("#site");

export const siteRoot = new URL(site.root, location.href);

/** A link to such a site opens on no other device. */
export const isOnThisComputer = ["localhost", "127.0.0.1"].includes(location.hostname);

/** Starts every storage name: one github.io origin hosts many courses, and a computer in a lab many students. */
export const storagePrefix = `posteriori:${siteRoot.pathname}:${site.isPackaged ? `scorm:${self.name}:` : ""}`;

export function siteUrl(path: string): string {
  return new URL(path, siteRoot).href;
}

export function savesData(): boolean {
  return (navigator as { connection?: { saveData?: boolean } }).connection?.saveData === true;
}
