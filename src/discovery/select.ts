// Decides which of the files that a crawl met the verdict is about.
import type { Deployment } from "../model/deployment.js";
import type { Doubt, NothingFound } from "../model/doubt.js";
import { isNamed, type Link, listsOf, reachedFrom, type Site, type SiteFile, UNRENDERED } from "../model/site.js";
import { groupBy } from "../shared/collections.js";
import { isSameSite, originOf } from "../shared/hosts.js";
import { isNamedNewsSitemap } from "../shared/paths.js";
import type { Message } from "../shared/message.js";
import { findFatalFault } from "../sitemap/read.js";
import { isNewsSitemap, isUrlsetWithoutNews } from "./classify.js";

/** Why a file that might have been a news sitemap, or led to one, tells nothing. */
function reasonToSkip({ kind, foundBy, content, failure }: SiteFile): Message | undefined {
  if (kind === "template") return UNRENDERED;
  // Sites answer a wrong guess with a refusal, a redirect or a page.
  const isGuess = foundBy === "guess";
  if (failure) return failure.kind === "absent" || (isGuess && failure.kind !== "broken") ? undefined : failure.reason;
  if (!content || kind === "other") return undefined;
  const isSuspect = content.fault !== undefined || (isGuess ? content.root !== "html" : foundBy === "list");
  if (kind === "unknown") return isSuspect ? findFatalFault(content)?.message : undefined;
  const isCutOff = kind === "index" && !/sitemapindex\s*>|\/>/.test(content.text.slice(-4096));
  return isCutOff ? "is an index that is cut off." : undefined;
}

/** With nothing else to go on, what answers under a news sitemap's name is one, unless it is a catch-all page. */
const isLastResort = ({ foundBy, kind, content, path }: SiteFile): boolean =>
  foundBy === "guess" && kind === "unknown" && (content?.root ?? "html") !== "html" && isNamedNewsSitemap(path);

export function selectFiles(met: readonly SiteFile[], deployment: Deployment): Omit<Site, "robots" | "isWhole"> {
  const files = met.filter(({ foundBy }) => foundBy !== "unrequested");
  const lastResort = files.some(({ kind }) => kind === "news") ? undefined : files.find(isLastResort);
  const sitemaps = new Set(files.filter((file) => file === lastResort || isNewsSitemap(file, deployment.isOutput)));
  const leadsToNews = ({ links }: SiteFile): boolean => [...reachedFrom(links)].some((file) => sitemaps.has(file));
  const indexes = new Set(
    files.filter(
      (file) => file.kind === "index" && (isNamed(file) || isNamedNewsSitemap(file.path) || leadsToNews(file)),
    ),
  );
  const rest = files.filter((file) => !sitemaps.has(file) && !indexes.has(file));
  return {
    deployment,
    sitemaps: [...sitemaps],
    indexes: [...indexes],
    others: rest.filter(({ kind }) => kind === "other"),
    skipped: rest.flatMap((file) => {
      const reason = reasonToSkip(file);
      return reason ? [{ source: file.source, reason }] : [];
    }),
    unexamined: rest.filter(({ content, failure }) => !content && !failure).length,
  };
}

/** What these files say about why a target has no news sitemap. */
export function nothingFound(target: string, files: readonly SiteFile[]): NothingFound {
  const ordinary = files.filter(isUrlsetWithoutNews);
  return {
    kind: "nothing-found",
    target,
    failed: files.find(({ failure }) => failure?.status),
    ordinary: ordinary.map(({ source }) => source),
    falseIndex: ordinary.find(({ listedAsPage }) => listedAsPage),
    templates: files.filter(({ kind }) => kind === "template").map(({ source }) => source),
    listedUrl: files.find(({ isListedAsNews }) => isListedAsNews)?.listedAs,
  };
}

/** The links that lead to a file which the verdict is about. */
export function linksToNews(site: Site): Link[] {
  const checked = new Set([...site.sitemaps, ...site.indexes]);
  return listsOf(site).flatMap(({ links }) => links.filter(({ target }) => checked.has(target)));
}

/** One file cannot stand for two hosts. `areKnownAsOneSite` tells two origins that are known to be one site all the same. */
export function sharedFileDoubts(
  links: Link[],
  publicOrigin: string | undefined,
  areKnownAsOneSite: (a: Link, b: Link) => boolean = () => false,
): Doubt[] {
  const absolute = links.flatMap((link) => {
    const origin = originOf(link.url);
    return origin && !link.target.failure ? { ...link, origin } : [];
  });
  return [...groupBy(absolute, ({ target }) => target.source)].flatMap(([source, group]) => {
    const owner = group.find(({ origin }) => publicOrigin && isSameSite(origin, publicOrigin)) ?? group[0];
    const other = group.find((link) => !isSameSite(link.origin, owner.origin) && !areKnownAsOneSite(link, owner));
    return other ? { kind: "other-host", url: other.url, source } : [];
  });
}
