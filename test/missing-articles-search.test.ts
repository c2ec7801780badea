// Where the gate finds the recent articles that a sitemap lacks.
import { describe, expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { builtSite, feedOf, newsPage } from "./support/pages.js";
import { entry, hoursAgo, many, range, SITE, urlset } from "./support/sitemaps.js";

const TEXT = "<p>The ferry is back.</p>";
const listing = (...ids) => urlset(ids.map((id) => entry(id)));
const without = (files, ...paths) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));

describe("missing articles", () => {
  const MISSING = ["news-articles-missing"];
  const rulesOf = async (...given) => (await gate(...given)).rules;
  const byFeed = (feed) => ({
    ...without(builtSite(urlset(), 4), "dist/sitemap.xml"),
    "dist/robots.txt": `Sitemap: ${SITE}/news.xml`,
    "dist/index.html": '<link rel=alternate type="application/rss+xml" href="feed.xml">',
    "dist/feed.xml": feed,
  });

  test("are found in a feed, whatever it adds to their URLs", async () => {
    expect(await rulesOf(byFeed(feedOf(4).replaceAll("</link>", "?utm_source=rss#top</link>")))).toEqual(MISSING);
  });

  test("are named as the site's own links write them", async () => {
    const files = {
      "dist/robots.txt": `Sitemap: ${SITE}/news.xml`,
      "dist/news.xml": urlset(),
      "dist/index.html": '<a href="/story/1">Ferry</a>',
      "dist/story/1.html": newsPage(1),
    };
    expect((await gate(files)).findings.flatMap(({ article }) => article ?? [])).toEqual([`${SITE}/story/1`]);
  });

  test("are found behind more articles of the last hour than pages are read", async () => {
    const dateOf = (id) => hoursAgo(id > 25 ? 3 : 0.5);
    const items = range(30).map(
      (id) => `<item><link>${SITE}/story/${id}</link><pubDate>${dateOf(id)}</pubDate></item>`,
    );
    const files = {
      ...builtSite(urlset(), 30, (id) => ({ date: dateOf(id) })),
      "dist/index.html": '<link rel=alternate type="application/rss+xml" href="feed.xml">',
      "dist/feed.xml": `<rss><channel>${items.join("")}</channel></rss>`,
    };
    expect(await rulesOf(files)).toEqual(MISSING);
  });

  test("whose pages give only yesterday count if the feed gives the time", async () => {
    const bare = without(
      builtSite(urlset(), 4, () => ({ date: "2026-03-09" })),
      "dist/index.html",
      "dist/robots.txt",
    );
    expect(
      await rulesOf({ ...byFeed(feedOf(4).replace(/<pubDate>[^<]*/g, `<pubDate>${hoursAgo(20)}`)), ...bare }),
    ).toEqual(MISSING);
    expect(await rulesOf({ ...byFeed(""), ...bare })).toEqual(["sitemap-empty"]);
  });

  test("are found in a feed that only robots.txt names", async () => {
    const robots = `Sitemap: ${SITE}/news.xml\nSitemap: ${SITE}/feed.xml`;
    expect(await rulesOf({ ...byFeed(feedOf(4)), "dist/index.html": "", "dist/robots.txt": robots })).toEqual(MISSING);
  });

  test.each([
    ["the sitemap is named", {}, { sitemaps: "dist/news.xml" }],
    ["a glob limits the search", {}, { sitemaps: "dist/*.xml" }],
    ["another news sitemap is excluded", { "dist/sport-news.xml": many(4) }, { exclude: "dist/sport-news.xml" }],
    ["each is ignored by its URL", {}, { ignore: range(4).map((id) => `news-articles-missing /story/${id}`) }],
    ["their section is ignored", {}, { ignore: "news-articles-missing /story/**" }],
    [
      "robots.txt disallows them",
      { "dist/robots.txt": `User-agent: *\nDisallow: /story/\nSitemap: ${SITE}/news.xml` },
      {},
    ],
    ["no page is to be read", {}, { "check-articles": 0 }],
  ])("are no finding where %s", async (_, more, options) => {
    expect(await rulesOf({ ...builtSite(urlset(), 4), ...more }, options)).toEqual(["sitemap-empty"]);
  });

  test("over a day old count only beside an older listed one", async () => {
    const files = builtSite(listing(1), 4, (id) => (id > 1 ? { date: hoursAgo(30) } : {}));
    expect(await rulesOf(files)).toEqual([]);
    const older = { "dist/news.xml": urlset(entry(1), entry(9, { date: hoursAgo(40) })), "dist/story/9.html": TEXT };
    expect(await rulesOf({ ...files, ...older })).toEqual(MISSING);
  });

  test("that the baseline had are one cause, and known if the baseline lacked them too", async () => {
    const below = (folder, files) => Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
    const change = (before) =>
      gate(Object.fromEntries([...below("base", builtSite(before, 6)), ...below("head", builtSite(urlset(), 6))]), {
        sitemaps: "head",
        baseline: "base",
      });
    expect((await change(many(6))).rules).toEqual(["baseline-articles-dropped"]);
    expect(await change(urlset())).toMatchObject({ rules: MISSING, result: "pass" });
  });
});

