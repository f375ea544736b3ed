/** Where the work on an exercise in a lesson is saved. Assignments and practice use keys of their own. */
export function lessonKey(id: string): string {
  return `exercise:${id}`;
}
