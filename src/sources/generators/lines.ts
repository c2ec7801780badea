// The line of a generator that writes an element.
import { parentsOf } from "../../sitemap/schema/declared.js";
import { styleOf, type Writing, writingsOf } from "./writes.js";

/** The value after a start tag has nothing in it that a program fills in. */
const CONSTANT = /^[^>]*>(?:<!\[CDATA\[)?[^<${}%"'`+\\@]+(?:\]\]>)?<\//;

function nearest(writings: Writing[], offset: number): Writing | undefined {
  return writings.toSorted((a, b) => Math.abs(a.offset - offset) - Math.abs(b.offset - offset))[0];
}

/** Where the one block that writes real articles starts. An error's fallback has a constant headline. */
function articleBlockIn(text: string, style: "tags" | "keys"): number | undefined {
  const blocks = writingsOf(text, "news:news", style);
  if (style === "keys" || blocks.length === 1) return blocks.length === 1 ? blocks[0]?.offset : undefined;
  const titles = writingsOf(text, "news:title", style).filter(
    ({ offset }) => !CONSTANT.test(text.slice(offset, offset + 300)),
  );
  const starts = new Set(
    titles.map(({ offset }) => blocks.findLast((block) => block.offset < offset)?.offset ?? offset),
  );
  return starts.size === 1 ? [...starts][0] : undefined;
}

/** Of the writings in the article's block: the news elements follow its start, and the others stand around it. */
function ownWriting(writings: Writing[], element: string, block: number): Writing | undefined {
  if (element.startsWith("news:")) return writings.find(({ offset }) => offset >= block);
  const isOpening = ["urlset", "url", "loc"].includes(element);
  return (isOpening ? writings.findLast(({ offset }) => offset <= block) : undefined) ?? nearest(writings, block);
}

/** `isMissing`: where the generator does not write it, its parent's line will do. */
export function lineWriting(text: string, element: string, isMissing: boolean): Writing | undefined {
  const style = styleOf(text) ?? "tags";
  const block = articleBlockIn(text, style);
  const all = writingsOf(text, element, style);
  // A key such as `title` may as well belong to something else.
  const writings =
    style === "keys" && block !== undefined ? all.filter(({ offset }) => Math.abs(offset - block) < 600) : all;
  const isOneLine = new Set(writings.map(({ line }) => line)).size === 1;
  const own =
    block === undefined || (isOneLine && style === "tags")
      ? isOneLine
        ? writings[0]
        : undefined
      : ownWriting(writings, element, block);
  if (own ?? (writings.length && block === undefined)) return own;
  const [parent] = parentsOf(element);
  return parent && (isMissing || style === "keys") ? lineWriting(text, parent, true) : undefined;
}

/** The one line that holds `needle`. */
export function lineHolding(text: string, needle: RegExp): Writing | undefined {
  let offset = 0;
  const found = text.split("\n").flatMap((code, index) => {
    offset += code.length + 1;
    return needle.test(code) && !/^\s*(?:\/\/|#)/.test(code) ? { line: index + 1, offset, code } : [];
  });
  return found.length === 1 ? found[0] : undefined;
}
