// The articles that a site shows by itself. Each source gives the same small record.
import type { OpenSite } from "../../io/load.js";
import type { Destination } from "../../model/deployment.js";
import type { PageFacts, PageState, ShownArticle } from "../../model/page.js";
import { articlesOf } from "../../model/site.js";
import { uniqueBy } from "../../shared/collections.js";
import { isSameSiteAsAny, originOf } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { isHomePath, urlPathOf } from "../../shared/paths.js";
import type { PageContext } from "./context.js";
import { editionFolderOf } from "./editions.js";
import { readPage } from "./read.js";

/** Stands for the origin of a build that names its own nowhere. */
export const UNKNOWN_ORIGIN = "https://site.invalid";
/** To look for these on disk costs no request. */
const USUAL_FEEDS = ["feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json"];
const MOST_HOME_PAGES = 5;

/** An empty sitemap has no article to tell the site's origin. */
export const originOfSite = ({ deployment, sitemaps: [first] }: OpenSite, named: readonly string[]): string =>
  deployment.publicOrigin ?? originOf(first?.listedAs ?? "") ?? first?.origin ?? named[0] ?? UNKNOWN_ORIGIN;

/** A home page may only lead on to that of a language, which then stands for it. */
export async function readHomePage(site: OpenSite, url: URL, now: number, mayGoOn = true): Promise<PageState> {
  const place = site.deployment.pageAt(url.href);
  if (!place) return { state: "walled", reason: "is excluded." };
  const home = await readPage({ site, url, place }, now, true);
  const next = mayGoOn && home.state === "moved" && !home.facts?.feeds.length ? new URL(home.to) : url;
  const other = next.pathname === url.pathname ? undefined : await readHomePage(site, next, now, false);
  return other?.facts ? other : home;
}

export function feedsOf(site: OpenSite, homes: PageFacts[]): Destination[] {
  const { kind, base, pageAt } = site.deployment;
  const urls = [
    ...homes.flatMap(({ feeds }) => feeds.slice(0, LIMITS.feeds)),
    ...(kind === "folder" ? USUAL_FEEDS.map((name) => base + name) : []),
  ];
  const listed = site.others.filter(({ listedAs, content }) => listedAs && /rss|atom/.test(content?.root ?? ""));
  const places = [...urls.flatMap((url) => pageAt(url) ?? []), ...listed.slice(0, LIMITS.feeds)];
  return uniqueBy(places, ({ source }) => source).filter(({ failure }) => !failure);
}

async function inFeeds(site: OpenSite, homes: PageFacts[], origin: string): Promise<ShownArticle[]> {
  const feeds = feedsOf(site, homes).map(async (place) => {
    const [answer, { entriesInFeed }] = await Promise.all([
      site.load(place, { maxBytes: LIMITS.pageBytes }),
      import("../../pages/feed.js"),
    ]);
    return answer.failure ? [] : entriesInFeed(answer.body.bytes, answer.headers?.["content-type"]);
  });
  return (await Promise.all(feeds)).flat().flatMap(({ url: link = "#comment", ...entry }) => {
    // A feed of comments gives their dates, and not the articles'.
    const url = link.includes("#comment") ? undefined : URL.parse(link, origin)?.href;
    return url ? { ...entry, url, shownIn: "in a feed" } : [];
  });
}

/** A source that says more about an article comes before one that says less. */
export async function findShownArticles(site: OpenSite, context: PageContext): Promise<ShownArticle[]> {
  const { now, site: named } = context.settings;
  const { base, publicOrigin } = site.deployment;
  const origin = originOfSite(site, named);
  const folders = [...new Set(site.sitemaps.map((file) => editionFolderOf(file, site)))].filter((at) => at !== base);
  const others = folders.slice(0, MOST_HOME_PAGES).map((at) => readHomePage(site, new URL(origin + at), now));
  const homes = (await Promise.all([context.homeOf(site), ...others])).flatMap(({ facts }) => facts ?? []);

  const own = [origin, ...named, ...site.sitemaps.flatMap((file) => file.origin ?? [])];
  const isOwn = ({ url, shownIn }: ShownArticle): boolean => {
    const other = originOf(url);
    if (!other || isHomePath(urlPathOf(url) ?? base, base)) return false;
    return isSameSiteAsAny(other, own) || (!publicOrigin && shownIn !== "on the home page");
  };
  const inLists: ShownArticle[] = [
    ...context.baseline
      .flatMap(articlesOf)
      .map(({ label = "", date }) => ({ url: label, date: date?.text, shownIn: "in the baseline" as const })),
    ...(await inFeeds(site, homes, origin)),
    ...homes.flatMap(({ links }) => links.map((url) => ({ url, shownIn: "on the home page" as const }))),
    ...[...site.sitemaps, ...site.others]
      .flatMap(({ content }) => content?.recentUrls ?? [])
      .map((url) => ({ url, shownIn: "in an ordinary sitemap" as const })),
  ];
  return [...inLists.filter(isOwn), ...(site.glanceAtPages?.(origin) ?? [])];
}
