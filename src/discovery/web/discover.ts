// Finds the news sitemaps of one URL.
import type { Doubt } from "../../model/doubt.js";
import type { FindGenerators } from "../../model/generator.js";
import { type Link, reachedFrom, type SiteFile } from "../../model/site.js";
import { GateError } from "../../shared/errors.js";
import { isUrl, originOf } from "../../shared/hosts.js";
import { urlMeantBy } from "../../shared/misjoins.js";
import { isUnder, urlPathOf } from "../../shared/paths.js";
import { quotePath, say } from "../../shared/message.js";
import { Crawl } from "../crawl.js";
import { addQuietSitemaps } from "../quiet-day.js";
import type { Run } from "../../config/run.js";
import { selectFiles } from "../select.js";
import type { Load, OpenSite } from "../../io/load.js";
import { workAhead } from "./ahead.js";
import { type SitemapUrls, placeAt, type Target, type WebDeployment, webDeployment } from "./deployment.js";
import { doubtsAbout, movedLinks, nothingFoundAt } from "./doubts.js";
import { doubtsAboutRoutes, hasNoParameter, pathUnder } from "./routes.js";
import { FetchQueue } from "./queue.js";
import { type FetchedRobots, fetchRobots, robotsFor } from "./robots.js";

type Wanted = Target & { findGenerators: FindGenerators };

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
const MOST_LOOKED_INTO = 10;
const MOST_WALKS = 3;

/** One crawl of the target. */
interface Walk {
  crawl: Crawl;
  queue: FetchQueue;
  /** The robots.txt at the root and, for a site under a path, its own; and where each leads. */
  lists: Map<FetchedRobots, Link[]>;
}

const isNews = ({ kind }: SiteFile): boolean => kind === "news";

function followRobots(crawl: Crawl, { source, path, rules }: FetchedRobots, { origin, base }: Target): Link[] {
  return (rules?.sitemapLines ?? []).flatMap((line) => {
    // A line about another path may be about another site on this host, so its absence here is no fault.
    const isOwn = isUnder(base, path) || isUnder(base, urlPathOf(urlMeantBy(line.url, [origin])) ?? "");
    return crawl.follow([line], source, isOwn ? "list" : "guess");
  });
}

async function walk(
  wanted: Wanted,
  deployment: WebDeployment,
  load: Load,
  rootRobots: Promise<FetchedRobots>,
  run: Run,
): Promise<Walk> {
  const { origin, base, path, server } = wanted;
  const queue = new FetchQueue();
  const crawl: Crawl = new Crawl(deployment, load, run, (added) => {
    workAhead(crawl.files, run);
    return queue.take(added, crawl.files.some(isNews));
  });
  if (path !== undefined) {
    crawl.add(placeAt(origin, path), { foundBy: "name" });
    const [robots] = await Promise.all([rootRobots, crawl.run()]);
    return { crawl, queue, lists: new Map([[robots, []]]) };
  }
  const all = await Promise.all([rootRobots, ...(base === "/" ? [] : [fetchRobots(load, origin, base)])]);
  const lists = new Map(all.map((robots) => [robots, followRobots(crawl, robots, wanted)]));
  await crawl.run();
  for (const usual of crawl.files.some(isNews) ? [] : USUAL_PATHS)
    crawl.add(placeAt(origin, base + usual), { foundBy: "guess" });
  for (const route of server?.routes.filter(hasNoParameter) ?? [])
    crawl.add(placeAt(origin, pathUnder(base, route)), { foundBy: "guess", isKnownAsNews: true });
  await crawl.run();
  return { crawl, queue, lists };
}

/** Reads just enough of what robots.txt lists to tell whether it leads to the sitemaps that were named. */
async function lookForNamedIn({ source, rules }: FetchedRobots, crawl: Crawl): Promise<Link[]> {
  const links = crawl.follow(rules?.sitemapLines ?? [], source, "unrequested");
  const listed = reachedFrom(links);
  if (crawl.files.some((file) => isNews(file) && !listed.has(file)))
    for (const { target } of links.slice(0, MOST_LOOKED_INTO)) crawl.lookInto(target);
  await crawl.run();
  return links;
}

function urlsIn(files: readonly SiteFile[]): SitemapUrls {
  const news = files.filter(isNews);
  const urlsOf = (texts: string[]): URL[] => texts.filter(originOf).map((text) => new URL(text));
  return {
    articles: urlsOf(news.flatMap(({ content }) => content?.articleUrls ?? [])),
    listedAs: urlsOf(news.flatMap(({ listedAs }) => listedAs ?? [])),
    servedFrom: news.flatMap(({ servedFrom }) => servedFrom?.origin ?? []),
  };
}

