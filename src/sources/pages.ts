// Reads the pages of the newest articles, from wherever their sitemap came from.
import pLimit from "p-limit";
import { groupBy } from "../shared/collections.js";
import { pathOf } from "../shared/paths.js";
import { areTwins } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import {
  articleOriginOf,
  articlesOf,
  type Failure,
  isUnanswered,
  type Place,
  type Site,
  type SiteFile,
} from "../model/site.js";
import { middleOf } from "../shared/dates.js";
import { type AddressedEntry, isAddressed } from "../model/sitemap.js";
import type { Answer } from "./store.js";
import { quote } from "../shared/text.js";
import { factsOf } from "../pages/facts.js";
import type { Page } from "../model/page.js";
import { headerSaysNoindex } from "../pages/noindex.js";

interface Listing {
  site: Site;
  file: SiteFile;
  article: AddressedEntry;
  /** The origin that most of the site's articles have. */
  usualOrigin: string | undefined;
}

type Outcome = Pick<Page, "facts" | "noindexHeader" | "redirectsTo" | "failure" | "skipped">;

const ageRank = ({ article: { published } }: Listing): number => (published ? -middleOf(published) : Number.MAX_VALUE);

function failed(
  failure: Failure,
  { article: { address }, usualOrigin = address.origin }: Listing,
  place: Place,
): Outcome {
  const { kind, status = 0, location, reason } = failure;
  const target = location === undefined ? undefined : new URL(location);
  // A preview that sends a page on to production says nothing about the page.
  if (target && pathOf(target) !== address.path) return { redirectsTo: target.origin + target.pathname };
  if (kind === "denied" || (kind !== "absent" && status < 500)) return { skipped: reason };
  const isElsewhere = address.origin !== place.origin && !areTwins(usualOrigin, address.origin);
  return isElsewhere ? { skipped: 'is not on this site, and its own host is not in "allow-hosts".' } : { failure };
}

function outcomeOf(answer: Answer, listing: Listing, place: Place): Outcome {
  const { address } = listing.article;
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

/** `alsoPaths` are read whatever their age. */
export async function readPages(sites: Site[], count: number, alsoPaths: Set<string>): Promise<Page[]> {
  const listings = sites.flatMap((site) => {
    const usualOrigin = articleOriginOf(site.sitemaps);
    return site.sitemaps.flatMap((file) =>
      articlesOf(file)
        .filter(isAddressed)
        .map((article) => ({ site, file, article, usualOrigin })),
    );
  });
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

  let unanswered = 0;
  async function read(listing: Listing, place: Place): Promise<Outcome> {
    if (place.origin === undefined && listing.article.address.path.includes("?"))
      return { skipped: "has a query, which no built file answers to." };
    if (unanswered >= LIMITS.unansweredFetches)
      return { skipped: `was not asked for, after ${unanswered} others gave no answer.` };
    const answer = await listing.site.store.load(place, { mostBytes: LIMITS.pageBytes });
    if (isUnanswered(answer.failure)) unanswered++;
    return outcomeOf(answer, listing, place);
  }

  /** Of two copies of a sitemap, such as a source and its build, only one may have the pages beside it. */
  async function pageOf(copies: Listing[]): Promise<Page | undefined> {
    let first: Page | undefined;
    for (const listing of copies) {
      const { site, file, article } = listing;
      const place = places.get(listing);
      if (!place || place.source === first?.place.source) continue;
      const page = { file, article, place, isOnPreview: site.isPreview, ...(await read(listing, place)) };
      if (!page.failure) return page;
      first ??= page;
    }
    return first;
  }

  const pages = await pLimit(LIMITS.parallelRequests).map(chosen, pageOf);
  return pages.filter((page) => page !== undefined);
}
