import { entry, hoursAgo, SITE, urlset } from "../support/sitemaps.js";

const TITLES = [`Fish &amp; chips cost 5 &lt; 6, says "Ann's" café`, "港口 Паром 🎉", "An old story, edited today"];
const article = (number, fields = {}) =>
  entry(number, {
    loc: `${SITE}/gate-rehearsal-${number}`,
    title: `Rehearsal ${number}: ${TITLES[number - 1]}`,
    date: hoursAgo([2, 3, 240][number - 1]),
    ...fields,
  });
/** The sitemap stands for what a build wrote, so the command has nothing to do. */
const built = (entries, more = {}) => ({ xml: urlset(entries), options: { rehearse: "exit 0" }, ...more });
const first = (fields, more) => built([article(1, fields), article(2)], more);

export default {
  "rehearsal-differs": {
    valid: [
      first({ date: "2026-03-10T05:00:00-05:00" }),
      first({ date: "2026-03-10" }),
      first({ title: "Rehearsal 1: Fish &amp; chips cost 5 &lt; 6, says « Ann’s » cafe\u0301" }),
      {
        files: {
          "en/news.xml": urlset(article(1), article(2)),
          "de/news.xml": urlset(
            [1, 2].map((n) => article(n, { loc: `${SITE}/de/gate-rehearsal-${n}`, language: "de" })),
          ),
          "fr/news.xml": urlset(entry(9, { language: "fr" })),
        },
        options: { rehearse: "exit 0" },
      },
    ],
    invalid: [
      first({ title: "Rehearsal 1: Fish chips cost 5 6" }, { says: /Its headline is/ }),
      first({ date: hoursAgo(7) }, { says: /5 hours off/ }),
      built([article(1)], { says: /港口.* is not listed/, article: undefined }),
      built([article(1), article(2), article(3, { date: hoursAgo(1) })], { says: /last edited/ }),
      built([article(1), article(2), article(3)], { says: /ten days old/, also: ["news-not-pruned"] }),
    ],
  },
};
