// What discovery at a URL leaves open.
import type { Doubt } from "../../model/doubt.js";
import { type Link, type Site, type SiteFile, targetsOf } from "../../model/site.js";
import { isSameSite, originOf } from "../../shared/hosts.js";
import { isUnder, urlPathOf } from "../../shared/paths.js";
import { linksToNews, nothingFound, sharedFileDoubts } from "../select.js";
import type { Target } from "./deployment.js";
import type { FetchedRobots } from "./robots.js";

/** The links of indexes that name a path above the one that they were read from. */
export const movedLinks = (indexes: readonly SiteFile[], { origin, base }: Target): Link[] =>
  indexes
    .flatMap(({ links }) => links)
    .filter(({ url, target }) => target.origin === origin && !isUnder(base, urlPathOf(url) ?? base));

export function nothingFoundAt({ origin, base, path }: Target, files: SiteFile[], robots: FetchedRobots[]): Doubt {
  const failed =
    [...files, ...robots].find(({ failure }) => failure && failure.kind !== "absent") ??
    files.find(({ failure, foundBy }) => failure && foundBy === "list");
  return { ...nothingFound(origin + (path ?? base), files), failed };
}

/** Links that were read from another place than they name, where no preview explains it. */
function doubtsAboutLinks(site: Site, target: Target): Doubt[] {
  const { kind, publicOrigin } = site.deployment;
  const links = linksToNews(site).filter((link) => link.target.origin === target.origin && !link.target.failure);
  const checked = new Set(links.map((link) => link.target));
  const isOnTarget = ({ url }: Link): boolean => isSameSite(originOf(url) ?? target.origin, target.origin);
  const moved = kind === "production" || kind === "self" ? movedLinks(site.indexes, target) : [];
  return [
    // A preview may write its own host in one list and production's in another.
    ...sharedFileDoubts(links, publicOrigin, (a, b) => a.list !== b.list && (isOnTarget(a) || isOnTarget(b))),
    ...links.flatMap(({ url, target: file }) => {
      // An edition that is gone may be redirected to the main one.
      const [path, final] = [urlPathOf(url) ?? "", file.servedFrom?.pathname ?? file.path];
      const isLost = path !== final && path.endsWith(final) && links.some((other) => urlPathOf(other.url) === final);
      return isLost ? { kind: "redirected" as const, url, source: target.origin + final } : [];
    }),
    ...moved
      .filter((link) => checked.has(link.target))
      .map(({ url, target: { source } }) => ({ kind: "other-path" as const, url, source })),
  ];
}

/** `isCutShort`: news sitemaps were still turning up when a limit on requests was reached. */
export function doubtsAbout(site: Site, target: Target, robots: FetchedRobots, isCutShort: boolean): Doubt[] {
  const { origin, base, path } = target;
  const doubts = doubtsAboutLinks(site, target);
  if (isCutShort) doubts.push({ kind: "fetch-limit", target: origin + base, unexamined: site.unexamined });
  // What a guess found may not be all, if something that robots.txt lists did not answer.
  const failed = site.robots
    .flatMap(targetsOf)
    .find((file) => file.foundBy === "list" && file.failure?.kind === "broken");
  if (failed?.failure && !linksToNews(site).some(({ list }) => list === robots.source))
    doubts.push({ kind: "unreadable", source: failed.source, failure: failed.failure });
  // A server's own error is a finding. With no answer at all, nobody knows what else robots.txt lists.
  const { source, failure } = robots;
  if (path === undefined && failure && (!failure.status || failure.status === 429))
    doubts.push({ kind: "unreadable", source, failure });
  return doubts;
}
