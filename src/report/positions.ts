// Offsets to lines, columns and excerpts.
import type { Fault } from "../model/fault.js";
import { groupBy } from "../shared/collections.js";
import { ELLIPSIS, shorten } from "../shared/text.js";

interface Position {
  line: number;
  column: number;
  excerpt?: string;
}

const EXCERPT_LENGTH = 160;
const LOOK_BACK = 60;
const LF = 10;
const CR = 13;

/** An element from its start tag to its end tag, on one line; or the text around any other place, such as a server's warning. */
function excerptAt(text: string, offset: number, lineStart: number): string {
  const ahead = text.slice(offset, offset + 4 * EXCERPT_LENGTH);
  const name = /^<([^\s<>/?!]+)(?:[\s/?!][^<>]*)?>/.exec(ahead)?.[1];
  if (name === undefined || name === "br") {
    const start = Math.max(lineStart, offset - LOOK_BACK);
    const before = text
      .slice(start, offset)
      .replace(/^[\uDC00-\uDFFF]/, "")
      .trimStart();
    return (
      (start > lineStart ? ELLIPSIS : "") +
      shorten(before + (/^[^\r\n]*/.exec(ahead)?.[0] ?? ""), EXCERPT_LENGTH).trimEnd()
    );
  }
  const isEmpty = ahead[ahead.indexOf(">") - 1] === "/";
  const end = ahead.indexOf(isEmpty ? "/>" : `</${name}>`);
  const element = end < 0 ? ahead : ahead.slice(0, ahead.indexOf(">", end) + 1);
  const flat = element.replace(/[ \t\r\n]+/g, " ").replace(/(?<=>) | (?=<)/g, "");
  return flat.length <= EXCERPT_LENGTH && end < 0 && offset + ahead.length < text.length
    ? flat + ELLIPSIS
    : shorten(flat, EXCERPT_LENGTH);
}

/** Stray text is known by the end of the tag before it, and a line's end by its first character. */
function startFor(text: string, offset: number): number {
  let start = offset;
  while (text[offset - 1] === ">" && /[ \t\r\n]/.test(text.charAt(start))) start++;
  return text.startsWith("\r\n", start - 1) && start > 0 ? start - 1 : start;
}

/** One pass over each file, however many faults it has. Columns count UTF-16 units, as editors do. */
export function positionsOf(faults: Fault[]): Map<Fault, Position> {
  // A fault of a whole file is at its start.
  const positions = new Map<Fault, Position>();
  for (const fault of faults) if (fault.in.content) positions.set(fault, { line: 1, column: 1 });
  const placed = faults.filter((fault) => fault.in.content?.text && fault.at);
  for (const own of groupBy(placed, (fault) => fault.in.source).values()) {
    const text = own[0].in.content?.text ?? "";
    const starts = own.map((fault) => ({ fault, start: startFor(text, fault.at?.offset ?? 0) }));
    let [line, lineStart, at] = [1, 0, 0];
    for (const { fault, start } of starts.sort((a, b) => a.start - b.start)) {
      for (; at < start; at++) {
        const code = text.charCodeAt(at);
        if (code === LF || (code === CR && text.charCodeAt(at + 1) !== LF)) {
          line++;
          lineStart = at + 1;
        }
      }
      positions.set(fault, { line, column: start - lineStart + 1, excerpt: excerptAt(text, start, lineStart) });
    }
  }
  return positions;
}
