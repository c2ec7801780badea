// The robots.txt files of a deployment at a URL.
import { type Failure, isPreview } from "../../model/deployment.js";
import type { Place } from "../../model/location.js";
import type { Link, Robots } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { isUrl } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { contentOf } from "../../sitemap/sniff.js";
import { readRobotsTxt, type RobotsTxt } from "../../robots/read.js";
import type { Load } from "../../io/load.js";
import type { Crawl } from "../crawl.js";
import { placeAt } from "./deployment.js";

export interface FetchedRobots extends Place {
  /** Absent when there is none, or the site answers every path with a page. */
  rules?: RobotsTxt;
  failure?: Failure;
  /** Where it came from, after any redirects. */
  servedFrom?: string | undefined;
}

export async function fetchRobots(load: Load, origin: string, folder = "/"): Promise<FetchedRobots> {
  const place = placeAt(origin, `${folder}robots.txt`);
  const answer = await load(place, { maxBytes: LIMITS.robotsBytes });
  if (answer.failure) return { ...place, failure: answer.failure };
  const { text, root } = contentOf(answer.body.bytes);
  const rules = readRobotsTxt(answer.body.bytes);
  const isPage = root === "html" && text.trimStart().startsWith("<");
  // Google finds rules inside HTML too. But a page's own words and scripts may well start a line with "sitemap".
  const saysAnything = rules.hasRules || rules.sitemapLines.some(({ url }) => isUrl(url));
  return isPage && !saysAnything ? place : { ...place, rules, servedFrom: answer.url?.href };
}

/** Google takes any 4xx but 429 for the absence of a robots.txt, and a server's failure for a reason to stay away. */
export const stopsGoogle = ({ kind, status = 500 }: Failure): boolean =>
  kind === "broken" && (status === 429 || status >= 500);

/** The target's robots.txt, and that of each other host whose sitemaps were read as written. None that is absent. */
export async function robotsFor(
  { files, deployment }: Crawl,
  own: FetchedRobots,
  links: Link[],
  load: Load,
): Promise<Robots[]> {
  const readable = files.filter(({ kind }) => kind === "news" || kind === "index");
  const all = [...groupBy(readable, (file) => file.origin ?? "")].map(async ([origin, governed]) => {
    const isOwn = origin === own.origin;
    const place = placeAt(origin, isOwn ? own.path : "/robots.txt");
    const { rules, failure } = isOwn || own.servedFrom === place.source ? own : await fetchRobots(load, origin);
    const ownArticles = isPreview(deployment) ? deployment.publicOrigin : governed[0].servedFrom?.origin;
    const robots = { ...place, links: isOwn ? links : [], articleOrigin: isOwn ? ownArticles : origin };
    if (rules) return { ...robots, ...rules, governed };
    return failure && stopsGoogle(failure) ? { ...robots, failure, governed: [], blockOf: () => undefined } : [];
  });
  return (await Promise.all(all)).flat();
}
