import { entry, many, page, single, SITE, urlset } from "../support/sitemaps.js";
import { fixes } from "./table.js";

const speaking = (language) => single({ language });
const named = (name) => single({ name });

const quietDay = (output, changed, more) => ({
  files: { "layouts/news.xml": single({ loc: "{{ .Permalink }}", date: "{{ .Date }}" }), "public/news.xml": output },
  changed: [changed],
  ...more,
});

export default {
  "news-unchecked": {
    valid: [
      quietDay(single({ title: "Fish &amp; chips" }), "layouts/news.xml"),
      quietDay(urlset(), "layouts/home.html", { also: ["sitemap-empty"] }),
    ],
    invalid: [
      quietDay(urlset(), "layouts/news.xml", { also: ["sitemap-empty"], source: "layouts/news.xml" }),
      quietDay(single(), "layouts/news.xml", { says: /escaping/ }),
    ],
  },
  "news-too-many": {
    valid: [{ xml: many(1000), also: ["news-near-limit"] }],
    invalid: [{ xml: many(1001), says: /1,001/ }],
  },
  "news-too-few": {
    valid: [
      { files: { "a-news.xml": many(2), "b-news.xml": many(1) }, options: { "min-articles": 3 } },
      { xml: single({ title: "&" }), options: { "min-articles": 1 }, also: ["xml-malformed"] },
    ],
    invalid: [{ xml: many(2), options: { "min-articles": 3 }, says: /2 articles/ }],
  },
  "news-language-invalid": {
    valid: ["no", "nob", "fre", "yue", "ckb", "zh-tw"].map(speaking),
    invalid: fixes(speaking, [
      ["German", "de"],
      ["español", "es"],
      ["日本語", "ja"],
      ["cz", "cs"],
      ["chinese", undefined],
      ["xx", undefined],
      ["en, de", undefined],
      ["constructor", undefined],
    ]),
  },
  "news-name-mismatch": {
    valid: [
      { xml: named("Søndag &amp;\n Co"), options: { "publication-name": ["Other", "Søndag & Co"] } },
      { xml: named("Cafe\u0301"), options: { "publication-name": "Caf\u00E9" } },
    ],
    invalid: [
      {
        xml: named("HARBOUR gazette"),
        options: { "publication-name": ["Other", "Harbour Gazette"] },
        fix: "Harbour Gazette",
      },
      { xml: named("Third"), options: { "publication-name": ["First", "Second"] }, fix: undefined },
    ],
  },
  "sitemap-empty": { valid: [single()], invalid: [urlset()] },
  "news-near-limit": {
    valid: [{ xml: many(900).replace(/\d{4}-\d\d-\d\dT/, "2026-01-01T"), also: ["news-not-pruned"] }, many(899)],
    invalid: [
      { xml: many(900), says: /busy day/ },
      { xml: many(1000), says: /cut off/ },
    ],
  },
  "news-none": { valid: [urlset(page(`${SITE}/`), entry(1))], invalid: [urlset(page(`${SITE}/`))] },
};
