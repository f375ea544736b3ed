/** The numbers that exercises show, such as 5.3. What is stored has only their ids. */
import { language } from "../../platform/messages";
import { siteUrl } from "../../platform/site";

/** An exercise that no lesson shows, or that has left the course, goes by its id. */
export type NumberOf = (id: string) => string;

export function numbersIn(page: ParentNode): NumberOf {
  const listed = [...page.querySelectorAll<HTMLElement>("[data-exercise][data-number]")];
  const numbers = new Map(listed.map(({ dataset }) => [dataset.exercise, dataset.number]));
  return (id) => numbers.get(id) ?? id;
}

/** From the list of exercises, so that no other page has to carry them all. */
export async function fetchNumbers(): Promise<NumberOf> {
  const html = await fetch(siteUrl(`${language}/exercises/`)).then(
    (response) => response.text(),
    () => "",
  );
  return numbersIn(new DOMParser().parseFromString(html, "text/html"));
}
