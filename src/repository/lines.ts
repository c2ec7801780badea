// The line of a generator that writes an element.
import { parentsOf } from "../sitemap/schema/declared.js";
import { type Style, writingStyleOf, withoutComments, type CodeLine, findWrites } from "./writes.js";

/** A value that is the same for the whole site. */
const SITE_WIDE = /^[^>]*>\W*(?:site|config|settings)\./i;
/** The value after a start tag has nothing in it that a program fills in. */
const CONSTANT = /^[^>]*>(?:<!\[CDATA\[)?[^<${}%"'`+\\@]+(?:\]\]>)?<\//;

/** How far from the block's start a key may be, in characters. */
const KEY_REACH = 600;
/** A field of a Go struct, as in: Title string `xml:"news:title"` */
const MAPPED_FIELD = /^\s*(\w+)\s+[\w.*]+\s+`xml:/;

const hasValueLike = (pattern: RegExp, { offset }: CodeLine, text: string): boolean =>
  pattern.test(text.slice(offset, offset + 300));

function nearest(places: CodeLine[], offset: number): CodeLine | undefined {
  return places.toSorted((a, b) => Math.abs(a.offset - offset) - Math.abs(b.offset - offset))[0];
}

/** If every headline is fixed text, the file holds an example and writes no real articles. */
export function isSample(text: string): boolean {
  const titles = findWrites(text, "news:title", "tags");
  return titles.length > 0 && titles.every((title) => hasValueLike(CONSTANT, title, text));
}

/** Where the one block that writes real articles starts. A block with a fixed headline is only a placeholder. */
function articleBlockIn(text: string, style: Style): number | undefined {
  const blocks = findWrites(text, "news:news", style);
  if (blocks.length === 1) return blocks[0]?.offset;
  if (style === "keys") return undefined;
  const titles = findWrites(text, "news:title", style).filter(
    (title) => !hasValueLike(CONSTANT, title, text) && !hasValueLike(SITE_WIDE, title, text),
  );
  const starts = new Set(
    titles.map(({ offset }) => blocks.findLast((block) => block.offset < offset)?.offset ?? offset),
  );
  return starts.size === 1 ? [...starts][0] : undefined;
}

/** Of the places in the article's block: the news elements follow its start, and the others stand around it. */
function pickForBlock(places: CodeLine[], element: string, block: number): CodeLine | undefined {
  if (element.startsWith("news:")) return places.find(({ offset }) => offset >= block);
  const isOpening = ["urlset", "url", "loc"].includes(element);
  return (isOpening ? places.findLast(({ offset }) => offset <= block) : undefined) ?? nearest(places, block);
}

/** Leaves out what is written in another `<news:news>` block, such as a placeholder for when the database fails. */
function outsideOtherBlocks(places: CodeLine[], text: string, block: number): CodeLine[] {
  const blocks = findWrites(text, "news:news", "tags");
  return places.filter(({ offset }) => {
    const start = blocks.findLast((each) => each.offset <= offset)?.offset ?? block;
    return start === block || /<\/\w+:news>/.test(text.slice(start, offset));
  });
}

const indentOf = ({ code }: CodeLine): number => code.search(/\S/);

/** A key such as `title` or `loc` may as well belong to something else. The news keys are inside the block, and the others beside it. */
function keysOfBlock(places: CodeLine[], element: string, text: string, block: number): CodeLine[] {
  const start = findWrites(text, "news:news", "keys")[0];
  // A line between the two that is indented less ends the object.
  const isBeside = (place: CodeLine): boolean =>
    start !== undefined &&
    indentOf(place) === indentOf(start) &&
    !new RegExp(`\\n[ \\t]{0,${Math.max(0, indentOf(start) - 1)}}\\S`).test(
      text.slice(Math.min(place.offset, block), Math.max(place.offset, block)),
    );
  return places.filter(
    (place) => Math.abs(place.offset - block) < KEY_REACH && (element.startsWith("news:") || isBeside(place)),
  );
}

/** A field that is only mapped to the element, as in Go, gets its value on another line. */
function assignmentFor(place: CodeLine, text: string): CodeLine | undefined {
  const field = MAPPED_FIELD.exec(place.code)?.[1];
  return field ? lineHolding(text, new RegExp(`\\b${field}\\s*(?::|=(?!=))`)) : place;
}

/** The line that writes `element`. If the element `isMissing` and nothing writes it, the line that writes its parent. */
export function lineWriting(text: string, element: string, isMissing: boolean): CodeLine | undefined {
  const style = writingStyleOf(text) ?? "tags";
  const block = articleBlockIn(text, style);
  const all = findWrites(text, element, style);
  let places = all;
  if (block !== undefined && style === "keys") places = keysOfBlock(all, element, text, block);
  else if (block !== undefined && element.startsWith("news:")) places = outsideOtherBlocks(all, text, block);
  const lines = new Set(places.map(({ line }) => line)).size;
  // Two branches write it, and the output does not tell which one ran.
  if (style === "tags" && lines > 1 && element.startsWith("news:") && !isMissing) return undefined;
  const isSettled = style === "tags" && lines === 1;
  const own = isSettled ? places[0] : block === undefined ? undefined : pickForBlock(places, element, block);
  if (own) return assignmentFor(own, text);
  const [parent] = parentsOf(element);
  return parent && isMissing && (block !== undefined || !places.length) ? lineWriting(text, parent, true) : undefined;
}

/** The one line that holds `pattern`. */
export function lineHolding(text: string, pattern: RegExp): CodeLine | undefined {
  let offset = 0;
  const found = withoutComments(text)
    .split("\n")
    .flatMap((code, index) => {
      offset += code.length + 1;
      return pattern.test(code) && !/^\s*(?:\/\/|#)/.test(code) ? { line: index + 1, offset, code } : [];
    });
  return found.length === 1 ? found[0] : undefined;
}
