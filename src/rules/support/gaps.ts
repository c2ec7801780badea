// Tells from the shape of the gap between two lists whether a publisher's choice can explain it.
import { countArticles, type Edition, type RecentArticle } from "../../model/page.js";
import { DAY, HOUR, MINUTE } from "../../shared/dates.js";
import { pushedOutUntil } from "./pushed-out.js";

export type Cause = "query" | "limit" | "stale" | "section";

interface Gap {
  /** The missing articles that the list should have by now, and should still have. */
  readonly due: readonly RecentArticle[];
  /** Those that only a young copy in a cache lacks. */
  readonly delayed: readonly RecentArticle[];
  /** Present if no choice explains the gap. */
  readonly fault?: { cause: Cause; articles: readonly RecentArticle[] } | undefined;
}

const FEWEST_ARTICLES = 5;
/** For articles that say they are news, or that were listed before. */
const FEWEST_NEWS = 3;
const LONGEST_CACHING = 6 * HOUR;

export const cacheAgeOf = ({ files }: Edition): number => Math.max(...files.map(({ cacheAge = 0 }) => cacheAge));

export function gapOf(edition: Edition, now: number): Gap {
  const { listed, recentCount } = edition;
  const cacheAge = cacheAgeOf(edition);
  const isDelayed = ({ time }: RecentArticle): boolean =>
    cacheAge > 0 && cacheAge <= LONGEST_CACHING && now - time.latest <= cacheAge + MINUTE;
  // Many generators keep "today and yesterday", so a list may end anywhere past 24 hours.
  const isDue = ({ time, shownIn }: RecentArticle): boolean =>
    now - time.earliest <= DAY ||
    shownIn === "in the baseline" ||
    listed.some(({ earliest, latest }) => earliest <= time.earliest && latest <= time.latest);
  const pushedOut = pushedOutUntil(edition.files);
  const missing = edition.missing.filter((article) => !isDelayed(article) && article.time.earliest > pushedOut);
  const due = missing.filter(isDue);
  const gap = { due: [...due, ...edition.uncovered.filter(isDue)], delayed: edition.missing.filter(isDelayed) };

  // An article with the same time, or the same bare day, as the end of the list may lie on either side of it.
  const isOlderThanAll = ({ time }: RecentArticle): boolean => listed.every(({ earliest }) => time.latest < earliest);
  const isNewerThanAll = ({ time }: RecentArticle): boolean => listed.every(({ latest }) => time.earliest > latest);
  const isAtOldEnd = due.every(({ time }) => listed.every(({ latest }) => time.earliest <= latest));
  const isAtNewEnd = due.every(({ time }) => listed.every(({ earliest }) => time.latest >= earliest));
  const dueNews = due.filter(({ isNews }) => isNews);
  // A list that stops within 24 hours has no excuse for the older articles either. A very short one may do so by chance.
  const isChance = listed.length > 0 && listed.length < FEWEST_ARTICLES;
  const stopsEarly = isAtOldEnd && !isChance && (due.some(isOlderThanAll) || dueNews.length >= FEWEST_NEWS);
  const counted = stopsEarly ? missing : due;
  const withCause = (cause: Cause, articles: RecentArticle[]): Gap => ({
    ...gap,
    fault: { cause: listed.length ? cause : "query", articles },
  });

  if (isAtOldEnd && due.some(isOlderThanAll) && counted.filter(isOlderThanAll).length >= FEWEST_ARTICLES)
    return withCause("limit", counted);
  if (isAtNewEnd && due.filter(isNewerThanAll).length >= FEWEST_ARTICLES) return withCause("stale", due);
  const news = counted.filter(({ isNews }) => isNews);
  const outnumbers = news.length >= FEWEST_NEWS && countArticles(news) > recentCount;
  return outnumbers ? withCause(stopsEarly ? "limit" : "section", news) : gap;
}
