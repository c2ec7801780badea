import { builtSite } from "../support/pages.js";
import { entry, hoursAgo, many, range, single, SITE, urlset } from "../support/sitemaps.js";

const ids = (count, first, fields = {}) => urlset(range(count, first).map((id) => entry(id, fields)));
const change = (files, more = {}) => ({ files, options: { baseline: "base" }, ...more });
const from = (before, after, more) => change({ "base/news.xml": before, "news.xml": after }, more);
const dated = (date) => single({ date });

const TEXT = "<p>Ferry</p>";
const PUBLISHED = "2026-03-10T10:45:00Z";
const built = (html, more = {}, fields = {}) => ({
  files: { "news.xml": single(fields), "story/1.html": html },
  options: { "check-articles": 1 },
  ...more,
});
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const published = (datePublished, more = {}) => jsonLd({ "@type": "NewsArticle", datePublished, ...more });
const headed = (title, html, more) => built(html, more, { title });
const at = (path) => ({
  files: { "out/news.xml": single({ loc: `${SITE}/paper/story/café/`.replace("é", "%C3%A9") }), [path]: TEXT },
  options: { "check-articles": 1 },
});

const unlisted = (data, head = "") => ({
  files: {
    "news.xml": single(),
    "story/1.html": TEXT,
    "sitemap.xml": urlset(`<url><loc>${SITE}/story/2</loc><lastmod>${hoursAgo(2)}</lastmod></url>`),
    "story/2.html": `${head}<script type="application/ld+json">${JSON.stringify({ "@type": "NewsArticle", datePublished: hoursAgo(3), ...data })}</script>`,
  },
  options: { "check-articles": 5 },
});

const naming = (canonicalOf, count = 4) => ({
  files: builtSite(many(count), count, (id) => ({ canonical: canonicalOf(id) })),
});

