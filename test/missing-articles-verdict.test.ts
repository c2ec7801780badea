// The shape of the gap between the site's recent articles and the listed ones gives the verdict and the cause.
import { describe, expect, test } from "vitest";
import { plainText } from "../src/shared/message.js";
import { gate } from "./support/gate.js";
import { builtSite, gatePreview, newsPage } from "./support/pages.js";
import { reply } from "./support/server.js";
import { entry, hoursAgo, indexOf, many, range, SITE, urlset } from "./support/sitemaps.js";

const listing = (ids, fieldsOf = () => ({})) => urlset(ids.map((id) => entry(id, fieldsOf(id))));
const blogPost = () => ({ type: "BlogPosting" });
const WARNS = { result: "pass", rules: ["article-not-listed"] };
const SOUND = { result: "pass", rules: [] };
const blocks = (words, source = "dist/news.xml") => ({
  result: "fail",
  findings: [{ rule: "news-articles-missing", source, message: expect.stringMatching(words) }],
});

test.each([
  ["none of 5 posts", [], 5, "BlogPosting", blocks(/^5 recent.* none is listed.*query fail/)],
  ["none of 4 posts", [], 4, "BlogPosting", WARNS],
  ["the newest 10 of 15 posts", range(10), 15, "BlogPosting", blocks(/^5 recent.*newest 10\b.*page size/)],
  ["the newest 10 of 14 posts", range(10), 14, "BlogPosting", WARNS],
  ["the newest 10 of 16 posts but one", [...range(4), ...range(5, 6)], 16, "BlogPosting", WARNS],
  ["the oldest 10 of 15 posts", range(10, 6), 15, "BlogPosting", blocks(/^5 recent.*are the newest.*stale/)],
  ["the oldest 10 of 14 posts", range(10, 5), 14, "BlogPosting", WARNS],
  ["3 of 7 news articles, from all over", [1, 4, 7], 7, "NewsArticle", blocks(/^4 recent.*section or a type/)],
  ["3 of 6 news articles, from all over", [1, 4, 6], 6, "NewsArticle", WARNS],
  ["3 of 7 posts, from all over", [1, 4, 7], 7, "BlogPosting", WARNS],
  ["all 7 news articles", range(7), 7, "NewsArticle", SOUND],
])("a sitemap that lists %s", async (_, ids, count, type, expected) => {
  expect(await gate(builtSite(listing(ids), count, () => ({ type })))).toMatchObject(expected);
});

test.each([
  [23, blocks(/page size/)],
  [25, SOUND],
])("a list that ends before articles of %i hours ago", async (hours, expected) => {
  const files = builtSite(many(6), 12, (id) => (id > 6 ? { date: hoursAgo(hours + id / 100) } : {}));
  expect(await gate(files)).toMatchObject(expected);
});

test("posts of another type than the listed ones are not missing", async () => {
  const report = await gate(builtSite(many(3), 12, (id) => (id > 3 ? blogPost() : {})));
  expect(report).toMatchObject(SOUND);
  expect(plainText(report.checks[1])).toContain("3 listed. Not counted: 9 recent pages of another section or type.");
});

describe("at a URL", () => {
  test("the pages that are read stand for all unlisted ones", async () => {
    // 50 are missing. The estimate errs on the low side.
    const report = await gatePreview(builtSite(many(20), 70), {}, { "check-articles": 10 });
    expect(report).toMatchObject(blocks(/^About 42 recent articles are missing, and 20 are/, expect.any(String)));
    expect(report.paths.filter((path) => path.startsWith("/story/"))).toHaveLength(20);
  });

  test.each([
    [0, "fail", /kept in a cache\?/],
    [1, "fail", /kept in a cache\?/],
    [5, "pass", /came from a cache.* 5 h/],
    [8, "fail", /came from a cache.* 8 h/],
  ])("a sitemap without the newest articles, with an Age of %i hours", async (hours, result, words) => {
    const stale = reply(200, listing(range(4, 9)), hours ? { age: hours * 3600 } : {});
    const report = await gatePreview(builtSite("", 12), { "/news.xml": stale });
    expect([report.result, report.findings[0].message]).toEqual([result, expect.stringMatching(words)]);
  });

  test.each([
    ["news.xml", false],
    ["sitemap.xml", true],
  ])("beside %s, a sitemap that the index dates as old is read: %s", async (other, isRead) => {
    const index = indexOf(`${SITE}/${other}`, `${SITE}/posts-1.xml`).replace(
      "posts-1.xml</loc>",
      "$&<lastmod>2019-05-01</lastmod>",
    );
    const report = await gatePreview(builtSite(many(3), 3), {
      "/robots.txt": `Sitemap: ${SITE}/index.xml`,
      "/index.xml": index,
      "/posts-1.xml": many(3),
      ...(isRead && { "/news.xml": reply(404) }),
    });
    expect([report.result, report.counts.articles, report.paths.includes("/posts-1.xml")]).toEqual(["pass", 3, isRead]);
  });
});