const FEED_LINK = '<link rel=alternate type="application/rss+xml" href="/feed.xml">';
const withFeed = (feed, files = { "dist/index.html": FEED_LINK }) => ({
  ...builtSite(urlset(), 4),
  "dist/sitemap.xml": "",
  "dist/feed.xml": feed,
  ...files,
});
const withPages = (edit) =>
  Object.fromEntries(Object.entries(builtSite(urlset(), 4)).map(([path, text]) => [path, edit(text)]));
const BLOG_POSTING = `<script type="application/ld+json">{"@type":"BlogPosting","headline":"A","datePublished":"${hoursAgo(3)}"}</script>`;
const underBase = withPages((text) => text.replaceAll(SITE, `${SITE}/daily`));
delete underBase["dist/robots.txt"];
test.each([
  ["a feed with relative links", withFeed(feedOf(4).replaceAll(SITE, ""))],
  ["a feed with only ids", withFeed(feedOf(4).replaceAll("link>", "guid>"))],
  [
    "a home page that leads to a language",
    withFeed(feedOf(4), {
      "dist/index.html": `<link rel=canonical href="${SITE}/en/">`,
      "dist/en/index.html": FEED_LINK,
    }),
  ],
  ["a base path and no robots.txt", underBase],
  ["a line break in a JSON-LD string", withPages((text) => text.replace("changes,", "changes,\n"))],
  ["CDATA around JSON-LD", withPages((text) => text.replace(/\{.*\}/, "/*<![CDATA[*/$&/*]]>*/"))],
  ["a BlogPosting before the NewsArticle", withPages((text) => text.replace("<body>", `<body>${BLOG_POSTING}`))],
])("an empty sitemap is no quiet day with %s", async (_, files) => {
  expect((await gate(files)).rules).toContain("news-articles-missing");
});

test("a feed shows missing articles, whatever parameter it adds to its links", async () => {
  const pathOf = (id) => `/story/ferry-times-${id}`;
  const report = await gate({
    ...builtSite(urlset(), 0),
    "dist/index.html": '<link rel=alternate type="application/rss+xml" href="/feed.xml">',
    "dist/feed.xml": feedOf(4).replace(/\/story\/(\d)/g, (_, id) => `${pathOf(id)}?ref=rss`),
    ...Object.fromEntries(
      range(4).map((id) => [`dist${pathOf(id)}.html`, newsPage(id, { canonical: SITE + pathOf(id) })]),
    ),
  });
  expect(report.rules).toContain("news-articles-missing");
});

test("another site with the same paths does not hide an empty sitemap", async () => {
  const other = "https://www.example.net";
  const moved = Object.entries(builtSite(urlset(), 6)).map(([path, body]) => [
    `sport/${path}`,
    body.replaceAll(SITE, other),
  ]);
  const news = urlset(range(6).map((id) => entry(id, { title: `Bus routes change, part ${id}` })));
  expect((await gate({ ...builtSite(news, 6), ...Object.fromEntries(moved) })).rules).toContain(
    "news-articles-missing",
  );
});
