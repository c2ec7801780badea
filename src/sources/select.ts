// Picks, from all that a crawl met, what the verdict is about.
import { isPassedBy, reachedFrom, type Site, type SiteFile, type Skipped } from "../site.js";
import { isNamedNewsSitemap } from "../file-names.js";

/** A file that cannot show what it is goes by how it was named or listed. */
function isNewsSitemap({ kind, roles, place, isListedAsNews }: SiteFile): boolean {
  if (kind !== "broken" && kind !== "failed") return kind === "news";
  return roles.has("named") || isListedAsNews || (roles.has("searched") && isNamedNewsSitemap(place.path));
}

function skippedOf({ kind, roles, place: { source }, failure }: SiteFile): Skipped[] {
  if (kind === "template") return [{ source, reason: "unrendered template" }];
  return failure && failure.kind !== "absent" && (roles.has("listed") || roles.has("searched"))
    ? [{ source, reason: failure.reason }]
    : [];
}

export function select(met: SiteFile[]): Pick<Site, "sitemaps" | "indexes" | "skipped"> {
  const files = met.filter((file) => !isPassedBy(file));
  const sitemaps = new Set(files.filter(isNewsSitemap));
  const leadsToNews = ({ links }: SiteFile): boolean => [...reachedFrom(links)].some((file) => sitemaps.has(file));
  return {
    sitemaps: [...sitemaps],
    indexes: files.filter(
      (file) =>
        file.kind === "index" && (file.roles.has("named") || isNamedNewsSitemap(file.place.path) || leadsToNews(file)),
    ),
    skipped: files.filter((file) => !sitemaps.has(file)).flatMap(skippedOf),
  };
}
