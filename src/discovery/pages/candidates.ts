// Reads the pages that may be recent articles and are not listed. The baseline, feeds and ordinary sitemaps suggest them.
import type { OpenSite } from "../../io/load.js";
import type { Page, PageAnswer, PageFacts, UnlistedArticle } from "../../model/page.js";
import { articlesOf, type SiteFile, wasRead } from "../../model/site.js";
import type { Entry } from "../../model/sitemap.js";
import { memoize, uniqueBy } from "../../shared/collections.js";
import { looseMomentOf } from "../../shared/date-forms.js";
import { HOUR, NEWS_WINDOW } from "../../shared/dates.js";
import { isSameSite, isSameSiteAsAny, originOf } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { urlMeantBy } from "../../shared/misjoins.js";
import { pageKeyOf, slugOf, urlPathOf } from "../../shared/paths.js";
import { addressOf } from "../../sitemap/address.js";
import { readPage, type WantedPage } from "./read.js";
import type { PageReading } from "./request.js";

/** A page that may be a recent article. */
interface Suggestion {
  readonly url: string;
  readonly foundIn: UnlistedArticle["foundIn"];
  /** The publication date that the baseline or the feed gives. */
  readonly date?: string | undefined;
}

export type Candidate = Suggestion & WantedPage;

export type CandidatePage = [Candidate, PageAnswer];

type IsLeftOut = (url: string, site: OpenSite) => boolean;

/** A sitemap is often cached, and a clock may be a little off, so both ends of the two days get this margin. */
export const MARGIN = HOUR;

export const keyOfUrl = (url: string): string => pageKeyOf(urlPathOf(urlMeantBy(url)) ?? url);

function inBaseline(baseline: readonly SiteFile[], now: number): Suggestion[] {
  return baseline
    .flatMap(articlesOf)
    .filter(({ published }) => published && now - published.latest < NEWS_WINDOW)
    .map(({ label = "", date }) => ({ url: label, foundIn: "the baseline", date: date?.text }));
}

async function inFeeds(site: OpenSite, home: PageFacts | undefined, now: number): Promise<Suggestion[]> {
  const { base, pageAt, publicOrigin } = site.deployment;
  const linked = (home?.feeds ?? []).flatMap((url) => pageAt(URL.parse(url)?.href ?? urlBelow(base, url)) ?? []);
  const listed = site.others.filter(
    ({ listedAs, content }) => listedAs && ["rss", "atom"].includes(content?.root ?? ""),
  );
  const places = uniqueBy([...linked, ...listed], ({ source }) => source).filter(({ failure }) => !failure);
  const feeds = await Promise.all(
    places.slice(0, LIMITS.feeds).map(async (place) => {
      const answer = await site.load(place, { maxBytes: LIMITS.pageBytes });
      return answer.failure ? [] : (await import("../../pages/feed.js")).entriesInFeed(answer.body.bytes);
    }),
  );
  // An empty sitemap does not tell the host that a relative link needs.
  const origin = publicOrigin ?? originOf(site.sitemaps[0]?.listedAs ?? home?.canonical ?? "");
  return feeds
    .flat()
    .filter(({ date = "" }) => now - (looseMomentOf(date)?.latest ?? now) < NEWS_WINDOW)
    .map(({ url = "", date }) => ({ url: URL.parse(url, origin)?.href ?? "", foundIn: "a feed", date }));
}

const urlBelow = (base: string, link: string): string => (link.startsWith("/") ? link : base + link);

const hasFewWords = (url: string): boolean => slugOf(url).split(/[-_]/).length < 3;

