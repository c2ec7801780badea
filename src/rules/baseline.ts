// Regressions that leave a valid file.
import { articlesOf, type SiteFile, wasRead } from "../site.js";
import { gapBetween, NEWS_WINDOW } from "../sitemap/dates.js";
import { digits, plural, quote, quotePath } from "../text.js";
import { type Change, faultAt, type Listed, originOf, type Rule } from "./rule.js";

const FEWEST_DROPPED = 5;
/** Dropping a fraction of a second moves nothing. */
const SAME_INSTANT = 999;

/** The baseline's articles that are surely under 48 hours old, where the change can be held to them. */
function expected({ now, before, pairs, isWhole }: Change, instant: number): Listed[] {
  const unread = now.sitemaps.filter((file) => !wasRead(file)).map(({ place }) => pairs.get(place.source));
  // What a file that could not be read still holds, nobody knows.
  if (!isWhole || unread.includes(undefined)) return [];
  const counterparts = new Set(now.sitemaps.map(({ place }) => pairs.get(place.source)));
  const isOnlyNamed =
    now.sitemaps.length > 0 &&
    !counterparts.has(undefined) &&
    now.sitemaps.every(({ roles }) => roles.has("named") && !roles.has("searched"));
  return before.listed.filter(({ file: { place }, article: { published } }) => {
    const isCompared = !unread.includes(place.source) && (!isOnlyNamed || counterparts.has(place.source));
    return isCompared && published !== undefined && instant - published.earliest < NEWS_WINDOW;
  });
}

function goneSitemaps(change: Change, fresh: Listed[]): Set<SiteFile> {
  const paired = new Set(change.pairs.values());
  const gone = new Set(fresh.map(({ file }) => file).filter(({ place }) => !paired.has(place.source)));
  for (const { file, key } of fresh) if (change.now.articles.has(key)) gone.delete(file);
  return gone;
}

const baselineSitemapGone: Rule = {
  id: "baseline-sitemap-gone",
  severity: "error",
  basis: "Ours",
  title: "A news sitemap has vanished",
  change(change, flag, { settings }) {
    for (const file of goneSitemaps(change, expected(change, settings.now))) {
      const { source } = file.place;
      const message = `The baseline has the news sitemap ${quotePath(source)}, with ${plural(articlesOf(file).length, "article")}. It is gone, and its fresh articles are in no other.`;
      flag({ source }, { element: "", message });
    }
  },
};

const baselineArticlesDropped: Rule = {
  id: "baseline-articles-dropped",
  severity: "error",
  basis: "Ours",
  title: "Most fresh articles have vanished",
  change(change, flag, { settings, isOn }) {
    const { now, pairs } = change;
    const all = expected(change, settings.now);
    const reported = isOn(baselineSitemapGone.id) ? goneSitemaps(change, all) : new Set();
    const fresh = [
      ...new Map(all.filter(({ file }) => !reported.has(file)).map((listed) => [listed.key, listed])).values(),
    ];
    const dropped = fresh.filter(({ key }) => !now.articles.has(key));
    // An article whose URL is broken has not vanished, and has its own finding.
    const unrecognisable = now.sitemaps
      .flatMap(articlesOf)
      .filter(({ address, label }) => !address && !change.before.articles.has(now.keyOf(label ?? "")));
    const count = dropped.length - unrecognisable.length;
    const [example] = dropped;
    const file =
      now.sitemaps.find(({ place }) => pairs.get(place.source) === example?.file.place.source) ?? now.sitemaps[0];
    if (!example || !file || count < FEWEST_DROPPED || 2 * count <= fresh.length) return;
    const message = `${digits(count)} of the baseline's ${plural(fresh.length, "article")} of the last two days are gone, such as ${quotePath(example.article.label ?? "")}. Has the query, the data source or the form of the URLs changed?`;
    flag(originOf(file), { element: "", offset: file.sitemap?.offset, message });
  },
};

const baselineDateChanged: Rule = {
  id: "baseline-date-changed",
  severity: "warning",
  basis: "Google",
  title: "A publication date has moved",
  change({ now, before }, flag) {
    for (const { file, article, key } of now.listed) {
      const { date, published } = article;
      if (!date || !published) continue;
      const earlier = before.articles.get(key) ?? [];
      const old = earlier.find((listed) => listed.article.published)?.article.date?.text;
      if (
        !old ||
        earlier.some(({ article: { published: then } }) => then && gapBetween(then, published) <= SAME_INSTANT)
      )
        continue;
      flag(
        originOf(file),
        faultAt(
          date,
          article,
          `The publication date was ${quote(old)} and is now ${quote(date.text)}. Google wants the time of first publication, which does not change.`,
        ),
      );
    }
  },
};

export const BASELINE_RULES: Rule[] = [baselineSitemapGone, baselineArticlesDropped, baselineDateChanged];
