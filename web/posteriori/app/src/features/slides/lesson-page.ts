/**
 * The slides are made from the lesson's own page, and its own scripts bring them to life. So whatever a lesson can hold
 * works here with the same saved work, and no lesson is built, or stored for offline use, twice.
 */

import { element, find } from "../../platform/dom";
import { language } from "../../platform/messages";
import { siteUrl } from "../../platform/site";
import { pagePath } from "../work/drafts";

export const lessonUrl = siteUrl(`${language}/${pagePath}`);

interface Lesson {
  title: HTMLElement;
  blocks: HTMLElement[];
  /** Call it once the blocks are in their places. */
  start(): Promise<unknown>;
}

export async function adoptLesson(): Promise<Lesson> {
  // The service worker knows a request for a page by this header.
  const response = await fetch(lessonUrl, { cache: "no-cache", headers: { Accept: "text/html" } });
  if (!response.ok) throw new Error(`${lessonUrl}: ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (buildOf(page) !== buildOf(document)) await reloadOnce();

  const main = find("main", page);
  keepLinksTrue(main);
  takeIdentityOf(page);
  const [title, blocks] = [find(".title-block", main), [...find(".prose", main).children] as HTMLElement[]];
  // The lesson's scripts expect the rest of its page.
  find("main").prepend(element("div", { hidden: true }, find("article", main)));
  const scripts = [...page.querySelectorAll("script[type='module']")].map((it) => it.getAttribute("src") ?? "");
  return { title, blocks, start: () => Promise.all(scripts.map((src) => import(new URL(src, lessonUrl).href))) };
}

/** These change with the site's packs, scripts and styles. */
function buildOf(page: Document): string {
  const script = page.querySelector("script[src*='assets/site-']")?.getAttribute("src");
  return [find("#site", page).textContent, script, find("link[rel='stylesheet']", page).getAttribute("href")].join();
}

/** Just after a deployment, this page may have come from the browser's cache and the lesson from the new build. */
async function reloadOnce(): Promise<void> {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type !== "reload") await new Promise(() => location.reload());
}

/** They were written for the lesson's address. One that leads into the lesson itself leads to a slide. */
function keepLinksTrue(main: HTMLElement): void {
  for (const name of ["href", "src"]) {
    for (const each of main.querySelectorAll(`[${name}]:not([${name}^="#"])`)) {
      const written = each.getAttribute(name) ?? "";
      if (!/^[a-z][a-z\d+.-]*:/i.test(written)) each.setAttribute(name, new URL(written, lessonUrl).href);
    }
  }
}

/** Offline, this may be the page that was built for another lesson's slides. */
function takeIdentityOf(page: Document): void {
  document.title = page.title;
  find(".deck-name").textContent = page.title;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[hreflang]")) {
    link.href = siteUrl(`${link.hreflang}/${pagePath.replace("lessons", "slides")}`);
  }
}
