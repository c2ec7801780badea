// Finds the news sitemaps of one URL.
import type { Doubt } from "../../model/doubt.js";
import { type Link, reachedFrom, type SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { areTwins, originOf } from "../../shared/hosts.js";
import { isUnder, urlPathOf } from "../../shared/paths.js";
import { Crawl } from "../crawl.js";
import { FetchQueue } from "../queue.js";
import type { Run } from "../run.js";
import { linksToNews, select, sharedFileDoubts } from "../select.js";
import type { Load, OpenSite } from "../store.js";
import { type Evidence, placeAt, type Target, type WebDeployment, webDeployment } from "./deployment.js";
import { type FetchedRobots, fetchRobots, robotsOf } from "./robots.js";

export interface Wanted extends Target {
  /** The path of the sitemap that the user named; none when that was a site. */
  path: string | undefined;
  /** Further paths at which a site may have a news sitemap. */
  hints: string[];
}

export interface Discovery {
  site: OpenSite;
  doubts: Doubt[];
  /** The robots.txt that governs it, as far as it answered. */
  robots: FetchedRobots;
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
async function searchSite(crawl: Crawl, lists: FetchedRobots[], { origin, base, hints }: Wanted): Promise<Link[][]> {
  const links = lists.map(({ path, rules }) =>
    (rules?.sitemapLines ?? []).flatMap((line) => {
      // A line about another path may be about another site on this host, so its absence here is no fault.
      const isOwn = isUnder(base, path) || isUnder(base, urlPathOf(line.url) ?? "");
      return crawl.follow([line], isOwn ? "listed" : "guessed");
    }),
  );
  for (const path of hints) crawl.add(placeAt(origin, path), "guessed");
  await crawl.run();
  if (!hasNews(crawl)) for (const path of USUAL_PATHS) crawl.add(placeAt(origin, base + path), "guessed");
  await crawl.run();
  return links;
}

/** Reads just enough of what robots.txt lists to tell whether it leads to the sitemaps that were named. */
async function surveyLines(crawl: Crawl, { rules }: FetchedRobots): Promise<Link[]> {
  const lines = rules?.sitemapLines ?? [];
  const links = crawl.follow(lines, "mentioned");
  const listed = reachedFrom(links);
  if (crawl.files.some((file) => file.kind === "news" && !listed.has(file)))
    crawl.follow(lines.slice(0, MOST_SURVEYED), "surveyed");
  await crawl.run();
  return links;
}

function evidenceIn({ files }: Crawl): Evidence {
  const news = files.filter(({ kind }) => kind === "news");
  return {
    articles: news
      .flatMap(({ content }) => content?.articleUrls ?? [])
      .flatMap((url) => (originOf(url) ? new URL(url) : [])),
    servedFrom: news.flatMap(({ servedFrom }) => servedFrom?.origin ?? []),
  };
}

/** Whether this deployment would have read the same files from the same places. */
const agreesWith = ({ links, files }: Crawl, { sitemapAt, refusal }: WebDeployment, presumed: WebDeployment): boolean =>
  links.every(({ url }) => {
    const [now, before] = [sitemapAt(url), presumed.sitemapAt(url)];
    return now?.source === before?.source && now?.failure === before?.failure;
  }) &&
  files.every(
    ({ source, origin, servedFrom }) =>
      !servedFrom || servedFrom.origin === origin || !refusal(new URL(source), servedFrom),
  );

/** The links of indexes that name a path above the one that they were read from. */
const movedLinks = (indexes: SiteFile[], { origin, base }: Target): Link[] =>
  indexes
    .flatMap(({ links }) => links)
    .filter(({ url, target }) => target.origin === origin && !isUnder(base, urlPathOf(url) ?? base));

function nothingFound(root: string, { files }: Crawl, lists: FetchedRobots[]): Doubt {
  const { source = "", failure } =
    [...files, ...lists].find((each) => each.failure && each.failure.kind !== "absent") ??
    files.find((file) => file.failure && file.roles.has("listed")) ??
    {};
  const ordinary = files.find(({ kind }) => kind === "other")?.source;
  return { kind: "nothing-found", target: root, failed: failure && { source, failure }, ordinary };
}

function doubtsAbout(site: OpenSite, target: Target): Doubt[] {
  const { kind, publicOrigin } = site.deployment;
  const links = linksToNews(site);
  const isOnTarget = ({ url }: Link): boolean => areTwins(originOf(url) ?? target.origin, target.origin);
  const checked = new Set(links.map((link) => link.target));
  const moved = kind === "production" || kind === "self" ? movedLinks(site.indexes, target) : [];
  return [
    // A preview may write its own host in one list and production's in another.
    ...sharedFileDoubts(
      links.filter((link) => link.target.origin === target.origin && kind !== "production"),
      publicOrigin,
      (a, b) => a.list !== b.list && (isOnTarget(a) || isOnTarget(b)),
    ),
    ...moved
      .filter((link) => checked.has(link.target) && !link.target.failure)
      .map(({ url, target: { source } }) => ({ kind: "other-path" as const, url, source })),
  ];
}

export async function discover(
  wanted: Wanted,
  open: (deployment: WebDeployment) => Load,
  run: Run,
): Promise<Discovery> {
  const { settings, budget } = run;
  const { origin, path } = wanted;
  const whole = open(webDeployment({ ...wanted, base: "/" }, settings));
  const rootRobots = fetchRobots(whole, origin);
  // A named index is confined to its folder, which may be a preview, unless the root's robots.txt vouches for it.
  const isVouched = async (): Promise<boolean | undefined> =>
    (await rootRobots).rules?.sitemapLines.some(({ url }) => urlPathOf(url) === path);
  let target = path !== undefined && wanted.base !== "/" && (await isVouched()) ? { ...wanted, base: "/" } : wanted;

  async function crawlAs(deployment: WebDeployment) {
    const [queue, confined] = [new FetchQueue(), open(deployment)];
    const load: Load = (place, appetite) => (place.path === path ? whole : confined)(place, appetite);
    const crawl = new Crawl(deployment, load, budget, (added) => queue.take(added));
    if (path !== undefined) {
      crawl.add(placeAt(origin, path), "named");
      await crawl.run();
      return { queue, crawl, lists: [await rootRobots], links: [] as Link[][] };
    }
    const lists = await Promise.all([
      rootRobots,
      ...(target.base === "/" ? [] : [fetchRobots(load, origin, target.base)]),
    ]);
    return { queue, crawl, lists, links: await searchSite(crawl, lists, target) };
  }

  const forget = budget.mark();
  const presumed = webDeployment(target, settings);
  let { queue, crawl, lists, links } = await crawlAs(presumed);
  // A named file's folder is a site of its own only if its links had to be moved there.
  if (path !== undefined && !movedLinks(crawl.files, target).length) target = { ...target, base: "/" };
  const deployment = webDeployment(target, settings, evidenceIn(crawl));
  if (!agreesWith(crawl, deployment, presumed)) {
    forget();
    ({ queue, crawl, lists, links } = await crawlAs(deployment));
  }
  crawl.deployment = deployment;

  // Google reads the robots.txt at the root. That of a preview under a path is the one that will be there.
  const hasOwnRobots = deployment.kind === "preview" && target.base !== "/";
  const robots = hasOwnRobots
    ? (lists[1] ?? (await fetchRobots(open(deployment), origin, target.base)))
    : await rootRobots;
  const listed = path === undefined ? (links[lists.indexOf(robots)] ?? []) : await surveyLines(crawl, robots);

  const site = { ...select(crawl), load: open(deployment) };
  const readable = crawl.files.filter(({ kind }) => kind === "news" || kind === "index");
  for (const [host, governed] of groupBy(readable, (file) => file.origin ?? origin)) {
    const isPreview = deployment.kind === "preview" || deployment.kind === "server";
    const servedFrom = governed[0].servedFrom?.origin;
    if (host === origin)
      site.robots.push(...robotsOf(robots, listed, governed, isPreview ? deployment.publicOrigin : servedFrom));
    else site.robots.push(...robotsOf(await fetchRobots(site.load, host), [], governed, host));
  }

  const doubts = doubtsAbout(site, target);
  if (!site.sitemaps.length) doubts.unshift(nothingFound(origin + (path ?? target.base), crawl, lists));
  else if (queue.hasCutOffNews)
    doubts.push({ kind: "fetch-limit", target: deployment.root, unexamined: site.unexamined });
  // A server's own error is a finding. With no answer at all, nobody knows what else robots.txt lists.
  const { source, failure } = robots;
  if (path === undefined && site.sitemaps.length && failure && (!failure.status || failure.status === 429))
    doubts.push({ kind: "unreadable", source, failure });
  return { site, doubts, robots };
}
