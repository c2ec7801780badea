// HTML to what the page states.
import { decodeHTML } from "entities/decode";
import { Parser } from "htmlparser2";
import type { PageFacts } from "../model/page.js";
import { LIMITS } from "../shared/limits.js";
import { hasType, isArticle, type Node, ownNodesIn, stringsOf } from "./json-ld.js";
import { NEWS_CRAWLERS, saysNoindex } from "./noindex.js";

const MOST_VALUES = 20;
/** The start of each tag that states something. */
const STATING_TAG = /<(?:html|meta|link|h1)\b|ld\+json/gi;

interface Tags {
  language?: string | undefined;
  canonical?: string | undefined;
  metas: [name: string, content: string][];
  feeds: string[];
  headings: string[];
  nodes: Node[];
  /** The rest of the page can change no finding. */
  isComplete: boolean;
}

/** Undefined past the limit on depth, with which the parser's time for each tag grows. */
function tagsOf(html: string, headline: string): Tags | undefined {
  const tags: Tags = { metas: [], feeds: [], headings: [], nodes: [], isComplete: false };
  let lastStating = 0;
  for (const { index } of html.matchAll(STATING_TAG)) lastStating = index;
  let depth = 0;
  let inertDepth = Infinity;
  let hasCanonicalInHead = false;
  let capture: { name: string; depth: number; text: string } | undefined;

  /** A robots tag stands beside the canonical link, and some frameworks send both late, in the body. */
  const hasAllFacts = (): boolean =>
    hasCanonicalInHead &&
    // A page that is not listed counts only as a NewsArticle, which may follow a plugin's BlogPosting.
    (headline !== "" || typeOf(tags.nodes) === "news") &&
    tags.nodes.some((node) => isArticle(node) && node.datePublished !== undefined) &&
    [...tags.headings, ...tags.nodes.flatMap((node) => stringsOf(node.headline))].some((text) =>
      text.includes(headline),
    );

  const parser = new Parser({
    onopentag(name, { lang, rel = "", href, type = "", content = "", ...attributes }) {
      if (++depth > LIMITS.pageDepth || (!capture && parser.startIndex > lastStating)) parser.pause();
      if (depth > inertDepth) return;
      if (name === "template" || (capture && (name === "style" || name === "script"))) inertDepth = depth;
      else if (name === "html") tags.language ??= lang?.trim();
      else if (name === "body") hasCanonicalInHead = tags.canonical !== undefined;
      else if (name === "link" && /(?:^|\s)canonical(?:\s|$)/i.test(rel)) tags.canonical ??= href?.trim();
      else if (name === "link" && href && /^application\/(?:rss|atom)\+xml/i.test(type)) tags.feeds.push(href.trim());
      else if (name === "h1" || (name === "script" && /^\s*application\/ld\+json/i.test(type)))
        capture ??= { name, depth, text: "" };
      else if (name === "meta") {
        for (const key of [attributes.name, attributes.property])
          if (key) tags.metas.push([key.trim().toLowerCase(), content.trim()]);
      }
    },
    ontext(text) {
      if (capture && depth < inertDepth) capture.text += text;
    },
    onclosetag() {
      if (capture?.depth === depth) {
        if (capture.name === "h1") tags.headings = [...tags.headings, capture.text.trim()].slice(0, MOST_VALUES);
        else tags.nodes = [...tags.nodes, ...ownNodesIn(capture.text)].slice(0, MOST_VALUES);
        capture = undefined;
        tags.isComplete = hasAllFacts();
        if (tags.isComplete) parser.pause();
      }
      if (depth-- === inertDepth) inertDepth = Infinity;
    },
  });
  parser.end(html);
  return depth > LIMITS.pageDepth ? undefined : tags;
}

const cut = (text: string | undefined): string | undefined => text?.slice(0, LIMITS.urlLength);

const usable = (texts: string[]): string[] =>
  texts
    .filter((text) => text && text.length < LIMITS.comparedLength)
    .slice(0, MOST_VALUES)
    .map((text) => decodeHTML(text));

function typeOf(nodes: Node[]): PageFacts["type"] {
  if (nodes.some((node) => hasType(node, /NewsArticle$/))) return "news";
  if (nodes.some(isArticle)) return "article";
  return nodes.some((node) => hasType(node, /CollectionPage$/)) ? "listing" : undefined;
}

/** `bytes` may be the start of a page. `headline` is the one that the sitemap gives, if any. */
export function readFacts(
  bytes: Buffer,
  now: number,
  headline = "",
): { facts: PageFacts; isComplete: boolean } | undefined {
  const tags = tagsOf(new TextDecoder().decode(bytes), headline);
  if (!tags) return undefined;
  const articles = tags.nodes.filter(isArticle);
  const inJsonLd = (property: string): string[] => usable(articles.flatMap((article) => stringsOf(article[property])));
  const inMeta = (meta: string): string[] =>
    usable(tags.metas.flatMap(([name, content]) => (name === meta ? content : [])));
  const noindex = tags.metas.find(([name, content]) => NEWS_CRAWLERS.includes(name) && saysNoindex(content, now));
  const titles = [...inJsonLd("headline"), ...inMeta("og:title"), ...usable(tags.headings)];
  // A copy, since a slice of a string keeps all of the page in memory.
  const facts = structuredClone({
    noindexMeta: cut(noindex?.join(": ")),
    canonical: cut(tags.canonical),
    language: cut(tags.language),
    published: [inJsonLd("datePublished"), inMeta("article:published_time")],
    modified: [...inJsonLd("dateModified"), ...inMeta("article:modified_time")],
    // What did not survive decoding is in another encoding, and may be the one that matches.
    titles: titles.some((title) => title.includes("\uFFFD")) ? [] : titles,
    type: typeOf(tags.nodes),
    feeds: usable(tags.feeds),
  });
  return { facts, isComplete: tags.isComplete };
}
