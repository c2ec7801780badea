// The line of a generator that writes an element.
import { parentsOf } from "../sitemap/schema/declared.js";
import { type CodeLine, findWrites, type Place, withoutComments, writingStyleOf } from "./writes.js";

const NEWS_BLOCK = /<news:news>(?:(?!<news:news>)[^]){0,2000}?<\/news:news>/g;
/** Nothing in it is filled in by a program, or it is the same for the whole site. */
const FIXED_HEADLINE = /<news:title>(?:<!\[CDATA\[)?(?:[^<${}%"'`+\\@]+<\/|\W{0,9}(?:site|config|settings)\.)/i;
/** How far from the start of the news block a key may be, in characters. */
const KEY_REACH = 600;

/** Puts spaces in place of each news block with a fixed headline. It is a sample, or stands in when a database fails. */
export const withoutSamples = (text: string): string =>
  text.replace(NEWS_BLOCK, (block) => (FIXED_HEADLINE.test(block) ? block.replace(/./g, " ") : block));

const indentOf = ({ code }: CodeLine): number => code.search(/\S/);

/** Whether two keys are in one object: they have the same indent, and no line between them has less. */
function areSiblings(a: Place, b: Place, text: string): boolean {
  const between = text.slice(Math.min(a.offset, b.offset), Math.max(a.offset, b.offset));
  const endOfObject = new RegExp(`\\n[ \\t]{0,${Math.max(0, indentOf(a) - 1)}}\\S`);
  return indentOf(a) === indentOf(b) && !endOfObject.test(between);
}

/** Of several places that seem to write an element, the one that belongs to the news block. */
function placeOfBlock(places: Place[], element: string, block: Place): Place | undefined {
  if (element.startsWith("news:")) return places.find(({ offset }) => offset >= block.offset);
  const distance = ({ offset }: Place): number => Math.abs(offset - block.offset);
  const before = /^(?:urlset|url|loc)$/.test(element) ? places.filter(({ offset }) => offset <= block.offset) : [];
  return before.at(-1) ?? places.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The line that writes `element`. If the element `isMissing` and nothing writes it, the line that writes its parent. */
export function lineWriting(source: string, element: string, isMissing: boolean): CodeLine | undefined {
  const text = withoutSamples(source);
  const style = writingStyleOf(text) ?? "tags";
  const isNews = element.startsWith("news:");
  const places = findWrites(text, element, style);
  const lines = new Set(places.map(({ line }) => line)).size;
  if (style === "tags" && lines === 1) return places[0];
  // Two branches write it, and the output does not tell which one ran.
  if (style === "tags" && lines > 1 && isNews && !isMissing) return undefined;

  const [block, secondBlock] = findWrites(text, "news:news", style);
  if (secondBlock && lines) return undefined;
  // A key such as `title` or `loc` may as well belong to something else.
  const isOwn = (place: Place, news: Place): boolean =>
    style === "tags" ||
    (Math.abs(place.offset - news.offset) < KEY_REACH && (isNews || areSiblings(place, news, text)));
  const near = block ? places.filter((place) => isOwn(place, block)) : [];
  const own = block && placeOfBlock(near, element, block);
  const [parent] = parentsOf(element);
  return own ?? (parent && isMissing ? lineWriting(source, parent, true) : undefined);
}

/** The one line that holds `pattern`. */
export function lineHolding(text: string, pattern: RegExp): CodeLine | undefined {
  const found = withoutComments(text)
    .split("\n")
    .flatMap((code, index) => (pattern.test(code) && !/^\s*(?:\/\/|#)/.test(code) ? { line: index + 1, code } : []));
  return found.length === 1 ? found[0] : undefined;
}
