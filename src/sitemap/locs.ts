// Picks URLs out of a sitemap's text. Discovery needs them before anything is validated, and from broken files too.
import { decodeXML } from "entities/decode";
import type { Link } from "../model/site.js";
import { memoize } from "../shared/collections.js";
import { HOUR, momentOf, NEWS_WINDOW } from "../shared/dates.js";
import { LIMITS } from "../shared/limits.js";

/** Finds the start tags with this local name. Comments are matched only to be skipped. */
const startTagsOf = memoize(
  (name: string) =>
    new RegExp(String.raw`<!--[^]*?(?:-->|$)|(<(?!image:|video:)(?:[\w.-]{1,64}:)?${name}(?:\s[^<>]{0,200})?>)`, "gi"),
);
const ENTRY_END = /<\/(?:[\w.-]{1,64}:)?url\s*>/g;
const NEWS_START = /<(?:[\w.-]{1,64}:)?(?:news|publication_date)[\s>]/;
const SAMPLE = 20;
const NEARBY = 20_000;

const valueOf = (inner: string): string =>
  inner
    .split(/<!\[CDATA\[([^]*?)(?:\]\]>|$)|<!--[^]*?(?:-->|$)/)
    .map((part, index) => (index % 2 || !part.includes("&") ? part : decodeXML(part)))
    .join("")
    .trim();

export const declaredEncoding = (text: string): string | undefined =>
  /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)/.exec(text.slice(0, 1000))?.[1];

/** The text of the element that starts at `offset`, as far as a URL could reach. */
export function valueAt(text: string, offset: number): string {
  const [, isEmpty, ahead = ""] = /^[^>]*?(\/)?>([^]*)/.exec(text.slice(offset, offset + 2 * LIMITS.urlLength)) ?? [];
  return isEmpty ? "" : valueOf(ahead.slice(0, ahead.search(/<\/|<(?:\w+:)?(?:loc|lastmod|sitemap)>|$/)));
}

/** The first elements with this local name. */
export function elementsIn(text: string, name: string, most: number): { tag: string; value: string; offset: number }[] {
  const elements = [];
  for (const { 1: tag, index: offset } of text.matchAll(startTagsOf(name)))
    if (tag && elements.push({ tag, value: valueAt(text, offset), offset }) >= most) break;
  return elements;
}

export const locsIn = (text: string, most: number = LIMITS.entries): Pick<Link, "url" | "offset">[] =>
  elementsIn(text, "loc", most).flatMap(({ value: url, offset }) =>
    url && url.length <= LIMITS.urlLength ? { url, offset } : [],
  );

/** Whether an index says that the sitemap whose `loc` is at `offset` has not changed for two days. */
export function isDatedAsOld(text: string, offset: number, now: number): boolean {
  const before = text.slice(Math.max(0, offset - 200), offset).split("sitemap>");
  const after = text.slice(offset, offset + 2 * LIMITS.urlLength).split("sitemap>", 1);
  const date = /lastmod>\s*(\d{4}-\d\d-\d\d[^<\s]*)/.exec(`${before.at(-1)}${after[0]}`)?.[1];
  return now - (momentOf(date ?? "")?.latest ?? now) > NEWS_WINDOW;
}

/** The URL of the entry that an offset lies in, where the text cannot be parsed. */
export function articleAround(text: string, offset: number): string | undefined {
  const entryTags = text.slice(Math.max(0, offset - NEARBY), offset).match(/<\/?(?:[\w.-]{1,64}:)?url[\s>]/g);
  const startTag = entryTags?.at(-1);
  if (!startTag || startTag.startsWith("</")) return undefined;
  const start = text.lastIndexOf(startTag, offset);
  const entry = text.slice(start, offset + NEARBY);
  return locsIn(entry.slice(0, entry.search(new RegExp(`${ENTRY_END.source}|$`))), 1)[0]?.url;
}

function* entriesIn(text: string): Generator<string> {
  let start = 0;
  for (const { index: end } of text.matchAll(ENTRY_END)) yield text.slice(start, (start = end));
}

export function articleUrlsIn(text: string): string[] {
  const urls: (string | undefined)[] = [];
  for (const entry of entriesIn(text))
    if (NEWS_START.test(entry) && urls.push(locsIn(entry, 1)[0]?.url) >= SAMPLE) break;
  return urls.filter((url) => url !== undefined);
}

/** The URLs without news whose `lastmod` may be in the last two days, latest first. */
export function urlsChangedLately(text: string, now: number): string[] {
  const changed: { entry: string; at: number }[] = [];
  for (const entry of text.includes("lastmod>") ? entriesIn(text) : []) {
    const offset = NEWS_START.test(entry) ? -1 : entry.search(/<(?:[\w.-]{1,64}:)?lastmod>/);
    const moment = offset < 0 ? undefined : momentOf(valueAt(entry, offset));
    // The last hour goes last: that is often only the time of the build.
    if (moment && now - moment.latest <= NEWS_WINDOW)
      changed.push({ entry, at: now - moment.earliest < HOUR ? 0 : moment.latest });
  }
  return changed
    .sort((a, b) => b.at - a.at)
    .slice(0, 2 * LIMITS.pages)
    .flatMap(({ entry }) => locsIn(entry, 1)[0]?.url ?? []);
}
