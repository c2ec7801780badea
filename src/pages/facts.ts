// What a page states about itself, read as Google reads it.
import type { IncomingHttpHeaders } from "node:http";
import { decodeHTML } from "entities/decode";
import type { PageFacts } from "../model/page.js";
import { LIMITS } from "../shared/limits.js";
import { ARTICLE_TYPE, isArticle, newsFirst, ownNodesIn, stringsOf } from "./json-ld.js";
import { headerSaysNoindex, NEWS_CRAWLERS, saysNoindex } from "./noindex.js";
import { type Tag, tagsIn } from "./tags.js";
import { textOf } from "./text.js";

const MOST_VALUES = 20;
const PUBLISHED_META = /^(?:(?:og:)?(?:article:)?published(?:_time)?|pub(?:lish)?[-_]?date)$/;
/** Any page may have one of these, often with the day of the build. */
const DATE_META = /^(?:dc\.)?date$/;
const FEED_TYPE = /^application\/(?:(?:rss|atom)\+xml|feed\+json)/i;
/** Google takes only a refresh with no delay for a permanent redirect. */
const INSTANT_REFRESH = /^0(?:\.0*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"'\s][^"']*)/i;

const usable = (texts: (string | undefined)[]): string[] =>
  texts
    .flatMap((text) => (text && text.length < LIMITS.comparedLength && decodeHTML(text.trim())) || [])
    .slice(0, MOST_VALUES);

/** Google ignores a canonical link in the body, one that is for another version of the page, and two that differ. */
function canonicalLinksIn(tags: Tag[], header: string | string[] = []): (string | undefined)[] {
  const inHead = tags.filter(
    ({ name, isInHead, attributes: { rel = "", hreflang, lang, media, type } }) =>
      name === "link" && isInHead && /(?:^|\s)canonical(?:\s|$)/i.test(rel) && !(hreflang ?? lang ?? media ?? type),
  );
  const inHeader = [header]
    .flat()
    .flatMap((line) => [...line.matchAll(/<([^<>]*)>([^<]*)/g)])
    .filter(([, , parameters = ""]) => /rel="?canonical/i.test(parameters) && !/(?:lang|media|type)=/.test(parameters));
  return [...inHead.map(({ attributes }) => attributes.href), ...inHeader.map(([, href]) => href)];
}

function typeOf(types: string[]): string | undefined {
  if (types.some((type) => type.endsWith("NewsArticle"))) return "NewsArticle";
  return (types.find((type) => ARTICLE_TYPE.test(type)) ?? types.find((type) => type.endsWith("CollectionPage")))
    ?.split(/[/:]/)
    .at(-1);
}

interface Reading {
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly now: number;
  readonly withLinks: boolean;
}

/** A home page is read twice: first for its feeds, and again once its public address is known. */
const tagsWithLinks = new WeakMap<Buffer, Tag[]>();

/** Undefined for a page that is nested too deeply. */
export function readFacts(bytes: Buffer, { url, headers, now, withLinks }: Reading): PageFacts | undefined {
  const tags =
    (withLinks ? tagsWithLinks.get(bytes) : undefined) ?? tagsIn(textOf(bytes, headers["content-type"]), withLinks);
  if (!tags) return undefined;
  if (withLinks) tagsWithLinks.set(bytes, tags);
  const named = (wanted: string): Tag[] => tags.filter(({ name }) => name === wanted);
  const base = URL.parse(named("base")[0]?.attributes.href ?? "", url)?.href ?? url;
  const urlsOf = (links: (string | undefined)[]): string[] => [
    ...new Set(links.flatMap((link) => (link && link.length <= LIMITS.urlLength && URL.parse(link, base)?.href) || [])),
  ];

  const metas = named("meta").map(({ attributes }) => attributes);
  const inMeta = (key: RegExp): string[] =>
    usable(metas.map(({ name, property = name ?? "", content }) => (key.test(property.toLowerCase()) ? content : "")));
  const noindex = metas.find(
    ({ name = "", content = "" }) => NEWS_CRAWLERS.includes(name.trim().toLowerCase()) && saysNoindex(content, now),
  );
  const refresh = metas.find((meta) => meta["http-equiv"]?.toLowerCase() === "refresh")?.content ?? headers.refresh;

  const nodes = named("script")
    .flatMap(({ text }) => ownNodesIn(text))
    .sort(newsFirst);
  const inJsonLd = (property: string): string[] =>
    usable(nodes.filter(isArticle).flatMap((n) => stringsOf(n[property])));
  // A list of articles has microdata for each, and some themes give a list the date of its newest article.
  const itemTypes = tags.flatMap(({ attributes: { itemtype = "" } }) => (ARTICLE_TYPE.test(itemtype) ? itemtype : []));
  const isOneItem = itemTypes.length === 1 || (!itemTypes.length && inMeta(/^og:type$/)[0] !== "website");
  const inMicrodata = (property: string): string[] =>
    usable(
      tags.map(({ attributes: { itemprop, datetime, content = datetime }, text }) =>
        isOneItem && itemprop?.split(" ").includes(property) ? (content ?? text) : "",
      ),
    );

  const headings = usable(named("h1").map(({ text }) => text));
  const headlines = [...inJsonLd("headline"), ...inMicrodata("headline"), ...inMeta(/^og:title$/), ...headings];
  const [canonical, otherCanonical] = urlsOf(canonicalLinksIn(tags, headers.link));
  // What did not survive decoding is in an encoding that only the server declares.
  const isGarbled = headlines.some((headline) => headline.includes("\uFFFD"));
  // A copy, since a slice of a string keeps all of the page in memory.
  return structuredClone({
    noindexMeta: noindex && `${noindex.name}: ${noindex.content}`.slice(0, LIMITS.urlLength),
    noindexHeader: [headers["x-robots-tag"] ?? []].flat().find((header) => headerSaysNoindex(header, now)),
    canonical: otherCanonical || canonical?.includes("%EF%BF%BD") ? undefined : canonical,
    refresh: urlsOf([INSTANT_REFRESH.exec(String(refresh).trim())?.[1]])[0],
    language: usable([named("html")[0]?.attributes.lang])[0],
    published: [
      inJsonLd("datePublished"),
      [...inMeta(PUBLISHED_META), ...(inMeta(/^og:type$/)[0] === "article" ? inMeta(DATE_META) : [])],
      inMicrodata("datePublished"),
    ],
    modified: [...inJsonLd("dateModified"), ...inMeta(/^article:modified_time$/)],
    headlines: isGarbled ? [] : headlines,
    title: usable([named("title")[0]?.text])[0],
    type: typeOf([...nodes.flatMap((node) => stringsOf(node["@type"])), ...(isOneItem ? itemTypes : [])]),
    feeds: urlsOf(named("link").map(({ attributes: { type = "", href } }) => (FEED_TYPE.test(type) ? href : ""))),
    links: urlsOf([...new Set(named("a").map(({ attributes }) => attributes.href))]),
  });
}