/** Feeds count their readers with parameters of any name. Where the path names the article, it needs none. */
const withoutTracking = ({ url, foundIn }: Suggestion): string =>
  url.replace(foundIn === "a feed" && !hasFewWords(url) ? /[?#].*/ : /#.*|[?&](?:utm_|at_)[^&#]*/g, "");

/** Many sites give every page the time of the build. An article's address has more words than that of a tag. */
function inSitemaps({ sitemaps, others }: OpenSite): Suggestion[] {
  return [...sitemaps, ...others]
    .flatMap(({ content }) => content?.recentUrls ?? [])
    .map((url) => ({ url, foundIn: "an ordinary sitemap" as const, rank: Number(hasFewWords(url)) }))
    .sort((a, b) => a.rank - b.rank);
}

/** Articles of the last hour do not count. On a busy site they would use up the pages to read, whichever list names them. */
function putNewestLast(suggestions: Suggestion[], now: number): Suggestion[] {
  const justPublished = suggestions.filter(({ date }) => date && now - (looseMomentOf(date)?.earliest ?? 0) < MARGIN);
  if (!justPublished.length) return suggestions;
  const keys = new Set(justPublished.map(({ url }) => keyOfUrl(url)));
  return [...suggestions.filter(({ url }) => !keys.has(keyOfUrl(url))), ...justPublished];
}

/** The pages of one site that may be recent articles, likeliest first. A page that is plainly not there is left out. */
async function findCandidates(
  site: OpenSite,
  isLeftOut: IsLeftOut,
  { baseline, homeOf, settings }: PageReading,
): Promise<Iterable<Candidate>> {
  const { now, site: origins } = settings;
  const home = await homeOf(site);
  const { base, publicOrigin, pageAt } = site.deployment;
  const served = site.sitemaps.flatMap(({ origin }) => origin ?? []);
  const own = [...origins, ...served, ...(publicOrigin ? [publicOrigin] : [])];
  const suggestions = [...inBaseline(baseline, now), ...(await inFeeds(site, home, now)), ...inSitemaps(site)];
  // One at a time, since only the first few of thousands are wanted.
  return (function* () {
    for (const suggestion of putNewestLast(suggestions, now)) {
      const url = withoutTracking(suggestion);
      const address = originOf(url) && addressOf(url);
      if (!address || address.path === base || isLeftOut(url, site) || isLeftOut(suggestion.url, site)) continue;
      const isOwn = !publicOrigin || isSameSiteAsAny(address.origin, own);
      const place = isOwn ? pageAt(url) : undefined;
      if (place && !place.failure) yield { ...suggestion, url, site, address, place };
    }
  })();
}

/** Only where all of a site's news sitemaps were read can the gate tell that none lists a page. */
const isFullyKnown = ({ isWhole, sitemaps }: OpenSite): boolean =>
  isWhole && sitemaps.length > 0 && sitemaps.every(wasRead);

async function readCandidates(isLeftOut: IsLeftOut, reading: PageReading): Promise<CandidatePage[]> {
  const { sites, findsUnlisted, count, limit, settings } = reading;
  const lists = await limit.map(findsUnlisted ? sites.filter(isFullyKnown) : [], (site) =>
    findCandidates(site, isLeftOut, reading),
  );
  const candidates = new Map<string, Candidate>();
  for (const list of lists) {
    for (const candidate of list) {
      if (candidates.size === count) break;
      if (!candidates.has(keyOfUrl(candidate.url))) candidates.set(keyOfUrl(candidate.url), candidate);
    }
  }
  return limit.map(candidates.values(), async (candidate) => [candidate, await readPage(candidate, settings.now)]);
}

export function readUnlistedPages(reading: PageReading): Promise<CandidatePage[]> {
  const { sites } = reading;
  const articlesIn = ({ sitemaps }: OpenSite): Entry[] => sitemaps.flatMap(articlesOf);
  const keysOf = (entries: Entry[]): Set<string> => new Set(entries.map(({ label = "" }) => keyOfUrl(label)));
  const keysInSite = memoize((site: OpenSite) => keysOf(articlesIn(site)));
  // Two sites of one repository may use the same paths, so another site's entry counts only with the same host.
  const keysOnHost = memoize((origin: string | undefined) =>
    keysOf(
      sites.flatMap(articlesIn).filter(({ address }) => !address || !origin || isSameSite(address.origin, origin)),
    ),
  );
  const isListed: IsLeftOut = (url, site) =>
    keysInSite(site).has(keyOfUrl(url)) || (sites.length > 1 && keysOnHost(originOf(url)).has(keyOfUrl(url)));
  return readCandidates(isListed, reading);
}

/** A server may know a page only with a slash or `.html`, or only without. If no listed page is there, other lists show the right form. */
export async function readOtherForms(listed: readonly Page[], reading: PageReading): Promise<CandidatePage[]> {
  if (!listed.length || !listed.every(({ failure }) => failure) || !reading.sites.some(isFullyKnown)) return [];
  const absent = new Map(listed.map(({ article: { loc } }) => [keyOfUrl(loc.text), loc.text]));
  return readCandidates((url) => (absent.get(keyOfUrl(url)) ?? url) === url, reading);
}
