// Finds the news sitemaps of one deployment.
import { isNamedNewsSitemap } from "../../file-names.js";
import { isTwin } from "../../hosts.js";
import { LIMITS } from "../../limits.js";
import {
  articleOriginOf,
  articlesOf,
  type Link,
  reachedFrom,
  type Robots,
  type Site,
  type SiteFile,
} from "../../site.js";
import { digits, plural, quotePath } from "../../text.js";
import { Crawl } from "../crawl.js";
import type { Examiner } from "../examine.js";
import { readRobotsTxt } from "../robots-txt.js";
import { select } from "../select.js";
import { type FetchedRobots, fetchRobots, stopsGoogle } from "./robots.js";
import { placeAt, type Web } from "./web.js";

export interface Wanted {
  /** The paths of sitemaps that the user named. */
  paths: string[];
  /** The user named the site itself. */
  isSite: boolean;
}

const USUAL_PATHS = ["news-sitemap.xml", "sitemap-news.xml", "sitemap_news.xml", "sitemap.xml", "sitemap_index.xml"];
const MOST_SURVEYED = 10;

const hasNews = (crawl: Crawl): boolean => crawl.files.some(({ kind }) => kind === "news");

async function searchSite(web: Web, crawl: Crawl, robots: FetchedRobots): Promise<Link[]> {
  // Google reads only the robots.txt at the root, but a deployment under a path may bring its own.
  const lists = web.base === "/" ? [robots] : [robots, await fetchRobots(web, web.base)];
  const [links = []] = lists.map(({ place, content }) =>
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

function nothingFound(web: Web, crawl: Crawl, robots: FetchedRobots): Pick<Site, "obstacle" | "failure"> {
  const failed = [
    ...crawl.files.filter((file) => file.failure?.kind !== "absent" || file.roles.has("listed")),
    ...(robots.failure?.kind === "absent" ? [] : [robots]),
  ];
  const { place, failure } =
    failed.find((each) => each.failure && each.failure.kind !== "absent") ?? failed.find((each) => each.failure) ?? {};
  const why =
    place && failure
      ? `${quotePath(place.source)} ${failure.reason}`
      : 'Neither robots.txt nor the usual paths lead to one. Name its URL in "sitemaps".';
  return { obstacle: `No news sitemap found at ${quotePath(web.origin + web.base)}. ${why}`, failure };
}

export async function discover(web: Web, { paths, isSite }: Wanted, examiner: Examiner): Promise<Site> {
  const { site } = examiner.settings;
  const crawl = new Crawl(web, examiner, { isRemote: true });
  for (const path of paths) crawl.add(placeAt(web.origin, path), "named");
  await crawl.run();
  // Where a named sitemap cannot be had, robots.txt would only fail in the same way.
  const fetched =
    isSite || hasNews(crawl) ? await fetchRobots(web, "/") : { place: placeAt(web.origin, "/robots.txt") };
  const links = await (isSite ? searchSite(web, crawl, fetched) : surveyLines(crawl, fetched));

  const selection = select(crawl.files);
  const own = selection.sitemaps.filter(({ place, failure }) => place.origin === web.origin && !failure);
  const production = previewOf(web, selection.sitemaps, site);
  const failure = fetched.failure && stopsGoogle(fetched.failure) && own.length ? fetched.failure : undefined;
  const robots: Robots = {
    ...fetched.place,
    ...(fetched.content ?? readRobotsTxt(Buffer.alloc(0))),
    failure,
    links,
    stage: !site.length ? "unknown" : production ? "preview" : "production",
    sitemaps: failure ? [] : own.map((file) => ({ file, path: file.listedAs?.path ?? file.place.path })),
    articleOrigin: production ? articleOriginOf(own) : (own[0]?.place.servedFrom ?? web.origin),
  };
  const unexamined = crawl.files.filter(
    ({ kind, roles }) => kind === "unexamined" && (roles.has("listed") || roles.has("guessed")),
  ).length;
  const notes = [
    production &&
      `${quotePath(web.origin)} was checked as a preview of ${quotePath(production)}. Links to other hosts were read from the preview.`,
    unexamined &&
      `${plural(unexamined, "listed sitemap")} ${unexamined === 1 ? "was" : "were"} not examined. The limit is ${digits(LIMITS.fetches)}, of which ${LIMITS.otherFetches} without "news" in the path, and those are read only until they show no sign of news.`,
  ];
  return {
    ...selection,
    robots: (fetched.content ?? failure) ? [robots] : [],
    notes: notes.filter((note) => typeof note === "string"),
    store: web,
    base: web.base,
    isPreview: production !== undefined,
    ...(!selection.sitemaps.length && nothingFound(web, crawl, fetched)),
  };
}
