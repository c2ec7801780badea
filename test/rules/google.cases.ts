import { reply } from "../support/server.js";
import { aged, hoursAgo, single, urlset } from "../support/sitemaps.js";

const within = (hours, xml, more) => ({ xml, options: { "max-age": hours }, ...more });
const answering = (status, body, says) => ({ google: { intercept: () => reply(status, body) }, says });
const inIndex = { submitted: ["/index.xml"] };

export default {
  "news-frozen": {
    valid: [
      within(6, aged(30, 6)),
      within(1, single({ date: "2026-03-09" })),
      within(6, single({ title: "&" }), { also: ["xml-malformed"] }),
    ],
    invalid: [
      within(6, aged(30, 9), { says: /9 hours old/ }),
      within(6, urlset(), { says: /no article/, also: ["sitemap-empty"] }),
    ],
  },
  "google-sitemap-errors": {
    valid: [
      { google: { errors: "0", warnings: "4" } },
      { google: { errors: "1", ages: [0.5] } },
      { google: { ...inIndex, errors: "3" } },
      { google: { ...inIndex, errors: "3", children: { "/news.xml": { errors: "0" } } } },
    ],
    invalid: [
      { google: { errors: "2" }, says: /2 errors/ },
      { google: { ...inIndex, children: { "/news.xml": { errors: "1" } } }, says: /1 error / },
      { google: { errors: "1", ages: [0.5, 3] }, says: /1 error / },
      { google: { errors: "1", lastDownloaded: undefined, lastSubmitted: hoursAgo(1) }, says: /1 error / },
    ],
  },
  "google-sitemap-unread": {
    valid: [
      { google: inIndex },
      { google: { isPending: true, lastDownloaded: undefined, lastSubmitted: hoursAgo(5) } },
      {
        google: {
          ...inIndex,
          children: { "/news.xml": {} },
          options: (origin) => ({ sitemaps: `${origin}/news.xml` }),
        },
      },
    ],
    invalid: [
      { google: { submitted: [] }, says: /not submitted/ },
      { google: { lastDownloaded: hoursAgo(49) }, says: /49 hours ago/ },
      { google: { isPending: true, lastDownloaded: undefined, lastSubmitted: hoursAgo(60) }, says: /has not read/ },
    ],
  },
  "google-article-not-indexed": {
    valid: [{ google: { verdict: "NEUTRAL", ages: [1] } }],
    invalid: [{ google: { verdict: "NEUTRAL", coverageState: "URL is unknown to Google" }, says: /unknown to Google/ }],
  },
  "google-unavailable": {
    valid: [{ google: { properties: () => ["sc-domain:127.0.0.1"] } }],
    invalid: [
      { google: { properties: (origin) => [`${origin}/blog/`, "sc-domain:27.0.0.1"] }, says: /no verified/ },
      { google: { verdict: "VERDICT_UNSPECIFIED" }, says: /no verdict/ },
      { google: { errors: "many" }, says: /documented form/ },
      answering(200, "{}", /no verified/),
      answering(200, "<html>", /documented form/),
      answering(401, "", /expired/),
      answering(403, '{"error":{"message":"The API is disabled."}}', /"The API is disabled\."/),
      { google: { permissionLevel: "siteUnverifiedUser" }, says: /no verified/ },
      { google: { permissionLevel: "SITE_UNVERIFIED_USER" }, says: /no verified/ },
    ],
  },
};
