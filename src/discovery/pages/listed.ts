// Chooses which of the listed articles to read, and reads their pages.
import type { OpenSite } from "../../io/load.js";
import type { Page, PageAnswer } from "../../model/page.js";
import type { SiteFile } from "../../model/site.js";
import { type Entry, isAddressed } from "../../model/sitemap.js";
import { middleOf } from "../../shared/dates.js";
import { readPage } from "./read.js";
import type { PageReading } from "./request.js";

export type ListedPage = Page & { readonly site: OpenSite };

type Listing = Omit<ListedPage, keyof PageAnswer>;

/** One URL, in each sitemap that lists it. */
type Versions = [Listing, ...Listing[]];

function chooseListed(
  entriesOf: (file: SiteFile) => Entry[],
  { sites, count, isFirst, faultyUrls }: PageReading,
): Versions[] {
  const ranked = sites.flatMap((site) =>
    site.sitemaps.flatMap((file) =>
      entriesOf(file).map((article) => {
        const { published } = article;
        return { site, file, article, first: Number(isFirst?.(article) ?? 0), at: published ? middleOf(published) : 0 };
      }),
    ),
  );
  const chosen = new Map<string, Versions>();
  for (const { site, file, article } of ranked.sort((a, b) => b.first - a.first || b.at - a.at)) {
    if (!isAddressed(article) || faultyUrls.has(article.label)) continue;
    const key = `${file.origin ?? ""} ${article.loc.text}`;
    if (chosen.size === count && !chosen.has(key)) break;
    const { deployment } = site;
    const place = deployment.pageAt(article.loc.text);
    if (place) chosen.set(key, [{ site, file, article, place, deployment }, ...(chosen.get(key) ?? [])]);
  }
  return [...chosen.values()];
}

/** Of two versions of a sitemap, such as a source and its build, only one may have the pages beside it. */
async function readListed(versions: Versions, now: number): Promise<ListedPage> {
  const listing =
    versions.findLast(({ place }) => !place.failure) ??
    versions.find(({ place }) => place.failure?.kind === "absent") ??
    versions[0];
  const { address, title } = listing.article;
  return { ...listing, ...(await readPage({ ...listing, address, headline: title?.text }, now)) };
}

export const readListedPages = (entriesOf: (file: SiteFile) => Entry[], reading: PageReading): Promise<ListedPage[]> =>
  reading.limit.map(chooseListed(entriesOf, reading), (versions) => readListed(versions, reading.settings.now));
