// Picks, from all that a crawl met, what the verdict is about.
import type { Doubt } from "../model/doubt.js";
import { type Link, listsOf, reachedFrom, type Site, type SiteFile, type Skipped } from "../model/site.js";
import { groupBy } from "../shared/collections.js";
import { isSameSite, originOf } from "../shared/hosts.js";
import { isNamedNewsSitemap } from "../shared/paths.js";
import { plainText } from "../shared/message.js";
import { fatalDefect } from "../sitemap/read.js";
import { isGuess, isNewsSitemap, isPassedBy } from "./classify.js";
import type { Crawl } from "./crawl.js";
import type { OpenSite } from "../io/load.js";

/** Why a file that might have been a news sitemap, or led to one, tells nothing. */
function reasonToSkip(file: SiteFile): string | undefined {
  const { kind, roles, content, failure } = file;
  if (kind === "template") return "unrendered template";
  // Sites answer a wrong guess with a refusal, a redirect or a page.
  if (failure)
    return failure.kind === "absent" || (isGuess(file) && failure.kind !== "broken") ? undefined : failure.reason;
  if (!content || kind === "other") return undefined;
  const isSuspect = content.defect !== undefined || (isGuess(file) ? content.root !== "html" : roles.has("listed"));
  if (kind === "broken") return (isSuspect && plainText(fatalDefect(content)?.message ?? "")) || undefined;
  const isCutOff = kind === "index" && !/sitemapindex\s*>|\/>/.test(content.text.slice(-4096));
  return isCutOff ? "is an index that is cut off." : undefined;
}

/** With nothing else to go on, what answers under a news sitemap's name is one, unless it is a catch-all page. */
const isLastResort = (file: SiteFile): boolean =>
  isGuess(file) && file.kind === "broken" && file.content?.root !== "html" && isNamedNewsSitemap(file.path);

/** `isElsewhere` tells the files that are some other deployment's to have. */
export function select({ deployment, load, files: met }: Crawl, isElsewhere?: (file: SiteFile) => boolean): OpenSite {
  const files = met.filter((file) => !isPassedBy(file) && !isElsewhere?.(file));
  const hasNews = files.some(({ kind }) => kind === "news");
  const lastResort = hasNews ? undefined : files.find(isLastResort);
  const sitemaps = new Set(files.filter((file) => file === lastResort || isNewsSitemap(file, deployment.isOutput)));
  const leadsToNews = ({ links }: SiteFile): boolean => [...reachedFrom(links)].some((file) => sitemaps.has(file));
  const indexes = new Set(
    files.filter(
      (file) =>
        file.kind === "index" && (file.roles.has("named") || isNamedNewsSitemap(file.path) || leadsToNews(file)),
    ),
  );
  const rest = files.filter((file) => !sitemaps.has(file) && !indexes.has(file));
  return {
    deployment,
    load,
    sitemaps: [...sitemaps],
    indexes: [...indexes],
    robots: [],
    others: rest.filter(({ kind }) => kind === "other"),
    skipped: rest.flatMap((file): Skipped[] => {
      const reason = reasonToSkip(file);
      return reason ? [{ source: file.source, reason, isTemplate: file.kind === "template" }] : [];
    }),
    unexamined: rest.filter(({ kind }) => kind === "unexamined").length,
  };
}

/** `list` is the source of the index or the robots.txt that has it. */
type ListedLink = Link & { list: string };

/** The links that lead to a file which the verdict is about. */
export function linksToNews(site: Site): ListedLink[] {
  const checked = new Set([...site.sitemaps, ...site.indexes]);
  return listsOf(site).flatMap(({ source: list, links }) =>
    links.filter(({ target }) => checked.has(target)).map((link) => ({ ...link, list })),
  );
}

/** One file cannot stand for two hosts. `areKnownAsOneSite` tells two origins that are known to be one site all the same. */
export function sharedFileDoubts(
  links: ListedLink[],
  publicOrigin: string | undefined,
  areKnownAsOneSite: (a: ListedLink, b: ListedLink) => boolean,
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
