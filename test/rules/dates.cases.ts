import { aged, hoursAgo, many, single } from "../support/sitemaps.js";
import { fixes } from "./table.js";

const dated = (date) => single({ date });
const modified = (date) => single({ url: `<lastmod>${date}</lastmod>` });

export default {
  "date-invalid": {
    valid: [
      ...["2026-03-10", "2026-03-10T09:30Z", "2026-03-10T23:59:59+14:00", "2026-03-10T01:00:00.123456789-08:00"].map(
        dated,
      ),
      ...["1970", "2026-03", "2024-02-29", "2026-03-10T09:30+05:45"].map(modified),
    ],
    invalid: [
      ...fixes(dated, [
        ["2026-03-10T09:00:00+0530", "2026-03-10T09:00:00+05:30"],
        ["2026-03-10 09:00:00.5+01", "2026-03-10T09:00:00.5+01:00"],
        ["2026-03-10 09:00:00 UTC", "2026-03-10T09:00:00Z"],
        ["2026-03-10t09:00:00z", "2026-03-10T09:00:00Z"],
        ["2026-03-10T09:00+01:00[Europe/Oslo]", "2026-03-10T09:00+01:00"],
        ["Tue, 10 Mar 2026 09:00:00 GMT", "2026-03-10T09:00:00Z"],
        ["Tue Mar 10 2026 09:00:00 GMT+0100 (Central European Standard Time)", "2026-03-10T09:00:00+01:00"],
        ["March 9, 2026", "2026-03-09"],
        ["2026/3/9", "2026-03-09"],
        ["25.02.2026", "2026-02-25"],
        ["1773133200", "2026-03-10T09:00:00Z"],
        ...[
          "09/03/2026",
          "2026-03-10T09:00:00",
          "Tue, 10 Mar 2026 09:00:00 CST",
          "2026-03-10T24:00:00Z",
          "2026-02-29",
          "2026-03-10T09:00:00Z+02:00",
          "2026-03-10T09:00:00Z PST",
          "2026-13-01",
          "2026-03",
          "٢٠٢٦-٠٣-١٠",
          "Thu, 01 Jan 1970 00:00:00 GMT",
        ].map((date) => [date, undefined]),
      ]),
      { xml: dated("2026-03-10T09:00:00"), says: /no time zone/ },
      { xml: dated("1970-12-31"), says: /zero timestamp/ },
      ...["", "1969-12-31", "2026-04-31", "2026-3"].map(modified),
    ],
  },
  "news-not-pruned": {
    valid: [
      ...[aged(1, 2, 74), aged(1, 200), aged(500, 510, 520), aged(-300, -300, -300, 75, 76)].map((xml) => ({
        xml,
        also: ["news-stale", "date-future"],
      })),
    ],
    invalid: [
      { xml: aged(1, 2, 74.01), line: 32 },
      { xml: aged(100, 101, 102, 400, 500), count: 2, also: ["news-stale"] },
    ],
  },
  "news-stale": {
    valid: [aged(48), dated("2026-03-07"), dated(hoursAgo(47))],
    invalid: [
      { xml: aged(48.01), says: /48 hours/ },
      dated("2026-03-06"),
      { xml: aged(1, 2, 300), options: { rules: "news-not-pruned: off" } },
    ],
  },
  "date-future": {
    valid: [aged(-0.25), dated("2026-03-11")],
    invalid: [
      { xml: aged(-0.26), says: /offset/ },
      { xml: aged(-30), says: /scheduled/ },
      dated("2026-03-12"),
      { xml: modified(hoursAgo(-2)), says: /modification/ },
    ],
  },
  "news-dates-generated": {
    valid: [
      aged(1, 1, 1, 1),
      aged(1, 1, 1, 1, 1.02),
      many(5, { date: "2026-03-10" }),
      many(5, { date: "2026-03-10T00:00:00+01:00" }),
    ],
    invalid: [aged(1, 1, 1, 1, 1.01)],
  },
  "sitemap-dated-name": {
    valid: ["news-2.xml", "news-2026.xml", "2026-03/news.xml", "news-12026031.xml"].map((name) => ({
      files: { [name]: single() },
    })),
    invalid: ["news-2026-03.xml", "news_20260310.xml"].map((name) => ({ files: { [name]: single() } })),
  },
};
