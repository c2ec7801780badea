// Changes that lose articles or move their dates, though the file stays valid.
import type { Change, KeyedArticle, Side } from "../model/change.js";
import { articlesOf, type SiteFile, wasRead } from "../model/site.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { gapBetween, NEWS_WINDOW } from "../shared/dates.js";
import { quote, quotePath, say } from "../shared/message.js";
import { digits, plural } from "../shared/text.js";
import { pushedOutUntil } from "./support/pushed-out.js";
import { rootOf, type Rule } from "./support/rule.js";

const FOLLOW_FROM_LOSS = ["news-articles-missing", "article-not-listed", "sitemap-empty"];
const FEWEST_DROPPED = 5;
/** Where none of a sitemap's fresh articles is left. */
const FEWEST_OF_ALL = 3;
const MOST_COPIES = 50;
/** Dropping a fraction of a second moves nothing. */
const SAME_INSTANT = 999;

/**
 * When the change is clearly an earlier snapshot, such as yesterday's build checked again, the time of its newest
 * article. That one is in the baseline, and the change still lists some that have since become too old for it.
 */
function timeOfSnapshot(now: Side, before: Side, instant: number): number {
  const timeOf = ({ article }: KeyedArticle): number => article.published?.latest ?? NaN;
  const newest = now.all.filter(timeOf).sort((a, b) => timeOf(b) - timeOf(a))[0];
  const hasAgedOut = now.all.some((each) => instant - timeOf(each) > NEWS_WINDOW && !before.articles.has(each.key));
  return newest && hasAgedOut && before.articles.has(newest.key) ? timeOf(newest) : Infinity;
}

/** The baseline's articles that are surely under 48 hours old, and that the change should still list. */
function expectedArticles({ now, before, pairs, findable }: Change, instant: number): KeyedArticle[] {
  const unread = now.sitemaps.filter((file) => !wasRead(file)).map(({ source }) => pairs.get(source));
  // A file that could not be read may still hold any article.
  if (unread.includes(undefined)) return [];
  const snapshotTime = timeOfSnapshot(now, before, instant);
  const pushedOut = pushedOutUntil(now.sitemaps);
  return before.all.filter(
    ({ file, article: { published } }) =>
      findable.has(file.source) &&
      !unread.includes(file.source) &&
      published !== undefined &&
      published.earliest <= snapshotTime &&
      published.earliest > pushedOut &&
      instant - published.earliest < NEWS_WINDOW,
  );
}

function findGoneSitemaps(change: Change, fresh: KeyedArticle[]): Set<SiteFile> {
  const paired = new Set(change.pairs.values());
  const gone = new Set(fresh.map(({ file }) => file).filter(({ source }) => !paired.has(source)));
  for (const { file, key } of fresh) if (change.now.articles.has(key)) gone.delete(file);
  return gone;
}

/** Articles whose URL has broken have not vanished, and a new finding says so. A missing URL is not a new fault if one was missing before. */
function countBrokenUrls({ now, before }: Change): number {
  const lackedUrl = before.sitemaps.flatMap(articlesOf).some(({ label }) => !label);
  return now.sitemaps
    .flatMap(articlesOf)
    .filter(({ address, label }) => (label ? !address && !before.articles.has(now.keyOf(label)) : !lackedUrl)).length;
}

const baselineSitemapGone: Rule = {
  id: "baseline-sitemap-gone",
  severity: "error",
  title: "A news sitemap has vanished",
  change(change, report, { settings }) {
    for (const file of findGoneSitemaps(change, expectedArticles(change, settings.now))) {
      const { source } = file;
      const message = say`The baseline has the news sitemap ${quotePath(source)}, with ${plural(articlesOf(file).length, "article")}. It is gone, and its fresh articles are in no other.`;
      const hides = [
        { rules: FOLLOW_FROM_LOSS, in: change.now.sitemaps },
        { rules: [baselineArticlesDropped.id], in: [file] },
      ];
      report({ in: { source }, message, hides });
    }
  },
};

const baselineArticlesDropped: Rule = {
  id: "baseline-articles-dropped",
  severity: "error",
  writtenIn: "query",
  title: "Most fresh articles have vanished",
  change(change, report, { settings }) {
    const { now, pairs } = change;
    const all = expectedArticles(change, settings.now);
    const gone = findGoneSitemaps(change, all);
    const hides = [{ rules: FOLLOW_FROM_LOSS, in: now.sitemaps }];
    // `news-too-few` already says that a small sitemap went empty.
    const isTooFew = now.all.length < settings["min-articles"];
    let brokenUrls = countBrokenUrls(change);
    for (const [source, own] of groupBy(all, ({ file }) => file.source)) {
      const fresh = uniqueBy(own, ({ key }) => key);
      const dropped = fresh.filter(({ key }) => !now.articles.has(key));
      const count = Math.max(0, dropped.length - brokenUrls);
      brokenUrls -= dropped.length - count;
      const file = now.sitemaps.find((each) => pairs.get(each.source) === source) ?? now.sitemaps[0];
      if (
        !file ||
        count < (count === fresh.length && !isTooFew ? FEWEST_OF_ALL : FEWEST_DROPPED) ||
        2 * count <= fresh.length
      )
        continue;
      const message = say`${digits(count)} of the baseline's ${plural(fresh.length, "article")} of the last two days are gone. Has the query, the data source or the form of the URLs changed?`;
      const articles = dropped.map(({ article }) => article.label ?? "");
      report({
        in: file,
        at: rootOf(file),
        about: gone.has(own[0].file) ? source : file.source,
        message,
        articles,
        hides,
      });
    }
  },
};

const baselineDateChanged: Rule = {
  id: "baseline-date-changed",
  severity: "warning",
  title: "A publication date has moved",
  change({ now, before }, report) {
    const unchanged = new Set(before.all.map(({ key, article }) => `${article.date?.text ?? ""} ${key}`));
    for (const { file, article, key } of now.all) {
      const { date, published } = article;
      if (!date || !published || unchanged.has(`${date.text} ${key}`)) continue;
      const earlier = before.articles.get(key)?.slice(0, MOST_COPIES) ?? [];
      const old = earlier.find((listed) => listed.article.published)?.article.date?.text;
      if (
        !old ||
        earlier.some(({ article: { published: then } }) => then && gapBetween(then, published) <= SAME_INSTANT)
      )
        continue;
      report({
        in: file,
        at: date,
        message: say`The publication date was ${quote(old)} and is now ${quote(date.text)}. Google wants the time of first publication, which does not change.`,
      });
    }
  },
};

export const BASELINE_RULES: Rule[] = [baselineSitemapGone, baselineArticlesDropped, baselineDateChanged];
