// Reads one page, from wherever its site's sitemaps came from.
import type { OpenSite } from "../../io/load.js";
import type { Destination, Failure } from "../../model/deployment.js";
import type { PageAnswer, PageFacts } from "../../model/page.js";
import type { Address } from "../../model/sitemap.js";
import { headerSaysNoindex } from "../../pages/noindex.js";
import { isSameSite } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { pageKeyOf, pathOf, slugOf, urlPathOf } from "../../shared/paths.js";
import { quote, say } from "../../shared/message.js";

export interface WantedPage {
  readonly site: OpenSite;
  readonly address: Address;
  readonly place: Destination;
  /** The headline that the sitemap gives. */
  readonly headline?: string | undefined;
}

/** A paywall, a bot wall or a proxy, which say nothing about what Google gets. */
const WALLS = [401, 402, 403, 407, 429, 451];
/** Stopping a download closes its connection. For a smaller page, a new one costs more than the rest of the page. */
const WORTH_STOPPING = 128 * 1024;

/** A temporary redirect that leaves the article behind leads to a consent form, a paywall or the like. */
const redirected = (to: string, { path }: Address, isTemporary = false, hasMoved = !isTemporary): PageAnswer =>
  isTemporary && !pageKeyOf(new URL(to).pathname).includes(slugOf(path))
    ? { skipped: "redirects for now to another page, such as a paywall or a consent form." }
    : { redirect: { to, hasMoved } };

function failed(failure: Failure, { site, address, place }: WantedPage): PageAnswer {
  const { kind, status = 0, location, reason, wasNotAsked, isLoop, isTemporary } = failure;
  const target = location === undefined ? undefined : new URL(location);
  if (wasNotAsked) return { skipped: "was not asked for, because its host kept failing." };
  // A preview that sends a page on to production says nothing about the page.
  if (target && pathOf(target) !== address.path)
    return redirected(target.origin + target.pathname, address, isTemporary);
  const isMissing =
    kind === "absent" || isLoop === true || (kind === "broken" && status >= 400 && !WALLS.includes(status));
  if (!isMissing) return { skipped: reason };
  const { publicOrigin = address.origin } = site.deployment;
  const isElsewhere = address.origin !== place.origin && !isSameSite(publicOrigin, address.origin);
  return isElsewhere ? { skipped: say`is not on this site, and its own host is not in "allow-hosts".` } : { failure };
}

/** Where the public site would redirect to, if the page was not served at the address that was asked for. */
function publicTargetOf(url: URL, { address, place }: WantedPage): string | undefined {
  if (pathOf(url) !== place.path) return (url.origin === place.origin ? address.origin : url.origin) + pathOf(url);
  return place.origin === address.origin && url.origin !== address.origin ? url.origin + place.path : undefined;
}

export async function readPage(wanted: WantedPage, now: number): Promise<PageAnswer> {
  const { site, address, place, headline } = wanted;
  if (place.origin === undefined && address.path.includes("?"))
    return { skipped: "has a query, which no built file answers to." };
  if (place.failure) return failed(place.failure, wanted);
  const { readFacts } = await import("../../pages/facts.js");
  const answer = await site.load(place, {
    maxBytes: LIMITS.pageBytes,
    wantsMore: (head) => head.length < WORTH_STOPPING || readFacts(head, now, headline)?.isComplete === false,
  });
  if (answer.failure) return failed(answer.failure, wanted);

  const { body, url, headers = {}, isTemporary } = answer;
  const type = headers["content-type"] ?? "text/html";
  const read = /html/i.test(type) ? readFacts(body.bytes, now, headline) : undefined;
  const target = url && publicTargetOf(url, wanted);
  if (target) {
    const canonical = URL.parse(read?.facts.canonical ?? target, target)?.href;
    return redirected(target, address, isTemporary, !isTemporary && canonical !== address.origin + address.path);
  }
  if (!/html/i.test(type)) return { skipped: say`is ${quote(type)}, not HTML.` };
  if (!read) return { skipped: `is nested more than the limit of ${LIMITS.pageDepth} levels deep.` };
  if (body.cut && !read.isComplete)
    return { skipped: `could not be read to its end. The limit is ${LIMITS.pageBytes / 2 ** 20} MiB.` };
  return {
    facts: read.facts,
    noindexHeader: [headers["x-robots-tag"] ?? []].flat().find((header) => headerSaysNoindex(header, now)),
  };
}

/** It may redirect to a language's home page, which will do as well. A static one names that as its canonical URL. */
export async function readHomePage(site: OpenSite, now: number): Promise<PageFacts | undefined> {
  const { base } = site.deployment;
  const home = await readFactsAt(base, site, now);
  const moved = home?.canonical && !home.feeds.length ? urlPathOf(home.canonical) : undefined;
  return (moved && moved !== base ? await readFactsAt(moved, site, now) : undefined) ?? home;
}

async function readFactsAt(path: string, site: OpenSite, now: number): Promise<PageFacts | undefined> {
  const place = site.deployment.pageAt(path);
  const answer = place && !place.failure ? await site.load(place, { maxBytes: LIMITS.pageBytes }) : undefined;
  if (!answer || answer.failure) return undefined;
  return (await import("../../pages/facts.js")).readFacts(answer.body.bytes, now)?.facts;
}
