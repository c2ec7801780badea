// Finds the news sitemaps of one deployment.
import { isNamedNewsSitemap } from "../../shared/paths.js";
import { isTwin } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import type { Run } from "../run.js";
import { articleOriginOf, articlesOf, type Link, reachedFrom, type Site, type SiteFile } from "../../model/site.js";
import { digits, plural, quotePath } from "../../shared/text.js";
import { Crawl } from "../crawl.js";
import { FetchQueue } from "../queue.js";
import { select } from "../select.js";
import { type FetchedRobots, fetchRobots, robotsOf } from "./robots.js";
import { placeAt, type Web } from "./web.js";

export interface Wanted {
  /** The paths of sitemaps that the user named. */
  paths: string[];
  /** The user named the site itself. */
  isSite: boolean;
}

const USUAL_PATHS = [
  "news-sitemap.xml",
  "sitemap-news.xml",
  "sitemap_news.xml",
  "sitemap.xml",
  "sitemap_index.xml",
  "sitemap-index.xml",
];
const MOST_SURVEYED = 10;

const hasNews = (crawl: Crawl): boolean => crawl.files.some(({ kind }) => kind === "news");

/** Returns the links of each robots.txt. */
async function searchSite(web: Web, crawl: Crawl, lists: FetchedRobots[]): Promise<Link[][]> {
  const links = lists.map(({ place, content }) =>
    (content?.sitemapLines ?? []).flatMap((line) => {
      // A line about another path may be about another site on this host, so its absence here is no fault.
      const isOwn = place.path.startsWith(web.base) || URL.parse(line.url, web.origin)?.pathname.startsWith(web.base);
      return crawl.follow(place, [line], isOwn ? "listed" : "guessed");
    }),
  );
  await crawl.run();
  if (hasNews(crawl)) return links;

  const guesses = USUAL_PATHS.map((path) => crawl.add(placeAt(web.origin, web.base + path), "guessed"));
  await crawl.run();
  // With nothing else to go on, what answers under a news sitemap's name is one, unless it is a catch-all page.
  const suspect = guesses.find(
    ({ kind, root, place }) => kind === "broken" && root !== "html" && isNamedNewsSitemap(place.path),
  );
  if (suspect && !hasNews(crawl)) suspect.isListedAsNews = true;
  return links;
}

/** Reads just enough of what robots.txt lists to tell whether it leads to the sitemaps that were named. */
async function surveyLines(crawl: Crawl, { place, content }: FetchedRobots): Promise<Link[]> {
  const lines = content?.sitemapLines ?? [];
  const links = crawl.follow(place, lines, "mentioned");
  const listed = reachedFrom(links);
  if (crawl.files.some((file) => file.kind === "news" && !listed.has(file))) {
    crawl.follow(place, lines.slice(0, MOST_SURVEYED), "surveyed");
    await crawl.run();
  }
  return links;
}

/** The origin that the deployment stands in for, if it is a preview. */
function previewOf(web: Web, sitemaps: SiteFile[], site: string[]): string | undefined {
  const own = [
    web.origin,
    ...sitemaps.flatMap(({ place: { servedFrom } }) =>
      servedFrom && isTwin(web.origin, servedFrom) ? servedFrom : [],
    ),
  ];
  const used = site.length
    ? site
    : [...new Set(sitemaps.flatMap(articlesOf).flatMap(({ address }) => address?.origin ?? []))];
  return used.some((origin) => own.includes(origin)) ? undefined : (site[0] ?? articleOriginOf(sitemaps));
}

function nothingFound(web: Web, { files }: Crawl, lists: FetchedRobots[]): Pick<Site, "obstacle" | "failure"> {
  const { place, failure } =
    [...files, ...lists].find((each) => each.failure && each.failure.kind !== "absent") ??
    files.find((file) => file.failure && file.roles.has("listed")) ??
    {};
  const plain = files.find(({ kind }) => kind === "other");
  let why = `Neither robots.txt nor the usual paths lead to one. Name its URL in "sitemaps".`;
  if (plain) why = `The sitemaps there, such as ${quotePath(plain.place.source)}, have no <news:news> in them.`;
  if (place && failure) why = `${quotePath(place.source)} ${failure.reason}`;
  return { obstacle: `No news sitemap found at ${quotePath(web.origin + web.base)}. ${why}`, failure };
}

function notesOn(web: Web, { files }: Crawl, sitemaps: SiteFile[], production: string | undefined): string[] {
  const notes: string[] = [];
  if (production) {
    const borrowed = sitemaps.find(({ place: { servedFrom = web.origin } }) => !isTwin(web.origin, servedFrom))?.place;
    const reading = borrowed
      ? `But ${quotePath(borrowed.source)} came from ${quotePath(borrowed.servedFrom ?? "")}, as "allow-hosts" permits, and may not be the preview's.`
      : "Links to other hosts were read from the preview.";
    notes.push(`${quotePath(web.origin)} was checked as a preview of ${quotePath(production)}. ${reading}`);
  }
  const unexamined = files.filter(
    ({ kind, roles }) => kind === "unexamined" && (roles.has("listed") || roles.has("guessed")),
  ).length;
  if (unexamined) {
    notes.push(
      `${plural(unexamined, "listed sitemap")} ${unexamined === 1 ? "was" : "were"} not examined. The limit is ${digits(LIMITS.fetches)}, of which ${LIMITS.otherFetches} without "news" in the path, and those are read only until they show no sign of news.`,
    );
  }
  return notes;
}

export async function discover(web: Web, { paths, isSite }: Wanted, run: Run): Promise<Site> {
  const { site } = run.settings;
  const crawl = new Crawl(web, run, new FetchQueue());
  for (const path of paths) crawl.add(placeAt(web.origin, path), "named");
  await crawl.run();
  // Where a named sitemap cannot be had, robots.txt would only fail in the same way.
  const folders = isSite ? [...new Set(["/", web.base])] : hasNews(crawl) ? [web.base] : [];
  const lists = await Promise.all(folders.map((folder) => fetchRobots(web, folder)));
  const links = isSite
    ? await searchSite(web, crawl, lists)
    : await Promise.all(lists.map((list) => surveyLines(crawl, list)));

  const selection = select(crawl.files);
  const { sitemaps } = selection;
  const production = previewOf(web, sitemaps, site);
  const isPreview = production !== undefined;
  // Google reads the robots.txt at the root. That of a preview under a path is the one that will be there.
  const governing = isPreview ? lists.length - 1 : 0;
  const stage = !site.length ? "unknown" : isPreview ? "preview" : "production";
  const list = lists[governing];
  return {
    ...selection,
    store: web,
    base: web.base,
    covers: () => true,
    isPreview,
    robots: list ? robotsOf(list, { web, links: links[governing] ?? [], stage, sitemaps, isPreview }) : [],
    notes: notesOn(web, crawl, sitemaps, production),
    ...(!sitemaps.length && nothingFound(web, crawl, lists)),
  };
}
