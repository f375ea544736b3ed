/** The numbers that exercises show, such as 5.3. What is stored has only their ids. */

/** An exercise that no lesson shows, or that has left the course, goes by its id. */
export type NumberOf = (id: string) => string;

export function numbersIn(page: ParentNode): NumberOf {
  const listed = [...page.querySelectorAll<HTMLElement>("[data-exercise][data-number]")];
  const numbers = new Map(listed.map(({ dataset }) => [dataset.exercise, dataset.number]));
  return (id) => numbers.get(id) ?? id;
}
