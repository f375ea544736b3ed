/** Marks, in the list of contents, the section that is being read. */

/** A section is being read once its heading is in this top share of the window. */
const READING_LINE = 0.3;

export function followSections(): void {
  const links = [...document.querySelectorAll<HTMLAnchorElement>(".contents a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const mark = () => {
    const passed = headings.map((it) => !!it && it.getBoundingClientRect().top < READING_LINE * innerHeight);
    const current = passed.lastIndexOf(true);
    for (const [at, link] of links.entries()) link.setAttribute("aria-current", String(at === current));
  };
  // The area reaches far above the window, so that a jump past a heading counts as crossing it.
  const observer = new IntersectionObserver(mark, { rootMargin: `100000% 0px ${100 * (READING_LINE - 1)}%` });
  for (const heading of headings) if (heading) observer.observe(heading);
}
