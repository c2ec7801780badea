// Picks URLs out of a sitemap's text. Discovery needs them before anything is validated, and from broken files too.
import { decodeXML } from "entities/decode";
import type { Mention } from "../model/site.js";
import { LIMITS } from "../shared/limits.js";

/** Comments are matched only to be passed over. */
const LOC = /<!--[^]*?(?:-->|$)|(<(?!image:|video:)(?:[\w.-]{1,64}:)?loc(?:\s[^<>]{0,200})?>)/gi;
const ENTRY_END = /<\/(?:[\w.-]{1,64}:)?url\s*>/g;
const NEWS_START = /<(?:[\w.-]{1,64}:)?(?:news|publication_date)[\s>]/;
const SAMPLE = 20;

const valueOf = (inner: string): string =>
  inner
    .split(/<!\[CDATA\[([^]*?)(?:\]\]>|$)|<!--[^]*?(?:-->|$)/)
    .map((part, index) => (index % 2 ? part : decodeXML(part)))
    .join("")
    .trim();

export function locsIn(text: string, most: number = LIMITS.entries): Mention[] {
  const locs: Mention[] = [];
  for (const { 1: startTag, index: offset } of text.matchAll(LOC)) {
    if (!startTag) continue;
    const ahead = text.slice(offset + startTag.length, offset + 2 * LIMITS.urlLength);
    const length = ahead.search(/<\/|<(?:\w+:)?(?:loc|lastmod|sitemap)>|$/);
    if (locs.push({ url: valueOf(ahead.slice(0, length)), offset }) >= most) break;
  }
  return locs.filter(({ url }) => url && url.length <= LIMITS.urlLength);
}

export function articleUrlsIn(text: string): string[] {
  const urls: (string | undefined)[] = [];
  let start = 0;
  for (const { index: end } of text.matchAll(ENTRY_END)) {
    const entry = text.slice(start, end);
    start = end;
    if (NEWS_START.test(entry) && urls.push(locsIn(entry, 1)[0]?.url) >= SAMPLE) break;
  }
  return urls.filter((url) => url !== undefined);
}
