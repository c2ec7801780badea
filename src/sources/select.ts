// Picks, from all that a crawl met, what the verdict is about.
import { isNamedNewsSitemap } from "../shared/paths.js";
import {
  isPassedBy,
  reachedFrom,
  shortfallOf,
  type Site,
  type SiteFile,
  type Skipped,
  TEMPLATE,
} from "../model/site.js";

/** A file that cannot show what it is goes by how it was named or listed. */
function isNewsSitemap({ kind, roles, place, isListedAsNews }: SiteFile): boolean {
  if (kind !== "broken" && kind !== "failed") return kind === "news";
  return roles.has("named") || isListedAsNews || (roles.has("searched") && isNamedNewsSitemap(place.path));
}

/** What might have been a news sitemap, or led to one. Sites answer a wrong guess with a refusal, a redirect or a page. */
function skippedOf(file: SiteFile): Skipped[] {
  const {
    kind,
    roles,
    root,
    place: { source },
    failure,
  } = file;
  if (kind === "template") return [{ source, reason: TEMPLATE }];
  const isGuess = roles.has("guessed") && !roles.has("listed");
  if (failure)
    return failure.kind === "absent" || (isGuess && failure.kind !== "broken")
      ? []
      : [{ source, reason: failure.reason }];
  const isSuspect = root === "urlset" || root === "sitemapindex" || (isGuess ? root !== "html" : roles.has("listed"));
  const shortfall = isSuspect ? shortfallOf(file) : undefined;
  return shortfall ? [{ source, reason: shortfall.message }] : [];
}

export function select(met: SiteFile[]): Pick<Site, "sitemaps" | "indexes" | "skipped"> {
  const files = met.filter((file) => !isPassedBy(file));
  const sitemaps = new Set(files.filter(isNewsSitemap));
  const leadsToNews = ({ links }: SiteFile): boolean => [...reachedFrom(links)].some((file) => sitemaps.has(file));
  const indexes = new Set(
    files.filter(
      (file) =>
        file.kind === "index" && (file.roles.has("named") || isNamedNewsSitemap(file.place.path) || leadsToNews(file)),
    ),
  );
  return {
    sitemaps: [...sitemaps],
    indexes: [...indexes],
    skipped: files.filter((file) => !sitemaps.has(file) && !indexes.has(file)).flatMap(skippedOf),
  };
}
