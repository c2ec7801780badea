// Tells what a text is without parsing it, so that a broken sitemap is recognised too.
import { isUtf8 } from "node:buffer";
import type { ReadingFault } from "../model/fault.js";
import type { Content, Root } from "../model/sitemap.js";
import { articleUrlsIn } from "./locs.js";
import { familyOfUri } from "./namespaces.js";

/** An unclosed section runs to the end, which keeps every search linear. */
export const LITERAL_SECTION = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)/g;

const FIRST_TAG = /<(?:[\w.-]{1,64}:)?([A-Za-z_][\w.-]{0,64})/;
const SITEMAP_ROOT = /<(?:[\w.-]{1,64}:)?(urlset|sitemapindex)(?![\w.:-])/i;
/** What a server prints around a warning, before the sitemap that it goes on to write. */
const HTML_FRAGMENT = /^(?:br|b|p|div|font|pre|span|table|h[1-6]|script|style|link|meta|a|hr)$/i;

/** `replace` would hold a record of every match at once, and a file may have millions. */
export function withoutSections(text: string): string {
  let rest = "";
  let parts: string[] = [];
  let from = 0;
  for (const { 0: section, index } of text.matchAll(LITERAL_SECTION)) {
    if (parts.push(text.slice(from, index)) > 10_000) [rest, parts] = [rest + parts.join(""), []];
    from = index + section.length;
  }
  return rest + parts.join("") + text.slice(from);
}

/** The text without comments and CDATA, and without the zero bytes that UTF-16 puts between letters. */
function markupOf(text: string): string {
  const markup = withoutSections(text);
  return /^[^]{0,8}\0/.test(markup) ? markup.replace(/\0+/g, "") : markup;
}

/** The first tag may be part of a message that was printed before the document. */
const mayBeServerOutput = (markup: string): boolean =>
  HTML_FRAGMENT.test(firstTagOf(markup)) || /^\s*[!-;=-~]/.test(markup);

function rootOf(markup: string): Root {
  const first = FIRST_TAG.exec(markup)?.[1]?.toLowerCase();
  if (first?.startsWith("urlset")) return "urlset";
  if (first === "sitemapindex") return first;
  if (/^\s*[{[]\s*["{[\]}]/.test(markup) && !/^\s*\{\{/.test(markup)) return "json";
  if (first === undefined) {
    if (/<!doctype html/i.test(markup)) return "html";
    if (/^\s*https?:\/\/\S+[ \t]*(?:[\r\n]|$)/i.test(markup)) return "urls";
    return markup.replace(/<\?[^<>]*>/g, "").trim() ? "text" : "empty";
  }
  const laterRoot = mayBeServerOutput(markup) ? SITEMAP_ROOT.exec(markup)?.[1]?.toLowerCase() : undefined;
  if (laterRoot) return laterRoot as Root;
  if (HTML_FRAGMENT.test(first)) return "html";
  if (/^(?:html|head|body|title)$/.test(first) || /^\s*<!doctype html/i.test(markup)) return "html";
  return first === "rss" || first === "rdf" ? "rss" : first === "feed" ? "atom" : "xml";
}

const firstTagOf = (markup: string): string => FIRST_TAG.exec(markup)?.[0].slice(1) ?? "";

/** True when the start of a file proves that it is no sitemap. Its last tag may be cut short, and does not count. */
export function isOtherDocument(head: Buffer): boolean {
  const start = markupOf(head.toString("latin1", 0, 4096));
  const markup = start.slice(0, start.lastIndexOf(">") + 1);
  return !["urlset", "sitemapindex", "empty", "text"].includes(rootOf(markup)) && !mayBeServerOutput(markup);
}

/** False only where decoding the bytes would show nothing of a sitemap. UTF-16 has a zero byte at its start. */
export const maySpeakOfSitemaps = (bytes: Buffer): boolean =>
  ["rlset", "RLSET", "rlSet", "itemap", "ITEMAP", "news:news"].some((word) => bytes.includes(word)) ||
  bytes.subarray(0, 8).includes(0);

/** Whether a sitemap or an index has its end tag. Anything else has no end to tell by, but is not empty. */
export function isWhole(bytes: Buffer): boolean {
  const root = rootOf(markupOf(bytes.toString("latin1", 0, 4096)));
  if (root !== "urlset" && root !== "sitemapindex") return root !== "empty";
  const tail = bytes.toString("latin1", Math.max(0, bytes.length - 65_536));
  return /<\/(?:[\w.-]{1,64}:)?(?:urlset|sitemapindex)\s*>|<(?:urlset|sitemapindex)[^<>]*\/>/i.test(tail);
}

function newsPrefixesOf(markup: string): Set<string> {
  const prefixes = new Set<string>();
  for (const [, prefix = "", uri = ""] of markup.matchAll(/xmlns:([\w.-]{1,64})\s*=\s*["']([^"'<]*)/g)) {
    if (familyOfUri(uri) === "news") prefixes.add(prefix);
  }
  return prefixes;
}

function hasNewsElements(markup: string): boolean {
  if (/<(?:news:|(?:[\w.-]{1,64}:)?news[\s/>])/i.test(markup)) return true;
  const prefixes = newsPrefixesOf(markup);
  if (!prefixes.size) return false;
  for (const [, prefix = ""] of markup.matchAll(/<([\w.-]{1,64}):/g)) if (prefixes.has(prefix)) return true;
  return false;
}

export function contentOf(bytes: Buffer, fault?: ReadingFault): Content {
  const text = new TextDecoder().decode(bytes);
  const markup = markupOf(text);
  const root = rootOf(markup);
  // Other XML may well have a <news> of its own.
  const hasNews =
    root === "urlset" || root === "sitemapindex" ? hasNewsElements(markup) : /<news:news[\s>]/.test(markup);
  return {
    text,
    root,
    firstTag: firstTagOf(markup),
    isUtf8: isUtf8(bytes),
    hasEntries: /<(?:[\w.-]{1,64}:)?url[\s>]/.test(markup),
    hasNews,
    declaresNews: hasNews || newsPrefixesOf(markup.slice(0, 65_536)).size > 0,
    articleUrls: hasNews ? articleUrlsIn(text) : [],
    fault,
  };
}
