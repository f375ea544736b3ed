/** The site's root: goes to the language last chosen, or else the browser's. */
function lastChosen(): string[] {
  try {
    return [localStorage.getItem("posteriori:language") ?? ""];
  } catch {
    return [];
  }
}

const links = [...document.querySelectorAll<HTMLAnchorElement>("a[hreflang]")];
const [match] = [...lastChosen(), ...navigator.languages].flatMap((wanted) =>
  links.filter((link) => link.hreflang.slice(0, 2) === wanted.slice(0, 2)),
);
location.replace((match ?? links[0])?.href ?? "");
