// Picks out the tags by which an HTML page says something about itself.
import { Parser } from "htmlparser2";
import { LIMITS } from "../shared/limits.js";

export interface Tag {
  readonly name: string;
  readonly attributes: Partial<Record<string, string>>;
  readonly isInHead: boolean;
  /** Kept for a headline, a title and JSON-LD. */
  text: string;
}

const STATING_NAMES = new Set(["html", "base", "meta", "link", "title", "h1"]);
/** The start of each such tag. No parser need read the text after the last one, which is most of many pages. */
const STATING_TEXT = /<(?:html|base|meta|link|title|h1)\b|ld\+json|item(?:prop|type)/gi;
/** Google runs scripts, so it does not obey what is in `noscript`. A picture has a `title` of its own. */
const INERT_NAMES = new Set(["template", "noscript", "svg", "style", "script"]);
const MOST_TAGS = 5000;

/** Undefined past the limit on depth, with which the parser's time for each tag grows. */
export function tagsIn(html: string, withLinks: boolean): Tag[] | undefined {
  const tags: Tag[] = [];
  let end = withLinks ? html.length : 0;
  if (!withLinks) for (const { index } of html.matchAll(STATING_TEXT)) end = index;
  let [depth, inertDepth, isInHead] = [0, Infinity, true];
  let open: { tag: Tag; depth: number } | undefined;

  const parser = new Parser({
    onopentag(name, attributes) {
      if (++depth > LIMITS.pageDepth || (!open && parser.startIndex > end) || tags.length > MOST_TAGS) parser.pause();
      if (depth > inertDepth) return;
      const { type = "", itemprop, itemtype } = attributes;
      const isJsonLd = name === "script" && /^\s*application\/ld\+json/i.test(type);
      if (INERT_NAMES.has(name) && (open ?? !isJsonLd)) inertDepth = depth;
      if (name === "body" || name === "h1") isInHead = false;
      const hasText = isJsonLd || name === "h1" || name === "title" || itemprop === "headline";
      if (!hasText && !STATING_NAMES.has(name) && !(itemprop ?? itemtype) && !(withLinks && name === "a")) return;
      const tag = { name, attributes, isInHead, text: "" };
      tags.push(tag);
      if (hasText) open ??= { tag, depth };
    },
    ontext(text) {
      if (open && depth < inertDepth) open.tag.text += text;
    },
    onclosetag() {
      if (open?.depth === depth) open = undefined;
      if (depth-- === inertDepth) inertDepth = Infinity;
    },
  });
  parser.end(html);
  return depth > LIMITS.pageDepth ? undefined : tags;
}
