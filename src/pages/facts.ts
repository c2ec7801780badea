// HTML to what the page states.
import { decodeHTML } from "entities/decode";
import { Parser } from "htmlparser2";
import type { PageFacts } from "../model/page.js";
import { LIMITS } from "../shared/limits.js";
import { articlesIn, stringsOf } from "./json-ld.js";
import { NEWS_CRAWLERS, saysNoindex } from "./noindex.js";

const MOST_VALUES = 20;

interface Tags {
  language?: string | undefined;
  canonical?: string | undefined;
  metas: [name: string, content: string][];
  headings: string[];
  scripts: string[];
}

/** Undefined past the limit on depth, with which the parser's time for each tag grows. */
function tagsOf(html: string): Tags | undefined {
  const tags: Tags = { metas: [], headings: [], scripts: [] };
  let depth = 0;
  let inertDepth = Infinity;
  let capture: { into: string[]; depth: number; text: string } | undefined;
  const parser = new Parser({
    onopentag(name, { lang, rel = "", href, type = "", content = "", ...attributes }) {
      if (++depth > LIMITS.pageDepth) parser.pause();
      if (depth > inertDepth) return;
      if (name === "template" || (capture && (name === "style" || name === "script"))) inertDepth = depth;
      else if (name === "html") tags.language ??= lang?.trim();
      else if (name === "link" && /(?:^|\s)canonical(?:\s|$)/i.test(rel)) tags.canonical ??= href?.trim();
      else if (name === "h1") capture ??= { into: tags.headings, depth, text: "" };
      else if (name === "script" && /^\s*application\/ld\+json/i.test(type))
        capture ??= { into: tags.scripts, depth, text: "" };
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
        capture.into.push(capture.text.trim());
        capture = undefined;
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

export function factsOf(bytes: Buffer, now: number): PageFacts | undefined {
  const tags = tagsOf(new TextDecoder().decode(bytes));
  if (!tags) return undefined;
  const articles = tags.scripts.flatMap(articlesIn);
  const inJsonLd = (property: string): string[] => usable(articles.flatMap((article) => stringsOf(article[property])));
  const inMeta = (meta: string): string[] =>
    usable(tags.metas.flatMap(([name, content]) => (name === meta ? content : [])));
  const noindex = tags.metas.find(([name, content]) => NEWS_CRAWLERS.includes(name) && saysNoindex(content, now));
  const titles = [...inJsonLd("headline"), ...inMeta("og:title"), ...usable(tags.headings)];
  // A copy, since a slice of a string keeps all of the page in memory.
  return structuredClone({
    noindexMeta: cut(noindex?.join(": ")),
    canonical: cut(tags.canonical),
    language: cut(tags.language),
    published: [inJsonLd("datePublished"), inMeta("article:published_time")],
    modified: [...inJsonLd("dateModified"), ...inMeta("article:modified_time")],
    // What did not survive decoding is in another encoding, and may be the one that matches.
    titles: titles.some((title) => title.includes("\uFFFD")) ? [] : titles,
    isNews: articles.some((article) => stringsOf(article["@type"]).some((type) => type.endsWith("NewsArticle"))),
  });
}
