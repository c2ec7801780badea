// Changes to a sitemap's text that leave every other character as it is.
import type { Range } from "../model/location.js";
import { declaredEncoding } from "./locs.js";

export interface Edit {
  offset: number;
  end: number;
  text: string;
}

/** ASCII means the same in whichever encoding the file declares, and a reference can stand for any other character. */
function inEncodingOf(text: string, value: string): string {
  if (/^utf-?8$/i.test(declaredEncoding(text) ?? "utf-8")) return value;
  return value.replace(/[^\0-\x7F]/gu, (character) => `&#${character.codePointAt(0) ?? 0};`);
}

const escape = (text: string, value: string): string =>
  inEncodingOf(text, value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"));

/** Tags and comments are matched only to be skipped. The group is a piece of the value. */
const PIECE = /<!--[^]*?(?:-->|$)|(<!\[CDATA\[[^]*?(?:\]\]>|$)|[^< \t\r\n]+)|<(?:[^<>"']|"[^<"]*"|'[^<']*')*>/g;

/** Keeps the blank space and the comments around the value, and its CDATA. */
export function setValue(text: string, { offset, end }: Range, value: string): Edit {
  const element = text.slice(offset, end);
  let from: number | undefined;
  let to = element.lastIndexOf("</");
  for (const { 1: piece, index } of element.matchAll(PIECE)) {
    if (!piece) continue;
    from ??= index;
    to = index + piece.length;
  }
  from ??= to;
  const isCdata =
    element.startsWith("<![CDATA[", from) && !value.includes("]]>") && inEncodingOf(text, value) === value;
  return { offset: offset + from, end: offset + to, text: isCdata ? `<![CDATA[${value}]]>` : escape(text, value) };
}

export function setAttribute(text: string, { offset, end }: Range, name: string, value: string): Edit | undefined {
  const [, before, old] =
    new RegExp(String.raw`^([^]*?\s${name}\s*=\s*["'])([^"']*)`).exec(text.slice(offset, end)) ?? [];
  const from = offset + (before?.length ?? 0);
  return old === undefined ? undefined : { offset: from, end: from + old.length, text: escape(text, value) };
}

/** An element that has its lines to itself is removed with those lines. */
export function remove(text: string, { offset, end = offset }: Range): Edit {
  const indent = /(?<=[\r\n])[ \t]*$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[0];
  const lineEnd = /^[ \t]*(?:\r\n?|\n)/.exec(text.slice(end, end + 200))?.[0];
  const isAlone = indent !== undefined && lineEnd !== undefined;
  return isAlone ? { offset: offset - indent.length, end: end + lineEnd.length, text: "" } : { offset, end, text: "" };
}

/** Of edits that overlap, the outer or the earlier is made. */
export function applyEdits<E extends Edit>(text: string, edits: E[]): { text: string; made: E[] } {
  const made: E[] = [];
  const parts: string[] = [];
  let from = 0;
  for (const edit of edits.toSorted((a, b) => a.offset - b.offset || b.end - a.end)) {
    if (edit.offset < from || text.slice(edit.offset, edit.end) === edit.text) continue;
    parts.push(text.slice(from, edit.offset), edit.text);
    from = edit.end;
    made.push(edit);
  }
  return { text: parts.join("") + text.slice(from), made };
}
