import { distance } from "fastest-levenshtein";
import { LIMITS } from "./limits.js";

export const ELLIPSIS = "…";

export function shorten(text: string, length: number = LIMITS.shownLength): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "") + ELLIPSIS;
}

export const tag = (name: string): string => `<${shorten(name, 60)}>`;

// By hand, because the first use of Intl costs more than checking a small sitemap.
export const digits = (count: number): string => String(count).replace(/\B(?=(?:\d{3}){1,6}$)/g, ",");

export const plural = (count: number, noun: string): string => `${digits(count)} ${noun}${count === 1 ? "" : "s"}`;

/** What is left of a text for comparing it with another: its letters and digits, in lower case. */
export const foldText = (text: string): string =>
  text
    .slice(0, LIMITS.comparedLength)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");

export function alternatives(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} or ${items.at(-1) ?? ""}`;
}

export function duration(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 120) return plural(minutes, "minute");
  const hours = Math.floor(minutes / 60);
  if (hours < 96) return plural(hours, "hour");
  const days = Math.floor(hours / 24);
  return days < 730 ? plural(days, "day") : plural(Math.floor(days / 365.25), "year");
}

/** The one candidate that `word` is a typo of. Case and separators do not count. */
export function misspellingOf(word: string, candidates: readonly string[]): string | undefined {
  const fold = (text: string): string => text.slice(0, 40).toLowerCase().replace(/[-_]/g, "");
  const folded = fold(word);
  const allowed = folded.length < 4 ? 0 : folded.length < 7 ? 1 : 2;
  const sameLetters = (other: string): boolean => Array.from(other).sort().join() === Array.from(folded).sort().join();
  const close = candidates.filter((name) => distance(folded, fold(name)) <= allowed || sameLetters(fold(name)));
  return close.length === 1 ? close[0] : close.find((name) => fold(name) === folded);
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
