// Reads the pages of the newest articles, from wherever their sitemap came from.
import pLimit from "p-limit";
import type { Destination, Failure } from "../model/deployment.js";
import type { Page } from "../model/page.js";
import { articlesOf, type SiteFile } from "../model/site.js";
import { type AddressedEntry, isAddressed } from "../model/sitemap.js";
import { factsOf } from "../pages/facts.js";
import { headerSaysNoindex } from "../pages/noindex.js";
import { groupBy } from "../shared/collections.js";
import { middleOf } from "../shared/dates.js";
import { areTwins } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { pathOf } from "../shared/paths.js";
import { quote } from "../shared/text.js";
import type { OpenSite } from "./store.js";

interface Listing {
  site: OpenSite;
  file: SiteFile;
  article: AddressedEntry;
}

type Outcome = Pick<Page, "facts" | "noindexHeader" | "redirectsTo" | "failure" | "skipped">;

const ageRank = ({ article: { published } }: Listing): number => (published ? -middleOf(published) : Number.MAX_VALUE);

function failed(failure: Failure, { site, article: { address } }: Listing, place: Destination): Outcome {
  const { kind, status = 0, location, reason, wasNotAsked } = failure;
  const target = location === undefined ? undefined : new URL(location);
  if (wasNotAsked) return { skipped: "was not asked for, because its host kept failing." };
  // A preview that sends a page on to production says nothing about the page.
  if (target && pathOf(target) !== address.path) return { redirectsTo: target.origin + target.pathname };
  if (kind === "denied" || (kind !== "absent" && status < 500)) return { skipped: reason };
  const { publicOrigin = address.origin } = site.deployment;
  const isElsewhere = address.origin !== place.origin && !areTwins(publicOrigin, address.origin);
  return isElsewhere ? { skipped: 'is not on this site, and its own host is not in "allow-hosts".' } : { failure };
}

async function outcomeOf(listing: Listing, place: Destination): Promise<Outcome> {
  const { address } = listing.article;
  if (place.origin === undefined && address.path.includes("?"))
    return { skipped: "has a query, which no built file answers to." };
  const answer = place.failure
    ? { failure: place.failure }
    : await listing.site.load(place, { mostBytes: LIMITS.pageBytes });
  if (answer.failure) return failed(answer.failure, listing, place);
  const { body, url, headers = {} } = answer;
  if (url && pathOf(url) !== place.path)
    return { redirectsTo: (url.origin === place.origin ? address.origin : url.origin) + pathOf(url) };
  if (url && place.origin === address.origin && url.origin !== address.origin)
    return { redirectsTo: url.origin + place.path };
  const type = headers["content-type"] ?? "text/html";
  if (!/html/i.test(type)) return { skipped: `is ${quote(type)}, not HTML.` };
  if (body.cut) return { skipped: `could not be read to its end. The limit is ${LIMITS.pageBytes / 2 ** 20} MiB.` };
  const facts = factsOf(body.bytes);
  if (!facts) return { skipped: `is nested more than the limit of ${LIMITS.pageDepth} levels deep.` };
  return { facts, noindexHeader: [headers["x-robots-tag"] ?? []].flat().find(headerSaysNoindex) };
}

/** Of two versions of a sitemap, such as a source and its build, only one may have the pages beside it. */
async function pageOf(versions: Listing[]): Promise<Page | undefined> {
  let first: Page | undefined;
  for (const listing of versions) {
    const { site, file, article } = listing;
    const place = site.deployment.pageAt(article.loc.text);
    if (!place || place.source === first?.place.source) continue;
    const page = { deployment: site.deployment, file, article, place, ...(await outcomeOf(listing, place)) };
    if (!page.failure) return page;
    first ??= page;
  }
  return first;
}

/** `alsoPaths` are read whatever their age. */
export async function readPages(sites: OpenSite[], count: number, alsoPaths: Set<string>): Promise<Page[]> {
  const listings = sites.flatMap((site) =>
    site.sitemaps.flatMap((file) =>
      articlesOf(file)
        .filter(isAddressed)
        .map((article) => ({ site, file, article })),
    ),
  );
  const byUrl = groupBy(
    listings.sort((a, b) => ageRank(a) - ageRank(b)),
    ({ file, article: { address } }) => `${file.origin ?? ""} ${address.origin}${address.path}`,
  );
  const chosen = [...byUrl.values()].filter(
    ([{ article }], index) => index < count || alsoPaths.has(article.address.path),
  );
  const pages = await pLimit(LIMITS.parallelRequests).map(chosen, pageOf);
  return pages.filter((page) => page !== undefined);
}