export default {
  "news-articles-missing": {
    valid: [
      { files: builtSite(many(3), 6), also: ["article-not-listed"] },
      { files: builtSite(urlset(), 2), also: ["article-not-listed"] },
    ],
    invalid: [
      { files: builtSite(urlset(), 3), says: /and none is listed/, article: undefined },
      { files: builtSite(many(2), 5), says: /^3 recent articles are missing, and 2 are listed/ },
    ],
  },
  "news-not-canonical": {
    valid: [
      { ...naming((id) => `${SITE}/story/${id}/`, 2), also: ["article-not-canonical"] },
      {
        ...naming((id) => `${id > 3 ? SITE : "https://wire.example.net"}/story/${id}`, 6),
        also: ["article-not-canonical"],
      },
    ],
    invalid: [
      { ...naming((id) => `${SITE}/story/${id}/`), says: /lack the slash/, fix: `${SITE}/story/1/` },
      { ...naming((id) => `${SITE}/story/${id}.html`), says: /another ending/ },
      { ...naming((id) => `https://www.news.example.org/story/${id}`), says: /another host/ },
      { ...naming(() => `${SITE}/`), says: /quite different/, fix: undefined },
    ],
  },
  "article-is-listing": {
    valid: [built(jsonLd({ "@type": "CollectionPage", mainEntity: { "@type": "NewsArticle" } }))],
    invalid: [built(jsonLd({ "@graph": [{ "@type": "WebSite" }, { "@type": "CollectionPage" }] }))],
  },
  "article-not-listed": {
    valid: [
      unlisted({ "@type": "BlogPosting" }),
      unlisted({ datePublished: hoursAgo(0.5) }),
      unlisted({ datePublished: hoursAgo(49) }),
      unlisted({}, "<meta name=robots content=noindex>"),
      unlisted({}, "<link rel=canonical href=/story/1>"),
      unlisted({}, "<link rel=canonical href=https://example.net/story/2>"),
    ],
    invalid: [
      {
        ...unlisted({ "@type": ["ReportageNewsArticle"] }, "<link rel=canonical href=/story/2>"),
        article: `${SITE}/story/2`,
        source: "news.xml",
      },
    ],
  },
  "baseline-sitemap-gone": {
    valid: [
      ...[{ sitemaps: "head/dist", exclude: "**/dist/de" }, { sitemaps: "head/dist/en/*.xml" }].map((options) => ({
        files: Object.fromEntries(
          ["head", "base"].flatMap((side) => [
            [`${side}/dist/en/news.xml`, many(3)],
            [`${side}/dist/de/news.xml`, ids(3, 10)],
          ]),
        ),
        options: { baseline: "base/dist", ...options },
      })),
      change({ "base/old-news.xml": many(3), "new-news.xml": many(3) }),
      change({
        "base/news.xml": many(3),
        "base/archive-news.xml": ids(3, 10, { date: hoursAgo(60) }),
        "news.xml": many(3),
      }),
      {
        files: {
          "base/news.xml": many(3),
          "base/de/news.xml": ids(3, 10),
          "out/news.xml": many(3),
          "out/de/news.xml": "",
        },
        options: { baseline: "base", sitemaps: "out", exclude: "out/de/**" },
      },
      {
        files: { "base/news.xml": many(3), "base/de/news.xml": ids(3, 10), "out/news.xml": many(3) },
        options: { baseline: "base", sitemaps: "out/news.xml" },
      },
    ],
    invalid: [
      change({
        "base/news.xml": many(3),
        "base/de/news.xml": ids(3, 10),
        "de/news.xml": ids(3, 10),
        "fr/news.xml": ids(3, 20),
      }),
      change({
        "base/en/news.xml": many(3),
        "base/de/news.xml": many(3, { origin: "https://example.net" }),
        "en/news.xml": many(3),
      }),
      change(
        { "base/news.xml": many(3), "base/de/news.xml": ids(30, 10), "news.xml": many(3) },
        { says: /de\/news\.xml.*30 articles/ },
      ),
    ],
  },
  "baseline-articles-dropped": {
    valid: [
      from(many(10), many(5)),
      from(many(5), many(1)),
      from(many(2), ids(1, 50)),
      from(many(9), many(9, { origin: "https://preview.example.net" })),
      from(many(9, { date: "2026-03-08" }), single({ date: "2026-03-08" })),
      from(many(9), many(9, { title: "&" }), { also: ["xml-malformed"] }),
      from(many(9), many(9, { origin: "undefined" }), { also: ["loc-invalid"] }),
    ],
    invalid: [
      from(
        urlset(
          range(9).map((id) => entry(id)),
          entry(10, { loc: null }),
        ),
        many(1, { loc: null }),
        { also: ["element-missing"] },
      ),
      from(many(9), many(4), { says: /^5 of the baseline's 9/, source: "news.xml" }),
      from(many(9), many(9, { origin: `${SITE}/amp` })),
      from(many(3), ids(1, 50), { says: /^3 of the baseline's 3/ }),
    ],
  },
  "baseline-date-changed": {
    valid: [
      from(dated(PUBLISHED), dated("2026-03-10T05:45:00.250-05:00")),
      from(dated("2026-03-10"), dated(PUBLISHED)),
      from(dated("soon"), dated(PUBLISHED)),
    ],
    invalid: [from(dated(PUBLISHED), dated("2026-03-10T10:46:00Z"), { says: /10:45.*10:46/, line: 10 })],
  },
  "article-unreachable": {
    valid: [
      ...["out/paper/story/café/index.html", "out/story/café.html", "out/story/café"].map(at),
      {
        files: { "a/public/news.xml": single(), "dist/news.xml": single(), "dist/story/1.html": TEXT },
        options: { "check-articles": 5 },
      },
    ],
    invalid: [
      {
        files: { "news.xml": single(), "robots.txt": `Sitemap: ${SITE}/news.xml`, "1.html": TEXT },
        options: { "check-articles": 1 },
      },
      at("out/index.html"),
      at("story/café.html"),
    ],
  },
  "article-noindex": {
    valid: [
      '<meta name="robots" content="max-image-preview: none, nofollow">',
      '<meta name="otherbot" content="noindex">',
      '<script>"<meta name=robots content=noindex>"</script>',
      "<template><meta name=robots content=noindex></template>",
      "<div>".repeat(300_000),
    ].map((html) => built(html)),
    invalid: [
      '<meta name=robots content="noindex; max-image-preview:large">',
      "<META NAME=GoogleBot CONTENT='nofollow,NoIndex'>",
      "<body><meta content=none name=googlebot-news>",
    ].map((html) => built(html)),
  },
  "article-not-canonical": {
    valid: ["/story/1", "1#top", "https://NEWS.example.org/story/%31", ""].map((href) =>
      built(`<link rel=canonical href="${href}">`),
    ),
    invalid: [
      built('<link rel="Canonical" href="/story/one">', { fix: undefined }),
      built('<link rel=canonical href="http://news.example.org/story/1">'),
    ],
  },
  "article-date-mismatch": {
    valid: [
      ...["2026-03-10T10:55:00Z", "2026-03-10T11:45:00+0100", "2026-03-10T19:45:00", "2026-03-10", "last week"].map(
        (date) => built(published(date)),
      ),
      built(
        jsonLd({ "@type": "ItemList", itemListElement: [{ "@type": "NewsArticle", datePublished: "2020-01-01" }] }),
      ),
      built(jsonLd({ "@type": "WebSite", datePublished: "2020-01-01" })),
    ],
    invalid: [
      built(`${published("2019-03-10")}<meta property="article:published_time" content="${PUBLISHED}">`, {
        fix: undefined,
      }),
      built(published("2026-03-10T10:55:01Z"), { fix: "2026-03-10T10:55:01Z" }),
      built(published("2026-03-10T10:45:00+0530"), { says: /offset/, fix: "2026-03-10T10:45:00+05:30" }),
      built(published("2026-03-09T08:00:00Z", { dateModified: PUBLISHED }), { says: /modified/ }),
      built(
        jsonLd([
          {
            "@graph": [
              { "@type": ["Thing", "https://schema.org/LiveBlogPosting"], datePublished: { "@value": "2026-03-01" } },
            ],
          },
        ]),
      ),
      built(
        jsonLd({
          "@type": "WebPage",
          mainEntity: { "@type": "ReportageNewsArticle", datePublished: "2026-03-01T09:00:00" },
        }),
        { fix: undefined },
      ),
    ],
  },
  "article-title-mismatch": {
    valid: [
      headed("Ferry returns", "<h1><style>.a{color:red}</style>Ferry returns</h1>"),
      headed("'Full steam' - it's back", "<h1>‘Full\n steam’ – <em>it&rsquo;s</em> back</h1>"),
      headed("Fish &amp; ships", jsonLd({ "@type": "Article", headline: "Fish &amp; ships" })),
      headed(
        "Ferry returns",
        '<meta property="og:title" content="Ferry returns | Gazette Online"><h1>Another take</h1>',
      ),
      headed("Ferry returns after a long winter", '<meta property="og:title" content="Ferry returns after a lo…">'),
      headed("Ferry returns", "<h1>Exclusive no. 4: Ferry at last returns</h1>"),
      headed("フェリー再開", "<h1>フェリー再開｜港新聞</h1>"),
      headed("Ferry returns", "<h1>Harbour Gazette</h1><h1><img></h1>"),
      headed("Fähre", Buffer.from("<h1>Fähre</h1>", "latin1")),
    ],
    invalid: [
      headed("Fog - live updates and reaction", "<h1>Ice - live updates and reaction</h1>"),
      headed("Fog", jsonLd({ "@type": "Article", headline: "Ice - Harbour Gazette" }), { fix: undefined }),
      headed("Ferry returns", jsonLd({ "@type": "Article", headline: "Ferry sinks" }), { fix: undefined }),
      headed("Ferry returns today - Live", "<h1>Market closes today - Live</h1>", { fix: undefined }),
      headed("Паром вернулся", "<h1>Паром ушёл</h1>"),
    ],
  },
  "article-language-mismatch": {
    valid: [
      ["eng", "EN-us"],
      ["no", "nb-NO"],
      ["zh-tw", "zh-Hant"],
      ["en", ""],
      ["en", "{{lang}}"],
    ].map(([language, lang]) => built(`<html lang="${lang}">`, {}, { language })),
    invalid: [built("<html lang=cy>", { line: 8 })],
  },
};
