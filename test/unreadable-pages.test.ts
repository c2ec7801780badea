// What pages cannot show: walls that look like faults, and what the report says when it could not look.
import { describe, expect, test } from "vitest";
import { checkSitemap } from "../src/index.js";
import { plainText } from "../src/shared/message.js";
import { command, gate } from "./support/gate.js";
import { builtSite, feedOf, newsPage } from "./support/pages.js";
import { html, reply, serve } from "./support/server.js";
import { hoursAgo, many, NOW, range, SITE, urlset } from "./support/sitemaps.js";

/** Six listed articles under `base`, whose pages `pageOf` gives. */
async function live(pageOf, more = () => ({}), base = "") {
  const { origin } = await serve((origin) => ({
    [`${base}/robots.txt`]: `Sitemap: ${origin}${base}/news.xml`,
    [`${base}/news.xml`]: many(6, { origin: origin + base }),
    [`${base}/`]: html('<link rel=alternate type="application/rss+xml" href="/feed"><h1>Harbour news</h1>'),
    ...Object.fromEntries(range(6).map((id) => [`${base}/story/${id}`, pageOf(id, origin)])),
    ...more(origin),
  }));
  return gate({}, { sitemaps: `${origin}${base}/` });
}
const linesOf = ({ checks }) => checks.map(plainText).join("\n");

describe("a sound site passes", () => {
  test.each([
    ["a refresh to a bot check", (id) => html(`<meta http-equiv=refresh content="0;/check?r=%2Fstory%2F${id}">`)],
    ["a permanent redirect to a form", (id) => reply(301, "", { location: `/consent?next=/story/${id}` })],
    ["a redirect to a login host", (id) => reply(301, "", { location: `https://id.example.net/?to=/story/${id}` })],
    ["an empty 202", () => html("", 202)],
  ])("behind %s", async (_, pageOf) => {
    const report = await live(pageOf, () => ({ "*": html("<title>One moment</title>") }));
    expect([report.result, report.rules, report.checked.urls]).toEqual(["pass", [], false]);
  });

  test("with mostly syndicated articles that keep their slug", async () => {
    const report = await live((id, origin) =>
      html(newsPage(id, id < 6 ? { canonical: `https://wire.example.net/2026/${id}` } : { origin })),
    );
    expect([report.result, report.rules]).toEqual(["pass", ["article-not-canonical"]]);
  });

  test("as a preview under a path, whose pages name production", async () => {
    const report = await live((id) => html(newsPage(id)), undefined, "/pr-7");
    expect([report.result, report.pages.compared]).toEqual(["pass", 6]);
    expect(report.rules).not.toContain("article-not-canonical");
  });

  test("on a quiet day, with tag pages that have a date", async () => {
    const tags = range(6).map((id) => [
      `dist/tags/topic-${id}/index.html`,
      `<title>Topic ${id}</title><meta property="article:published_time" content="${hoursAgo(3)}">`,
    ]);
    const report = await gate({ ...builtSite(urlset(), 0), ...Object.fromEntries(tags) });
    expect([report.result, report.rules]).toEqual(["pass", ["sitemap-empty"]]);
  });
});

test("pages that answer 404 at their public address are dead, though the home page does too", async () => {
  const origin = "http://news.example.org";
  const proxy = await serve(() => ({ [`${origin}/news.xml`]: many(3, { origin }) }));
  const { code, stdout } = await command({}, [`${origin}/news.xml`], { HTTP_PROXY: proxy.origin });
  expect([code, stdout]).toEqual([1, expect.stringContaining("article-unreachable")]);
});

describe("a fault is not called fixed", () => {
  test.each([
    ["with too few articles left to show it", many(10, { date: hoursAgo(2) }), many(4, { date: hoursAgo(2) })],
    ["when it vanished with its article", many(10).replace("part 9", "part 9 &amp;amp; 10"), many(1)],
  ])("%s", async (_, before, after) => {
    const files = { "dist/news.xml": after, "base/news.xml": before };
    expect((await gate(files, { sitemaps: "base" })).rules).not.toEqual([]);
    expect((await gate(files, { sitemaps: "dist", baseline: "base" })).baseline.fixed).toEqual([]);
  });
});

describe("the report gives the true reason for what it did not check", () => {
  const site = builtSite(many(3), 3);

  test("a sitemap that cannot be read", async () => {
    const files = { ...site, "dist/news-2.xml": many(2).slice(0, -40) };
    expect(linesOf(await gate(files))).toContain("Missing articles: not checked, as a sitemap could not be read.");
  });

  test("rules that are off", async () => {
    const report = await gate(site, { rules: ["news-articles-missing=off", "article-not-listed=off"] });
    expect(linesOf(report)).toContain("turned off");
  });

  test("a named file", async () => {
    expect(linesOf(await gate(site, { sitemaps: "dist/news.xml" }))).toContain("only a part of the site");
  });

  test("a sitemap in memory", async () => {
    const { checks } = await checkSitemap(many(3), { now: NOW });
    expect(checks.filter((line) => line.includes("in memory"))).toHaveLength(2);
  });

  test("a server that has only the sitemap", async () => {
    const { origin } = await serve(() => ({ "/news.xml": many(3) }));
    expect(linesOf(await gate({}, { sitemaps: `${origin}/news.xml` }))).toContain("does not have the articles' pages");
  });

  test("a wall before the articles that the feed shows", async () => {
    const wall = reply(403);
    const report = await live(
      () => wall,
      (origin) => ({ "/feed": feedOf(15).replaceAll(SITE, origin), "*": wall }),
    );
    expect(report.checked.completeness).toBe(false);
    expect(linesOf(report)).toContain("no recent article's page could be read");
  });
});
