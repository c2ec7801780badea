import { builtSite } from "../support/pages.js";
import { entry, hoursAgo, many, NOW, SITE, testEntries, urlset } from "../support/sitemaps.js";

/** The sitemap stands for what a build wrote, so the command has nothing to do. */
const options = { rehearse: "exit 0" };
const built = (entries, more = {}) => ({ xml: urlset(entries), options, ...more });
const withArticle = (number, fields, more) =>
  built(
    testEntries((each) => (each === number ? fields : {}), number === 3),
    more,
  );
const withDays = (time, more) =>
  built(
    testEntries((_, { published }) => ({ date: published.slice(0, 10) + time })),
    more,
  );
const newest = (count) => testEntries().slice(0, count);

export default {
  "rehearsal-differs": {
    valid: [
      withArticle(1, { date: "2026-03-10T05:00:00-05:00" }),
      withArticle(1, { title: "Rehearsal 1: Q&amp;A on R&amp;D, 5 &lt; 6 &lt; 7, says « Ann’s » cafe\u0301" }),
      withArticle(4, { title: "Sport: REHEARSAL 4: A Busy Day (live)" }),
      ...["", "T00:00:00Z", "T00:00:00+09:00", "T08:00:00+01:00"].map((time) => withDays(time)),
      {
        files: {
          "en/news.xml": urlset(testEntries()),
          "de/news.xml": urlset(testEntries((_, { slug }) => ({ loc: `${SITE}/de/${slug}`, language: "de" }))),
          "fr/news.xml": urlset(entry(9, { language: "fr" })),
        },
        options,
      },
      // Within one bare day, a limit may keep any of the articles.
      built(
        testEntries((number) => (number > 4 && number < 12 ? { date: "2026-03-10" } : null)),
        { also: ["rehearsal-cut-off"] },
      ),
    ],
    invalid: [
      withArticle(1, { title: "Rehearsal 1: QA on RD, 5 6 7" }, { says: /Its headline is/ }),
      withArticle(1, { date: hoursAgo(7) }, { says: /5 hours off/ }),
      withArticle(2, null, { says: /港口.* is not listed/, article: undefined }),
      withArticle(2, { date: hoursAgo(0.5) }, { says: /last edited/ }),
      withArticle(3, { date: hoursAgo(1) }, { says: /last edited/ }),
      withArticle(3, {}, { says: /ten days old/ }),
      built(
        testEntries(() => ({ date: NOW })),
        { also: ["news-dates-generated"], count: 16 },
      ),
    ],
  },
  "rehearsal-cut-off": {
    valid: [built(testEntries())],
    invalid: [
      built(newest(10), { says: /after 10 articles/ }),
      built([entry(1), ...newest(24)], { says: /after 25 articles/ }),
      // The real articles that were pushed out are not missing.
      {
        files: {
          ...builtSite(urlset(newest(5)), 8, () => ({ date: hoursAgo(9) })),
          ...Object.fromEntries([1, 2, 4, 5, 6].map((id) => [`dist/gate-rehearsal-${id}.html`, "<p>"])),
          "base/news.xml": many(8, { date: hoursAgo(9) }),
        },
        options: { ...options, baseline: "base", "min-articles": 1, "max-age": 12 },
      },
    ],
  },
};