/** Whether both deployments read the same files from the same places. */
function readSameFiles({ crawl: { files }, lists }: Walk, a: WebDeployment, b: WebDeployment): boolean {
  const links = [...[...lists.values()].flat(), ...files.flatMap((file) => file.links)];
  return (
    links.every(({ url }) => {
      const [inA, inB] = [a.sitemapAt(url), b.sitemapAt(url)];
      return inA?.source === inB?.source && inA?.failure === inB?.failure;
    }) &&
    files.every(({ source, origin, servedFrom, failure }) => {
      const to = servedFrom ?? (failure?.location && isUrl(failure.location) ? new URL(failure.location) : undefined);
      return !to || to.origin === origin || !a.refusal(new URL(source), to) === !b.refusal(new URL(source), to);
    })
  );
}

/** Two answers of one route have the same articles, though a timestamp in them may differ. */
const signatureOf = ({ content }: SiteFile): string | undefined =>
  content?.articleUrls.length ? content.articleUrls.join() : content?.text;

/** A route's own path, where a rewrite serves it under a public one too. */
const isRewritten = (file: SiteFile, files: readonly SiteFile[]): boolean =>
  isNews(file) &&
  file.isKnownAsNews === true &&
  !file.listedAs &&
  files.some((other) => !other.isKnownAsNews && signatureOf(other) === signatureOf(file));

export async function discover(asked: Wanted, open: (deployment: WebDeployment) => Load, run: Run): Promise<Discovery> {
  const { origin, path } = asked;
  const atRoot = { ...asked, base: "/" };
  const rootRobots = fetchRobots(open(webDeployment(atRoot, run.settings)), origin);

  // A named index is confined to its folder, which may be a preview, unless the root's robots.txt leads to it.
  const isListedAtRoot =
    path !== undefined &&
    asked.base !== "/" &&
    (await rootRobots).rules?.sitemapLines.some(({ url }) => urlPathOf(url) === path);
  let wanted = isListedAtRoot ? atRoot : asked;
  const restoreBudget = run.budget.mark();
  const seen: SiteFile[] = [];
  let deployment = webDeployment(wanted, run.settings);
  let walked: Walk;
  // Only the articles tell what the target is. If that sends a link to another host, the files there are read instead.
  for (let walks = 1; ; walks++) {
    const presumed = deployment;
    walked = await walk(wanted, presumed, open(presumed), rootRobots, run);
    // A named file's folder is a site of its own only if its links had to be moved there.
    if (path !== undefined && !movedLinks(walked.crawl.files, wanted).length) wanted = atRoot;
    await addQuietSitemaps([walked.crawl], asked.findGenerators);
    seen.push(...walked.crawl.files.filter(isNews));
    deployment = webDeployment(wanted, run.settings, urlsIn(seen));
    if (readSameFiles(walked, deployment, presumed)) break;
    if (walks === MOST_WALKS)
      throw new GateError(say`It cannot be told whether ${quotePath(origin)} is production or a preview. Set "site".`);
    restoreBudget();
  }
  const load = open(deployment);
  const { crawl, queue, lists } = walked;
  crawl.deployment = deployment;

  // Google reads the robots.txt at the root. That of a preview under a path is the one that will be there.
  const hasOwnRobots = deployment.kind === "preview" && wanted.base !== "/";
  const robots = hasOwnRobots
    ? ([...lists.keys()][1] ?? (await fetchRobots(load, origin, wanted.base)))
    : await rootRobots;
  const links = path === undefined ? (lists.get(robots) ?? []) : await lookForNamedIn(robots, crawl);
  const { files } = crawl;
  const published = files.filter((file) => !isRewritten(file, files));
  const site = {
    ...selectFiles(published, deployment),
    load,
    isWhole: path === undefined,
    robots: await robotsFor(crawl, robots, links, load),
  };
  const doubts = doubtsAboutRoutes(site, wanted, crawl);
  const isCutShort = files.some(({ source, content }) => content?.hasNews && queue.lastBeforeLimit.has(source));
  if (site.sitemaps.length) doubts.push(...doubtsAbout(site, wanted, robots, isCutShort));
  // What a route answered says more than that nothing was found.
  else if (!doubts.length) doubts.push(nothingFoundAt(wanted, files, [...lists.keys()]));
  return { site, robots, doubts };
}
