import { embeddedJson } from "./dom";

export const language = document.documentElement.lang;

const templates = embeddedJson<Record<string, string>>("#messages");

/** The message `key` of posteriori/messages in the page's language, with its {placeholders} filled in. */
export function say(key: string, values: Record<string, string | number> = {}): string {
  const template = templates[key];
  if (template === undefined) throw new Error(`No message ${key}`);
  return template.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

export function formatNumber(value: number, digits = 4): string {
  return value.toLocaleString(language, { maximumSignificantDigits: digits });
}

export function formatMoment(time: string | number): string {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" });
}
