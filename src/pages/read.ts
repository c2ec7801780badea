// Reads the pages of the newest articles, from wherever their sitemap came from.
import pLimit from "p-limit";
import { groupBy } from "../collections.js";
import { isTwin } from "../hosts.js";
import { LIMITS } from "../limits.js";
import { articleOriginOf, articlesOf, type Failure, type Place, type Site, type SiteFile } from "../site.js";
import { middleOf } from "../sitemap/dates.js";
import { type AddressedEntry, isAddressed } from "../sitemap/model.js";
import { quote } from "../text.js";
import { factsOf } from "./facts.js";
import type { Page } from "./model.js";
import { headerSaysNoindex } from "./noindex.js";

interface Listing {
  site: Site;
  file: SiteFile;
  article: AddressedEntry;
}

type Outcome = Pick<Page, "facts" | "noindexHeader" | "redirectsTo" | "failure" | "skipped">;

const ageRank = ({ article: { published } }: Listing): number => (published ? -middleOf(published) : Number.MAX_VALUE);

function failed(failure: Failure, { site, article: { address } }: Listing, place: Place): Outcome {
  const { kind, status = 0, location, reason } = failure;
  const target = location === undefined ? undefined : new URL(location);
  // A preview that sends a page on to production says nothing about the page.
  if (target && target.pathname + target.search !== address.path)
    return { redirectsTo: target.origin + target.pathname };
  if (kind === "denied" || (kind !== "absent" && status < 500)) return { skipped: reason };
  const usual = articleOriginOf(site.sitemaps) ?? address.origin;
  const isElsewhere =
    address.origin !== place.origin && !isTwin(usual, address.origin) && !isTwin(address.origin, usual);
  return isElsewhere ? { skipped: 'is not on this site, and its own host is not in "allow-hosts".' } : { failure };
}

async function outcomeOf(listing: Listing, place: Place): Promise<Outcome> {
  const { address } = listing.article;
  const answer = await listing.site.store.load(place, { mostBytes: LIMITS.pageBytes });
  if (answer.failure) return failed(answer.failure, listing, place);
  const { body, url, headers = {} } = answer;
  if (url && url.pathname + url.search !== place.path)
    return { redirectsTo: (url.origin === place.origin ? address.origin : url.origin) + url.pathname };
  if (url && place.origin === address.origin && url.origin !== address.origin)
    return { redirectsTo: url.origin + place.path };
  const type = headers["content-type"] ?? "text/html";
  if (!/html/i.test(type)) return { skipped: `is ${quote(type)}, not HTML.` };
  return { facts: factsOf(body.bytes), noindexHeader: [headers["x-robots-tag"] ?? []].flat().find(headerSaysNoindex) };
}

/** `alsoPaths` are read whatever their age. */
export async function readPages(sites: Site[], count: number, alsoPaths: Set<string>): Promise<Page[]> {
  const listings = sites.flatMap((site) =>
    site.sitemaps.flatMap((file) =>
      articlesOf(file)
        .filter(isAddressed)
        .map((article) => ({ site, file, article })),
    ),
  );
  const byUrl = groupBy(
    listings.sort((a, b) => ageRank(a) - ageRank(b)),
    ({ site, article: { address } }) => `${sites.indexOf(site)} ${address.origin}${address.path}`,
  );
  const chosen = [...byUrl.values()].filter(
    ([{ article }], index) => index < count || alsoPaths.has(article.address.path),
  );

  const places = new Map<Listing, Place | undefined>();
  for (const group of groupBy(chosen.flat(), ({ file }) => file.place.source).values()) {
    const [{ site, file }] = group;
    site.store
      .resolvePages(
        file.place,
        group.map(({ article }) => article.loc.text),
      )
      .forEach((place, index) => places.set(group[index] ?? group[0], place));
  }

  /** Of two copies of a sitemap, such as a source and its build, only one may have the pages beside it. */
  async function pageOf(copies: Listing[]): Promise<Page | undefined> {
    let first: Page | undefined;
    for (const listing of copies) {
      const place = places.get(listing);
      if (!place || place.source === first?.place.source) continue;
      const page = {
        file: listing.file,
        article: listing.article,
        place,
        isOnPreview: listing.site.isPreview,
        ...(await outcomeOf(listing, place)),
      };
      if (!page.failure) return page;
      first ??= page;
    }
    return first;
  }

  const pages = await pLimit(LIMITS.parallelRequests).map(chosen, pageOf);
  return pages.filter((page) => page !== undefined);
}
