// Decides which candidates are recent articles that no news sitemap lists. Each one's own page must confirm it.
import type { Settings } from "../../config/options.js";
import { isPreview } from "../../model/deployment.js";
import type { Page, PageAnswer, PageFacts, UnlistedArticle } from "../../model/page.js";
import { mentionsTestArticle } from "../../model/rehearsal.js";
import { articlesOf, type Site } from "../../model/site.js";
import { looseMomentOf } from "../../shared/date-forms.js";
import { DAY, gapBetween, hasTime, NEWS_WINDOW } from "../../shared/dates.js";
import { isSameSite } from "../../shared/hosts.js";
import { pageKeyOf, pathOf } from "../../shared/paths.js";
import { foldText } from "../../shared/text.js";
import { type Candidate, type CandidatePage, MARGIN } from "./candidates.js";

interface RecentArticle extends UnlistedArticle {
  readonly headline: string;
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
function confirm(candidate: Candidate, answer: PageAnswer, now: number): UnlistedArticle | undefined {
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

export const isTestPage = ([{ url }, { facts }]: CandidatePage, { isRehearsal }: Settings): boolean =>
  isRehearsal && facts !== undefined && mentionsTestArticle(`${url} ${facts.titles.join()}`);

export const findRecentArticles = (pages: readonly CandidatePage[], settings: Settings): RecentArticle[] =>
  pages.flatMap(([candidate, answer]) => {
    const article = isTestPage([candidate, answer], settings) ? undefined : confirm(candidate, answer, settings.now);
    return article ? { ...article, headline: foldText(answer.facts?.titles[0] ?? "") } : [];
  });

/** An article that is listed under a wrong URL is not missing too, unless that URL was skipped and so has no finding. */
export function withoutListedHeadlines(
  recent: readonly RecentArticle[],
  listed: readonly Page[],
  sites: readonly Site[],
): UnlistedArticle[] {
  if (!recent.length) return [];
  const entries = sites.flatMap(({ sitemaps }) => sitemaps.flatMap(articlesOf));
  const byHeadline = new Map(entries.map((entry) => [foldText(entry.title?.text ?? ""), entry]));
  const skipped = new Set(listed.flatMap((page) => (page.skipped ? page.article.label : [])));
  return recent.flatMap(({ headline, ...article }) => {
    const entry = headline ? byHeadline.get(headline) : undefined;
    return !entry || skipped.has(entry.label) ? { ...article, listedAs: entry?.label } : [];
  });
}
