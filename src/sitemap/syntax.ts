// Turns the parser's first error into the place and the cause that a person would name.
import { fileFault, type ReadingFault } from "../model/fault.js";
import type { Element } from "../model/sitemap.js";
import { type Message, quote, say } from "../shared/message.js";
import { tag } from "../shared/text.js";
import { articleAround } from "./locs.js";
import { holdsValue, isDeclared } from "./schema/declared.js";
import { LITERAL_SECTION } from "./sniff.js";

/** Where the parser stood when it gave up. */
export interface Stop {
  reason: string;
  offset: number;
  /** Everything before this is known to be well-formed. */
  wellFormedUpTo: number;
  open: Element | undefined;
  lastClosed: Element | undefined;
}

const BAD_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(\w{1,32};)?/;
const INSTRUCTION = /<\?[^]*?(?:\?>|$)/;
const AMPERSAND_IN_MARKUP = new RegExp(`${LITERAL_SECTION.source}|${INSTRUCTION.source}|${BAD_AMPERSAND.source}`, "g");

function malformed(text: string, offset: number, message: Message): ReadingFault {
  const url = articleAround(text, offset);
  // Words in place of a URL may be a server's error.
  return { ...fileFault("xml-malformed", message, offset), article: url && !/\s/.test(url) ? url : null };
}

/** The parser reads on from a bare `&` to the next `;`, which may be anywhere. */
function badAmpersand(text: string, { wellFormedUpTo, offset }: Stop): ReadingFault | undefined {
  for (const match of text.slice(wellFormedUpTo, offset + 40).matchAll(AMPERSAND_IN_MARKUP)) {
    const at = wellFormedUpTo + match.index;
    if (!match[0].startsWith("&") || at >= offset || /^&#?\w*$/.test(text.slice(at, at + 12))) continue;
    return match[1]
      ? malformed(
          text,
          at,
          `${match[0]} is an HTML entity, which XML does not know. Write the character itself or a numeric reference.`,
        )
      : malformed(text, at, "A bare & makes the whole file unreadable. Write it as &amp; in text and in URLs.");
  }
  return undefined;
}

function badCharacter(text: string, at: number): ReadingFault | undefined {
  const code = text.charCodeAt(at);
  if (!(code < 0x20 || code >= 0xfffe) || /[\t\n\r]/.test(text.charAt(at))) return undefined;
  const name = `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return malformed(
    text,
    at,
    `The control character ${name} is not allowed in XML. Strip it before writing the sitemap.`,
  );
}

export function strayOutput(text: string, from: number, where: "before" | "after"): ReadingFault {
  const at = from + Math.max(0, text.slice(from).search(/[^ \t\r\n]/));
  const found = { "\uFEFF": "A stray byte-order mark", "<": "Other markup" }[text.charAt(at)] ?? "Other text";
  const message = `${found} stands ${where} the XML document. Something else, such as a server's warning, writes to the same output, or this is a template that was not rendered.`;
  return { ...malformed(text, at, message), isStray: true };
}

function causeOfStop(text: string, stop: Stop): ReadingFault {
  const { reason, offset, wellFormedUpTo, open, lastClosed } = stop;
  const last = Math.max(0, offset - 1);
  const tagStart = Math.max(0, text.lastIndexOf("<", last));
  const precise = ((open ?? !lastClosed) ? badAmpersand(text, stop) : undefined) ?? badCharacter(text, last);
  if (reason.includes("outside of root") || reason.includes("only one root"))
    return strayOutput(text, wellFormedUpTo, lastClosed ? "after" : "before");
  if (precise) return precise;
  if (reason.includes("unexpected close tag") && lastClosed) {
    return malformed(
      text,
      tagStart,
      say`${quote(text.slice(tagStart, offset), 60)} comes while ${tag(lastClosed.tag)} is still open. An end tag is missing or misspelt.`,
    );
  }
  if (/unclosed tag|unexpected end|must contain a root/.test(reason)) {
    const inside = open ? ` inside ${tag(open.tag)}` : "";
    return malformed(
      text,
      Math.max(0, text.trimEnd().length - 1),
      `The file ends${inside}: it was cut off, or something in it is never closed.`,
    );
  }
  if (reason.includes("at the start of the document")) {
    return malformed(text, tagStart, "The XML declaration must come first in the file, and only once.");
  }
  if (reason.includes("character entity")) {
    const at = text.lastIndexOf("&", last);
    return malformed(
      text,
      at,
      say`${quote(text.slice(at, offset), 20)} refers to a control character or to none at all, which XML does not allow.`,
    );
  }
  if (reason.includes("character in tag name")) {
    return malformed(
      text,
      tagStart,
      say`${quote(text.slice(tagStart, offset), 40)} does not start a valid tag. In text, write a bare < as &lt; instead.`,
    );
  }
  return malformed(text, last, say`The XML is not well-formed here: ${quote(reason.replace(/\.$/, ""))}.`);
}

export function explainStop(text: string, stop: Stop): ReadingFault {
  const cause = causeOfStop(text, stop);
  const { name = "" } = stop.open ?? {};
  // A program that dies prints its error where the file breaks off.
  const isInValue = isDeclared(name) && holdsValue(name) && (cause.at?.offset ?? 0) < text.trimEnd().length - 1;
  return { ...cause, isStray: !isInValue };
}
