// Reads the pages of the newest articles, from wherever their sitemap came from.
import pLimit from "p-limit";
import type { Destination, Failure } from "../model/deployment.js";
import type { Page, Pages, UnlistedPage } from "../model/page.js";
import { articlesOf, isNamed, type SiteFile, wasRead } from "../model/site.js";
import { type Address, type AddressedEntry, isAddressed } from "../model/sitemap.js";
import { factsOf } from "../pages/facts.js";
import { headerSaysNoindex } from "../pages/noindex.js";
import { groupBy } from "../shared/collections.js";
import { middleOf } from "../shared/dates.js";
import { isSameSite, originOf } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { pathOf } from "../shared/paths.js";
import { quote } from "../shared/text.js";
import { addressOf } from "../sitemap/address.js";
import type { OpenSite } from "../io/load.js";

interface Listing {
  site: OpenSite;
  file: SiteFile;
  article: AddressedEntry;
}

/** A paywall, a bot wall or a proxy, which say nothing about what Google gets. */
const WALLS = [401, 402, 403, 407, 429, 451];

type Outcome = Pick<Page, "facts" | "noindexHeader" | "redirectsTo" | "failure" | "skipped">;

/** The newest first, and those without a date last. */
const ageRank = ({ article: { published } }: Listing): number => (published ? -middleOf(published) : Number.MAX_VALUE);

function failed(failure: Failure, site: OpenSite, address: Address, place: Destination): Outcome {
  const { kind, status = 0, location, reason, wasNotAsked, isLoop } = failure;
  const target = location === undefined ? undefined : new URL(location);
  if (wasNotAsked) return { skipped: "was not asked for, because its host kept failing." };
  // A preview that sends a page on to production says nothing about the page.
  if (target && pathOf(target) !== address.path) return { redirectsTo: target.origin + target.pathname };
  const isMissing =
    kind === "absent" || isLoop === true || (kind === "broken" && status >= 400 && !WALLS.includes(status));
  if (!isMissing) return { skipped: reason };
  const { publicOrigin = address.origin } = site.deployment;
  const isElsewhere = address.origin !== place.origin && !isSameSite(publicOrigin, address.origin);
  return isElsewhere ? { skipped: 'is not on this site, and its own host is not in "allow-hosts".' } : { failure };
}

async function outcomeOf(site: OpenSite, address: Address, place: Destination, now: number): Promise<Outcome> {
  if (place.origin === undefined && address.path.includes("?"))
    return { skipped: "has a query, which no built file answers to." };
  const answer = place.failure ? { failure: place.failure } : await site.load(place, { maxBytes: LIMITS.pageBytes });
  if (answer.failure) return failed(answer.failure, site, address, place);
  const { body, url, headers = {} } = answer;
  if (url && pathOf(url) !== place.path)
    return { redirectsTo: (url.origin === place.origin ? address.origin : url.origin) + pathOf(url) };
  if (url && place.origin === address.origin && url.origin !== address.origin)
    return { redirectsTo: url.origin + place.path };
  const type = headers["content-type"] ?? "text/html";
  if (!/html/i.test(type)) return { skipped: `is ${quote(type)}, not HTML.` };
  if (body.cut) return { skipped: `could not be read to its end. The limit is ${LIMITS.pageBytes / 2 ** 20} MiB.` };
  const facts = factsOf(body.bytes, now);
  if (!facts) return { skipped: `is nested more than the limit of ${LIMITS.pageDepth} levels deep.` };
  return {
    facts,
    noindexHeader: [headers["x-robots-tag"] ?? []].flat().find((header) => headerSaysNoindex(header, now)),
  };
}

/** Of two versions of a sitemap, such as a source and its build, only one may have the pages beside it. */
async function pageOf(versions: Listing[], now: number): Promise<Page | undefined> {
  let first: Page | undefined;
  for (const listing of versions) {
    const { site, file, article } = listing;
    const place = site.deployment.pageAt(article.loc.text);
    if (!place || place.source === first?.place.source) continue;
    const page = {
      deployment: site.deployment,
      file,
      article,
      place,
      ...(await outcomeOf(site, article.address, place, now)),
    };
    if (!page.failure) return page;
    first ??= page;
  }
  return first;
}

/** Only a search sees all of a site's news sitemaps, and so can tell that none lists a page. */
function unlistedIn(
  sites: OpenSite[],
  listings: Listing[],
): { site: OpenSite; file: SiteFile; url: string; address: Address }[] {
  const keyOf = ({ path }: Address): string => path.replace(/\/(?=\?|$)/, "");
  const listed = new Set(listings.map(({ article }) => keyOf(article.address)));
  return sites.flatMap((site) => {
    const { sitemaps, indexes, others } = site;
    const [file] = sitemaps;
    if (!file || !sitemaps.every(wasRead) || [...sitemaps, ...indexes].some(isNamed)) return [];
    return [...new Set([...sitemaps, ...others].flatMap(({ content }) => content?.recentUrls ?? []))].flatMap((url) => {
      const address = originOf(url) && addressOf(url);
      return address && !listed.has(keyOf(address)) ? { site, file, url, address } : [];
    });
  });
}

/** `alsoPaths` are read whatever their age. */
export async function readPages(sites: OpenSite[], count: number, alsoPaths: Set<string>, now: number): Promise<Pages> {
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
  const limit = pLimit(LIMITS.parallelRequests);
  const [listed, unlisted] = await Promise.all([
    limit.map(chosen, (versions) => pageOf(versions, now)),
    limit.map(
      unlistedIn(sites, listings).slice(0, count),
      async ({ site, file, url, address }): Promise<UnlistedPage> => {
        const place = site.deployment.pageAt(url);
        return { deployment: site.deployment, file, url, ...(place && (await outcomeOf(site, address, place, now))) };
      },
    ),
  ]);
  return { listed: listed.filter((page) => page !== undefined), unlisted };
}
