// The robots.txt files of a deployment at a URL.
import type { Failure } from "../../model/deployment.js";
import type { Place } from "../../model/location.js";
import type { Link, Robots, SiteFile } from "../../model/site.js";
import { isUrl } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { contentOf } from "../../sitemap/sniff.js";
import { readRobotsTxt, type RobotsTxt } from "../../robots/read.js";
import type { Load } from "../../io/load.js";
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

/** What the rules get to see: nothing where there is no robots.txt. */
export function robotsOf(
  { rules, failure, source, origin, path }: FetchedRobots,
  links: Link[],
  governed: SiteFile[],
  articleOrigin: string | undefined,
): Robots[] {
  const place = { source, origin, path };
  if (rules) return [{ ...place, ...rules, links, governed, articleOrigin }];
  if (!failure || !stopsGoogle(failure)) return [];
  return [{ ...place, failure, links, governed: [], articleOrigin, blockOf: () => undefined }];
}
