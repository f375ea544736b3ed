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
}

export const site = embeddedJson<Site>("#site");

export const siteRoot = new URL(site.root, location.href);

/** Starts every storage name: one github.io origin hosts many courses. */
export const storagePrefix = `posteriori:${siteRoot.pathname}:`;

export function siteUrl(path: string): string {
  return new URL(path, siteRoot).href;
}

export function savesData(): boolean {
  return (navigator as { connection?: { saveData?: boolean } }).connection?.saveData === true;
}
