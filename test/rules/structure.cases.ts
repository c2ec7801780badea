import { CORE, entry, indexOf, many, NEWS, page, range, single, SITE, urlset } from "../support/sitemaps.js";

const sound = single();
const pages = (count) => () =>
  urlset(
    entry(1),
    range(count).map((id) => page(`${SITE}/${id}`)),
  );
const nested = {
  "outer.xml": indexOf(`${SITE}/inner.xml`),
  "inner.xml": indexOf(`${SITE}/news.xml`),
  "news.xml": sound,
};

export default {
  "namespace-invalid": {
    valid: [
      sound.replace(/\bnews(?=[:=])/g, "gn"),
      sound.replace(` xmlns:news="${NEWS}"`, "").replace("<news:news>", `<news:news xmlns:news="${NEWS}">`),
      single({ url: '<other:news xmlns:other="urn:other"><other:title/></other:news>' }),
      single({ url: '<PageMap xmlns="http://www.google.com/schemas/sitemap-pagemap/1.0"><DataObject/></PageMap>' }),
    ],
    invalid: [
      { xml: sound.replace(/\bnews(?=[:=])/g, "n").replace("sitemap-news", "sitemap-new"), fix: NEWS },
      { xml: many(3).replace(NEWS, NEWS.replace("www.", "")), fix: NEWS, line: 2 },
      { xml: many(3).replace(NEWS, "https://example.org/ns"), fix: NEWS },
      { xml: many(3).replace(CORE, "http://www.google.com/schemas/sitemap/0.84"), fix: CORE },
      { xml: many(3).replace(CORE, "urn:anything"), fix: CORE },
      { xml: many(3).replace(`xmlns="${CORE}"`, ""), fix: CORE },
      { xml: many(3).replace(`xmlns="${CORE}"`, `xmlns="${NEWS}"`), fix: CORE },
      { xml: many(3).replace(/<(\/?)news:/g, "<$1n:"), says: /never declared/, fix: NEWS },
      { xml: many(3).replaceAll("news:title", "title"), says: /lost its prefix/, line: 11 },
      { xml: sound.replace("<urlset", '<urlset xsi:schemaLocation="a b"'), says: /xsi/, fix: undefined },
      { xml: single({ title: null }).replace(NEWS, `${NEWS}/`), also: ["element-missing"] },
    ],
  },
  "element-missing": {
    valid: [sound, single({ title: "0" })],
    invalid: [
      { xml: single({ loc: null }), says: /<loc>/, line: 3, column: 3, article: undefined },
      { xml: single({ title: null }), says: /headline/, line: 5, column: 5, article: `${SITE}/story/1` },
      { xml: single({ name: null, language: null }), count: 2 },
      { xml: single({ date: "<![CDATA[ ]]>" }), says: /empty/, line: 10 },
      single({ title: "\u00A0" }),
      { xml: urlset("<url><loc>https://example.org/a</loc><news:news/></url>"), count: 3 },
      { files: { "index.xml": indexOf(`${SITE}/news.xml`, ""), "news.xml": sound } },
    ],
  },
  "element-unexpected": {
    valid: [single({ news: '<x:y xmlns:x="urn:x">text</x:y>' }), single({ title: "Two<!-- -->parts" })],
    invalid: [
      { xml: () => urlset(entry(1), `<url>${"<a/>".repeat(200_000)}</url>`), count: 1000, also: ["element-missing"] },
      { xml: urlset("\uFEFF"), also: ["sitemap-empty"] },
      { xml: many(2).replace("</url>", "</url><?pi?>;"), line: 13, column: 15 },
      { files: { "index.xml": indexOf(`${SITE}/news.xml`).replace(/sitemap>/g, "url>"), "news.xml": sound } },
      { xml: sound.replaceAll("news:title", "video:title"), fix: "news:title" },
      { xml: sound.replaceAll("publication_date", "published_at"), fix: "news:publication_date" },
      { xml: single({ url: '<link hreflang="de"/>' }), fix: undefined },
      single({ url: "\uFEFF" }),
      { xml: sound.replaceAll("news:title", "news:titel"), fix: "news:title" },
      { xml: sound.replaceAll("news:publication_date", "news:pubDate"), fix: "news:publication_date" },
      { xml: sound.replaceAll("loc>", "news:loc>"), fix: "loc" },
      { xml: sound.replaceAll("news:news", "news:News"), fix: "news:news" },
      { xml: single({ url: "<lastMod>2026</lastMod>" }), fix: "lastmod" },
      { xml: single({ news: "<news:author>Desk</news:author>" }), fix: undefined, says: /<news:title>/ },
      {
        xml: single({ title: null, url: "<news:title>Outside</news:title>" }),
        says: /belongs directly in <news:news>/,
      },
      { xml: sound.replace(/<\/?news:publication>/g, ""), count: 2 },
      { xml: single({ title: "<b>All bold</b>" }), says: /plain text/ },
      { xml: single({ loc: `<a>${SITE}</a>` }), says: /plain text/ },
      { xml: many(2).replace("</url>", "</url>\n  ;"), says: /Stray text/, line: 14, column: 3 },
      { xml: urlset('<f:for xmlns:f="urn:f">', entry(1), "</f:for>"), says: /hides/ },
      {
        xml: urlset(
          range(40).map((id) => `<x${id}/>`),
          entry(1, { date: "soon" }),
        ),
        count: 40,
        also: ["date-invalid"],
      },
      {
        xml: single({ url: "<a/>", name: "" }).replace("<news:name>", "<news:b/><news:name>"),
        count: 2,
        also: ["element-missing"],
      },
    ],
  },
  "element-duplicate": {
    valid: [many(2)],
    invalid: [
      { xml: single({ url: `<loc>${SITE}/b</loc>` }), line: 5 },
      { xml: single({ news: "<news:title>Again</news:title>".repeat(30) }), count: 30 },
      { xml: single({ url: `<loc>${SITE}/b</loc>`, date: "soon" }), also: ["date-invalid"] },
    ],
  },
  "too-many-urls": {
    valid: [{ xml: pages(49_999) }],
    invalid: [{ xml: pages(50_002), says: /50,003/ }],
  },
  "index-nested": {
    valid: [
      { files: { "index.xml": indexOf("https://blog.example.org/index.xml", `${SITE}/news.xml`), "news.xml": sound } },
      { files: { ...nested, "outer.xml": indexOf(`${SITE}/inner.xml`, `${SITE}/news.xml`) } },
    ],
    invalid: [
      { files: nested, source: "outer.xml", line: 3 },
      { files: { "index.xml": indexOf(`${SITE}/index.xml`, `${SITE}/news.xml`), "news.xml": sound }, says: /itself/ },
    ],
  },
};
