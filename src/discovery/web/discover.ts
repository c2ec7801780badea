// Finds the news sitemaps of one URL.
import { isPreview } from "../../model/deployment.js";
import type { Doubt } from "../../model/doubt.js";
import { type Link, reachedFrom, type Robots, type SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { GateError } from "../../shared/errors.js";
import { isUrl, originOf } from "../../shared/hosts.js";
import { urlMeantBy } from "../../shared/misjoins.js";
import { isUnder, urlPathOf } from "../../shared/paths.js";
import { quotePath } from "../../shared/text.js";
import { Crawl } from "../crawl.js";
import { FetchQueue } from "../queue.js";
import type { Run } from "../../config/run.js";
import { select } from "../select.js";
import type { Load, OpenSite } from "../../io/load.js";
import { type Evidence, placeAt, type Target, type WebDeployment, webDeployment } from "./deployment.js";
import { doubtsAbout, movedLinks, type Walk } from "./doubts.js";
import { type FetchedRobots, fetchRobots, robotsOf } from "./robots.js";

export interface Wanted extends Target {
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
const MOST_WALKS = 3;

const hasNews = (crawl: Crawl): boolean => crawl.files.some(({ kind }) => kind === "news");

/** Returns the links of each robots.txt. */
async function searchSite(crawl: Crawl, lists: FetchedRobots[], { origin, base, hints }: Wanted): Promise<Link[][]> {
  const links = lists.map(({ path, rules }) =>
    (rules?.sitemapLines ?? []).flatMap((line) => {
      // A line about another path may be about another site on this host, so its absence here is no fault.
      const isOwn = isUnder(base, path) || isUnder(base, urlPathOf(urlMeantBy(line.url, [origin])) ?? "");
      return crawl.follow([line], isOwn ? "listed" : "guessed");
    }),
  );
  await crawl.run();
  if (!hasNews(crawl)) for (const path of USUAL_PATHS) crawl.add(placeAt(origin, base + path), "guessed");
  for (const path of hints) crawl.add(placeAt(origin, path), "guessed").roles.add("routed");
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

function addEvidence({ articles, servedFrom }: Evidence, { files }: Crawl): void {
  for (const file of files.filter(({ kind }) => kind === "news")) {
    for (const url of file.content?.articleUrls ?? []) if (originOf(url)) articles.push(new URL(url));
    if (file.servedFrom) servedFrom.push(file.servedFrom.origin);
  }
}

/** Whether this deployment would have read the same files from the same places. */
const agreesWith = ({ links, files }: Crawl, { sitemapAt, refusal }: WebDeployment, presumed: WebDeployment): boolean =>
  links.every(({ url }) => {
    const [now, before] = [sitemapAt(url), presumed.sitemapAt(url)];
    return now?.source === before?.source && now?.failure === before?.failure;
  }) &&
  files.every(({ source, origin, servedFrom, failure }) => {
    const to = servedFrom ?? (failure?.location && isUrl(failure.location) ? new URL(failure.location) : undefined);
    return !to || to.origin === origin || !refusal(new URL(source), to) === !presumed.refusal(new URL(source), to);
  });

/** A route's own path, where a rewrite serves it under a public one too. */
const isRewritten = (file: SiteFile, { files }: Crawl): boolean =>
  file.kind === "news" &&
  file.roles.has("routed") &&
  !file.listedAs &&
  files.some((other) => !other.roles.has("routed") && other.content?.text === file.content?.text);

async function walk(
  wanted: Wanted,
  deployment: WebDeployment,
  load: Load,
  rootRobots: Promise<FetchedRobots>,
  run: Run,
): Promise<Walk> {
  const { origin, base, path } = wanted;
  const queue = new FetchQueue();
  const crawl = new Crawl(deployment, load, run, (added) => queue.take(added));
  if (path !== undefined) {
    crawl.add(placeAt(origin, path), "named");
    const [robots] = await Promise.all([rootRobots, crawl.run()]);
    return { crawl, queue, lists: [robots], links: [] };
  }
  const lists = await Promise.all([rootRobots, ...(base === "/" ? [] : [fetchRobots(load, origin, base)])]);
  return { crawl, queue, lists, links: await searchSite(crawl, lists, wanted) };
}

/** The target's robots.txt, and that of each other host whose sitemaps were read as written. */
async function robotsFor(
  { files, deployment }: Crawl,
  own: FetchedRobots,
  links: Link[],
  load: Load,
): Promise<Robots[]> {
  const readable = files.filter(({ kind }) => kind === "news" || kind === "index");
  const all: Robots[] = [];
  for (const [origin, governed] of groupBy(readable, (file) => file.origin ?? "")) {
    const articleOrigin = isPreview(deployment) ? deployment.publicOrigin : governed[0].servedFrom?.origin;
    if (origin === own.origin) all.push(...robotsOf(own, links, governed, articleOrigin));
    else all.push(...robotsOf(await fetchRobots(load, origin), [], governed, origin));
  }
  return all;
}

export async function discover(asked: Wanted, open: (deployment: WebDeployment) => Load, run: Run): Promise<Discovery> {
  const { origin, path } = asked;
  const atRoot = { ...asked, base: "/" };
  const rootRobots = fetchRobots(open(webDeployment(atRoot, run.settings)), origin);

  // A named index is confined to its folder, which may be a preview, unless the root's robots.txt leads to it.
  const isVouched =
    path !== undefined &&
    asked.base !== "/" &&
    (await rootRobots).rules?.sitemapLines.some(({ url }) => urlPathOf(url) === path);
  let wanted = isVouched ? atRoot : asked;
  const forget = run.budget.mark();
  const evidence: Evidence = { articles: [], servedFrom: [] };
  let deployment = webDeployment(wanted, run.settings);
  let walked: Walk;
  // What was read tells what the target is, and that may lead its links elsewhere. The evidence only grows.
  for (let walks = 1; ; walks++) {
    const presumed = deployment;
    walked = await walk(wanted, presumed, open(presumed), rootRobots, run);
    // A named file's folder is a site of its own only if its links had to be moved there.
    if (path !== undefined && !movedLinks(walked.crawl.files, wanted).length) wanted = atRoot;
    addEvidence(evidence, walked.crawl);
    deployment = webDeployment(wanted, run.settings, evidence);
    if (agreesWith(walked.crawl, deployment, presumed)) break;
    if (walks === MOST_WALKS)
      throw new GateError(`It cannot be told whether ${quotePath(origin)} is production or a preview. Set "site".`);
    forget();
  }
  const load = open(deployment);
  const { crawl, lists, links } = walked;
  crawl.deployment = deployment;

  // Google reads the robots.txt at the root. That of a preview under a path is the one that will be there.
  const hasOwnRobots = deployment.kind === "preview" && wanted.base !== "/";
  const robots = hasOwnRobots ? (lists[1] ?? (await fetchRobots(load, origin, wanted.base))) : await rootRobots;
  const listed = path === undefined ? (links[lists.indexOf(robots)] ?? []) : await surveyLines(crawl, robots);
  const site = {
    ...select(crawl, (file) => isRewritten(file, crawl)),
    load,
    robots: await robotsFor(crawl, robots, listed, load),
  };
  return { site, robots, doubts: doubtsAbout(site, wanted, walked, robots) };
}
