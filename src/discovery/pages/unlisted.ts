// Finds recent articles that no news sitemap lists. The baseline, feeds and ordinary sitemaps suggest them, and each
// one's own page must confirm it.
import type { OpenSite } from "../../io/load.js";
import { isPreview } from "../../model/deployment.js";
import type { PageAnswer, PageFacts, UnlistedArticle } from "../../model/page.js";
import { articlesOf, type SiteFile, wasRead } from "../../model/site.js";
import { uniqueBy } from "../../shared/collections.js";
import { looseMomentOf } from "../../shared/date-forms.js";
import { DAY, gapBetween, hasTime, HOUR, NEWS_WINDOW } from "../../shared/dates.js";
import { isSameSite, isSameSiteAsAny, originOf } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { urlMeantBy } from "../../shared/misjoins.js";
import { pageKeyOf, pathOf, slugOf, urlPathOf } from "../../shared/paths.js";
import { addressOf } from "../../sitemap/address.js";
import type { WantedPage } from "./read.js";

/** A page that may be a recent article. */
interface Suggestion {
  readonly url: string;
  readonly foundIn: UnlistedArticle["foundIn"];
  /** The publication date that the baseline or the feed gives. */
  readonly date?: string | undefined;
}

export type Candidate = Suggestion & WantedPage;

/** A sitemap is often cached, and a clock may be a little off, so both ends of the two days get this margin. */
const MARGIN = HOUR;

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
  return feeds
    .flat()
    .filter(({ date = "" }) => now - (looseMomentOf(date)?.latest ?? now) < NEWS_WINDOW)
    .map(({ url = "", date }) => ({ url: URL.parse(url, publicOrigin)?.href ?? "", foundIn: "a feed", date }));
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
export async function findCandidates(
  site: OpenSite,
  home: PageFacts | undefined,
  baseline: readonly SiteFile[],
  isListed: (url: string) => boolean,
  { now, site: origins }: { now: number; site: string[] },
): Promise<Iterable<Candidate>> {
  const { base, publicOrigin, pageAt } = site.deployment;
  const served = site.sitemaps.flatMap(({ origin }) => origin ?? []);
  const own = [...origins, ...served, ...(publicOrigin ? [publicOrigin] : [])];
  const suggestions = [...inBaseline(baseline, now), ...(await inFeeds(site, home, now)), ...inSitemaps(site)];
  // One at a time, since only the first few of thousands are wanted.
  return (function* () {
    for (const suggestion of putNewestLast(suggestions, now)) {
      const url = withoutTracking(suggestion);
      const address = originOf(url) && addressOf(url);
      if (!address || address.path === base || isListed(url) || isListed(suggestion.url)) continue;
      const isOwn = !publicOrigin || isSameSiteAsAny(address.origin, own);
      const place = isOwn ? pageAt(url) : undefined;
      if (place && !place.failure) yield { ...suggestion, url, site, address, place };
    }
  })();
}

function isIndexable({ site, address }: Candidate, { facts, noindexHeader }: PageAnswer): boolean {
  // A robots.txt that disallows everything is a switch for staging, and says nothing about one page.
  const isDisallowed = site.robots.some(
    ({ blockOf }) => blockOf(address.path, "Googlebot-News") && !blockOf("/", "Googlebot-News"),
  );
  return !facts?.noindexMeta && !isDisallowed && (!noindexHeader || isPreview(site.deployment));
}

function isCanonical({ url, address, place }: Candidate, { canonical = url }: PageFacts): boolean {
  const named = URL.parse(canonical, url);
  if (!named || pageKeyOf(pathOf(named)) !== pageKeyOf(address.path)) return false;
  // A preview may write its own host into its lists, while its pages name production, or the other way round.
  return isSameSite(address.origin, named.origin) || [address.origin, named.origin].includes(place.origin ?? "");
}

/** A page may give only the day. If the feed or the baseline gives a time on that day, the site itself has told it. */
function exactFormOf(onPage: string, elsewhere = ""): string {
  const [own, other] = [looseMomentOf(onPage), looseMomentOf(elsewhere)];
  return own && other && !hasTime(own) && !gapBetween(own, other) ? elsewhere : onPage;
}

/** The article, if its page confirms that it is a recent one. */
export function confirm(candidate: Candidate, answer: PageAnswer, now: number): UnlistedArticle | undefined {
  const { site, url, foundIn } = candidate;
  const listedDate = foundIn === "the baseline" ? candidate.date : undefined;
  const { facts } = answer;
  if (!facts || !isIndexable(candidate, answer) || !isCanonical(candidate, facts)) return undefined;
  const [own] = [...facts.published.flat(), listedDate ?? []].flat();
  const date = own && exactFormOf(own, candidate.date);
  const published = date && looseMomentOf(date);
  if (!published || (facts.type !== "news" && !listedDate)) return undefined;
  const [longestAge, shortestAge] = [now - published.earliest, now - published.latest];
  if (shortestAge < MARGIN || longestAge > NEWS_WINDOW - MARGIN) return undefined;
  // Many generators keep "today and yesterday", and so drop an article that is less than two days old.
  const isOlderListed = (): boolean =>
    site.sitemaps
      .flatMap(articlesOf)
      .some((article) => article.published && article.published.latest < published.earliest);
  return longestAge <= DAY || listedDate || isOlderListed() ? { site, url, date, foundIn } : undefined;
}

/** Only where all of a site's news sitemaps were read can the gate tell that none lists a page. */
export const isFullyKnown = ({ isWhole, sitemaps }: OpenSite): boolean =>
  isWhole && sitemaps.length > 0 && sitemaps.every(wasRead);
