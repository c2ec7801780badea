// HTML to what the page states.
import { decodeHTML } from "entities/decode";
import { Parser } from "htmlparser2";
import { articlesIn, stringsOf } from "./json-ld.js";
import type { PageFacts } from "./model.js";
import { NEWS_CRAWLERS, saysNoindex } from "./noindex.js";

/** The parser's time grows with the square of the depth. */
const DEEPEST = 2000;
const MOST_VALUES = 20;

interface Tags {
  language?: string | undefined;
  canonical?: string | undefined;
  metas: [name: string, content: string][];
  headings: string[];
  scripts: string[];
}

function tagsOf(html: string): Tags {
  const tags: Tags = { metas: [], headings: [], scripts: [] };
  let depth = 0;
  let inertDepth = Infinity;
  let capture: { into: string[]; depth: number; text: string } | undefined;
  const parser = new Parser({
    onopentag(name, { lang, rel = "", href, type = "", content = "", ...attributes }) {
      if (++depth > DEEPEST) parser.pause();
      if (depth > inertDepth) return;
      if (name === "template") inertDepth = depth;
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
      if (capture) capture.text += text;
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
  return tags;
}

export function factsOf(bytes: Buffer): PageFacts {
  const { language, canonical, metas, headings, scripts } = tagsOf(new TextDecoder().decode(bytes));
  const articles = scripts.flatMap(articlesIn);
  const stated = (property: string, meta: string, more: string[] = []): string[] =>
    [
      ...articles.flatMap((article) => stringsOf(article[property])),
      ...metas.flatMap(([name, content]) => (name === meta ? content : [])),
      ...more,
    ]
      // What did not survive decoding is in another encoding, and cannot be compared.
      .filter((text) => text && text.length < 2000 && !text.includes("\uFFFD"))
      .slice(0, MOST_VALUES)
      .map((text) => decodeHTML(text));
  const noindex = metas.find(([name, content]) => NEWS_CRAWLERS.includes(name) && saysNoindex(content));
  // A copy, since a slice of a string keeps all of the page in memory.
  return structuredClone({
    noindexMeta: noindex?.join(": "),
    canonical,
    language,
    published: stated("datePublished", "article:published_time"),
    modified: stated("dateModified", "article:modified_time"),
    titles: stated("headline", "og:title", headings),
    headline: articles.length === 1 ? stated("headline", "")[0] : undefined,
  });
}
