// The line of a generator that writes an element.
import { parentsOf } from "../sitemap/schema/declared.js";
import { type Style, styleOf, withoutComments, type Writing, writingsOf } from "./writes.js";

/** A value that is the same for the whole site. */
const SITE_WIDE = /^[^>]*>\W*(?:site|config|settings)\./i;
/** The value after a start tag has nothing in it that a program fills in. */
const CONSTANT = /^[^>]*>(?:<!\[CDATA\[)?[^<${}%"'`+\\@]+(?:\]\]>)?<\//;

/** How far from the block's start a key may be, in characters. */
const KEY_REACH = 600;
/** A field of a Go struct, as in: Title string `xml:"news:title"` */
const MAPPED_FIELD = /^\s*(\w+)\s+[\w.*]+\s+`xml:/;

const hasValueLike = (pattern: RegExp, { offset }: Writing, text: string): boolean =>
  pattern.test(text.slice(offset, offset + 300));

function nearest(writings: Writing[], offset: number): Writing | undefined {
  return writings.toSorted((a, b) => Math.abs(a.offset - offset) - Math.abs(b.offset - offset))[0];
}

/** A file whose headlines are all spelt out holds a sample. */
export function isSample(text: string): boolean {
  const titles = writingsOf(text, "news:title", "tags");
  return titles.length > 0 && titles.every((title) => hasValueLike(CONSTANT, title, text));
}

/** Where the one block that writes real articles starts. An error's fallback has a constant headline. */
function articleBlockIn(text: string, style: Style): number | undefined {
  const blocks = writingsOf(text, "news:news", style);
  if (blocks.length === 1) return blocks[0]?.offset;
  if (style === "keys") return undefined;
  const titles = writingsOf(text, "news:title", style).filter(
    (title) => !hasValueLike(CONSTANT, title, text) && !hasValueLike(SITE_WIDE, title, text),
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

/** What a fallback's block writes says nothing about the articles. */
function outsideOtherBlocks(writings: Writing[], text: string, block: number): Writing[] {
  const blocks = writingsOf(text, "news:news", "tags");
  return writings.filter(({ offset }) => {
    const start = blocks.findLast((each) => each.offset <= offset)?.offset ?? block;
    return start === block || /<\/\w+:news>/.test(text.slice(start, offset));
  });
}

const indentOf = ({ code }: Writing): number => code.search(/\S/);

/** A key such as `title` or `loc` may as well belong to something else. The news keys are inside the block, and the others beside it. */
function keysOfBlock(writings: Writing[], element: string, text: string, block: number): Writing[] {
  const start = writingsOf(text, "news:news", "keys")[0];
  // A line between the two that is indented less ends the object.
  const isBeside = (writing: Writing): boolean =>
    start !== undefined &&
    indentOf(writing) === indentOf(start) &&
    !new RegExp(`\\n[ \\t]{0,${Math.max(0, indentOf(start) - 1)}}\\S`).test(
      text.slice(Math.min(writing.offset, block), Math.max(writing.offset, block)),
    );
  return writings.filter(
    (writing) => Math.abs(writing.offset - block) < KEY_REACH && (element.startsWith("news:") || isBeside(writing)),
  );
}

/** A field that is only mapped to the element, as in Go, gets its value on another line. */
function assignmentFor(writing: Writing, text: string): Writing | undefined {
  const field = MAPPED_FIELD.exec(writing.code)?.[1];
  return field ? lineHolding(text, new RegExp(`\\b${field}\\s*(?::|=(?!=))`)) : writing;
}

/** `isMissing`: where the generator does not write it, its parent's line will do. */
export function lineWriting(text: string, element: string, isMissing: boolean): Writing | undefined {
  const style = styleOf(text) ?? "tags";
  const block = articleBlockIn(text, style);
  const all = writingsOf(text, element, style);
  let writings = all;
  if (block !== undefined && style === "keys") writings = keysOfBlock(all, element, text, block);
  else if (block !== undefined && element.startsWith("news:")) writings = outsideOtherBlocks(all, text, block);
  const lines = new Set(writings.map(({ line }) => line)).size;
  // Two branches write it, and the output does not tell which one ran.
  if (style === "tags" && lines > 1 && element.startsWith("news:") && !isMissing) return undefined;
  const isSettled = style === "tags" && lines === 1;
  const own = isSettled ? writings[0] : block === undefined ? undefined : ownWriting(writings, element, block);
  if (own) return assignmentFor(own, text);
  const [parent] = parentsOf(element);
  return parent && isMissing && (block !== undefined || !writings.length) ? lineWriting(text, parent, true) : undefined;
}

/** The one line that holds `needle`. */
export function lineHolding(text: string, needle: RegExp): Writing | undefined {
  let offset = 0;
  const found = withoutComments(text)
    .split("\n")
    .flatMap((code, index) => {
      offset += code.length + 1;
      return needle.test(code) && !/^\s*(?:\/\/|#)/.test(code) ? { line: index + 1, offset, code } : [];
    });
  return found.length === 1 ? found[0] : undefined;
}
