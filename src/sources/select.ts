// Picks, from all that a crawl met, what the verdict is about.
import { isPassedBy, reachedFrom, type Site, type SiteFile, type Skipped } from "../site.js";
import { isNamedNewsSitemap } from "../file-names.js";

/** A file that cannot show what it is goes by how it was named or listed. */
function isNewsSitemap({ kind, roles, place, isListedAsNews }: SiteFile): boolean {
  if (kind !== "broken" && kind !== "failed") return kind === "news";
  return roles.has("named") || isListedAsNews || (roles.has("searched") && isNamedNewsSitemap(place.path));
}

/** What might have been a news sitemap, or led to one. Sites answer a wrong guess with a refusal, a redirect or a page. */
function skippedOf({ kind, roles, root, place: { source }, failure, sitemap }: SiteFile): Skipped[] {
  if (kind === "template") return [{ source, reason: "unrendered template" }];
  const isGuess = roles.has("guessed") && !roles.has("listed");
  if (failure)
    return failure.kind === "absent" || (isGuess && failure.kind !== "broken")
      ? []
      : [{ source, reason: failure.reason }];
  const reason = kind === "broken" && (isGuess ? root !== "html" : roles.has("listed")) && sitemap?.defects[0]?.message;
  return reason ? [{ source, reason }] : [];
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