describe("editions", () => {
  const FRENCH = range(5, 21);
  const french = listing(FRENCH, () => ({ origin: `${SITE}/fr`, language: "fr" }));
  const withFrench = (sitemaps) => ({
    ...builtSite(many(8), 8),
    "dist/robots.txt": ["news.xml", ...Object.keys(sitemaps)].map((path) => `Sitemap: ${SITE}/${path}`).join("\n"),
    ...Object.fromEntries(Object.entries(sitemaps).map(([path, text]) => [`dist/${path}`, text])),
    ...Object.fromEntries(
      FRENCH.map((id) => [
        `dist/fr/story/${id}.html`,
        newsPage(id, { origin: `${SITE}/fr` }).replace("lang=en", "lang=fr"),
      ]),
    ),
  });

  test.each(["fr/news.xml", "news-fr.xml"])("%s answers for its own articles", async (path) => {
    expect(await gate(withFrench({ [path]: french }))).toMatchObject(SOUND);
    expect(await gate(withFrench({ [path]: urlset() }))).toMatchObject(blocks(/^5 recent.*none is/, `dist/${path}`));
  });

  test.each(["NewsArticle", "BlogPosting"])("translations that no sitemap is for only warn, as a %s", async (type) => {
    const files = Object.entries(withFrench({})).map(([path, text]) => [path, text.replace("NewsArticle", type)]);
    const report = await gate(Object.fromEntries(files));
    expect(report).toMatchObject(WARNS);
    expect(plainText(report.checks[1])).toContain("13 recent articles on the site, 8 listed.");
    expect(report.findings[0].message).toContain("No sitemap is for its language");
  });

  test("another section of a listed language is not missing, though its folder is named for that language", async () => {
    const recipes = [21, 22, 23, 24, 25].map((id) => [
      `dist/en/story/${id}.html`,
      newsPage(id, { ...blogPost(), origin: `${SITE}/en` }),
    ]);
    expect(await gate({ ...builtSite(many(8), 8, blogPost), ...Object.fromEntries(recipes) })).toMatchObject(SOUND);
  });
});

describe("beside an empty sitemap, six pages", () => {
  const QUIET = { result: "pass", rules: ["sitemap-empty"] };
  const item = (id) =>
    `<div itemscope itemtype="https://schema.org/Article"><time itemprop="datePublished" datetime="${hoursAgo(2 + id)}"></time></div>`;
  const dated = (date) => (id) => newsPage(id, { date });

  test.each([
    ["dated in microdata", item, blocks(/^6 recent/)],
    ["that each list several articles in microdata", (id) => item(id) + item(id + 1), QUIET],
    [
      "dated in a meta tag",
      (id) => `<meta property="article:published_time" content="${hoursAgo(2 + id)}">`,
      blocks(/^6/),
    ],
    ["stamped with the time of the build", dated("2026-03-10T09:17:43Z"), QUIET],
    ["scheduled for the same full hour", dated("2026-03-10T09:00:00Z"), blocks(/^6 recent/)],
    ["with today's bare day", dated("2026-03-10"), blocks(/^6 recent/)],
    ["with yesterday's bare day", dated("2026-03-09"), QUIET],
  ])("%s", async (_, pageOf, expected) => {
    const pages = Object.fromEntries(range(6).map((id) => [`dist/story/${id}.html`, pageOf(id)]));
    expect(await gate({ ...builtSite(urlset(), 0), ...pages })).toMatchObject(expected);
  });
});
