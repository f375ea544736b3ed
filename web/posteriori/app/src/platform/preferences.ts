/** Keeps a preference, which all the courses on this origin share. It is not part of the student's work. */
export function remember(name: string, value: string, storage: "localStorage" | "sessionStorage" = "localStorage") {
  try {
    window[storage].setItem(`posteriori:${name}`, value);
  } catch {
    // The choice then lasts for this page only.
  }
}

export function recall(name: string, storage: "localStorage" | "sessionStorage" = "localStorage"): string | null {
  try {
    return window[storage].getItem(`posteriori:${name}`);
  } catch {
    return null;
  }
}
