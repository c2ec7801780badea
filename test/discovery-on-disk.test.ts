import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { folderWith, gate } from "./support/gate.js";
import { entry, indexOf, many, page, range, single, SITE, urlset } from "./support/sitemaps.js";

const sound = single();
const plain = urlset(page("/relative"));
const sourcesOf = async (files, options = {}) => (await gate(files, options)).sources;

describe("a search", () => {
  test("goes by content first and by name second", async () => {
    const files = {
      ".output/FEED.XML": sound.replace(/\bnews(?=[:=])/g, "n"),
      "a/late.xml": urlset(
        range(3000).map((id) => page(`${SITE}/${id}`)),
        entry(1),
      ),
      "b/packed.xml": gzipSync(sound),
      "c/googleNews.xml": urlset(),
      "d/news_sitemap.xml.gz": "",
      "commented.xml": urlset("<!--", entry(1), "-->"),
      "news.xml": "<rss/>",
      "newsroom-sitemap.xml": plain,
      "news/sitemap.xml": plain,
      "style.xml": '<xsl:stylesheet><xsl:value-of select="urlset/url/news:news"/></xsl:stylesheet>',
      "news-sitemap.txt": sound,
    };
    expect(await sourcesOf(files)).toEqual(Object.keys(files).slice(0, 5));
  });

  test("leaves out dependencies and test data unless they are named", async () => {
    const files = { "news.xml": sound, "node_modules/news.xml": sound, "app/fixtures/news.xml": sound };
    expect(await sourcesOf(files)).toEqual(["news.xml"]);
    expect(await sourcesOf(files, { sitemaps: "app/fixtures" })).toEqual(["app/fixtures/news.xml"]);
    expect(await sourcesOf(files, { sitemaps: "*/fixtures/*.xml" })).toEqual(["app/fixtures/news.xml"]);
  });

  test.each([
    [{ sitemaps: "sites/*/public" }, ["sites/a/public/news.xml", "sites/b/public/NEWS.XML"]],
    [{ sitemaps: "./sites/**/*.xml", exclude: "sites/a" }, ["sites/b/public/NEWS.XML"]],
    [{ sitemaps: "[old]" }, ["[old]/news.xml"]],
    [{ exclude: ["./sites/", "**/nothing"] }, ["[old]/news.xml"]],
    [{ sitemaps: ["[old]/news.xml", "."], exclude: "**/*.xml" }, ["[old]/news.xml"]],
  ])("follows %j", async (options, expected) => {
    const files = { "[old]/news.xml": sound, "sites/a/public/news.xml": sound, "sites/b/public/NEWS.XML": sound };
    expect(await sourcesOf(files, options)).toEqual(expected);
  });

  test.skipIf(process.platform === "win32")("follows links inside the folder only", async () => {
    const outside = folderWith({ "news.xml": many(2) });
    const root = folderWith({ "store/blob": sound, "index.xml": indexOf(`${SITE}/away/news.xml`) });
    symlinkSync(join(root, "store/blob"), join(root, "inside.xml"));
    symlinkSync(join(outside, "news.xml"), join(root, "outside.xml"));
    symlinkSync(outside, join(root, "away"));
    symlinkSync("loop.xml", join(root, "loop.xml"));
    const { counts, rules } = await gate(root);
    expect([counts.articles, rules]).toEqual([1, ["sitemap-unreachable"]]);
  });

  test("wants a news sitemap in each of several folders", async () => {
    expect(await gate({ "a/news.xml": sound, "b/other.xml": plain }, { sitemaps: ["a", "b"] })).toMatchObject({
      result: "error",
      error: expect.stringContaining('No news sitemap found in "b"'),
    });
  });
});

describe("templates", () => {
  test.each([
    "{{ item.date|date('c') }}",
    "<%= post.date %>",
    "<?php echo $date ?>",
    "${post.date}",
    "{$post.date}",
    "@post.Date",
    "<![CDATA[{{ .Date }}]]>",
    '<f:format.date format="c">{item.date}</f:format.date>',
  ])("one with the date %s is skipped", async (date) => {
    const { sources, skipped } = await gate({
      "news.xml": sound,
      "views/feed.xml": many(3, { date, loc: "{{ url }}" }),
    });
    expect([sources, skipped]).toEqual([["news.xml"], [{ source: "views/feed.xml", reason: "unrendered template" }]]);
  });

  test.each([
    [many(9, { origin: "{{ base }}" }), "loc-invalid"],
    ...["${post.date}", "[object Object]", '{"seconds":1}', "%Y-%m-%dT%H:%M:%S%z"].map((date) => [
      single({ date }),
      "date-invalid",
    ]),
    [single({ date: null, title: "On {{ braces }}" }), "element-missing"],
  ])("output is not taken for one (%#)", async (xml, rule) => {
    expect((await gate({ "news.xml": xml })).rules).toEqual([rule]);
  });

  test("one that is named is validated", async () => {
    expect(
      (await gate({ "news.xml": single({ loc: "{{ url }}", date: "{{ date }}" }) }, { sitemaps: "news.xml" })).rules,
    ).toContain("date-invalid");
  });
});

describe("an index", () => {
  test.each([
    ["out/index.xml", "/en/latest", "out/en/latest"],
    ["out/maps/index.xml", "/maps/caf%C3%A9.xml", "out/maps/café.xml"],
    ["out/maps/index.xml", "/latest.xml?page=1", "out/latest.xml"],
  ])("at %s resolves %s", async (index, path, file) => {
    expect(await sourcesOf({ [index]: indexOf(SITE + path), [file]: sound }, { sitemaps: index })).toEqual([file]);
  });

  test("is left alone when it leads to no news", async () => {
    const { indexes, rules } = await gate({
      "index.xml": indexOf("/pages.xml"),
      "pages.xml": plain,
      "news.xml": sound,
    });
    expect([indexes, rules]).toEqual([[], []]);
  });

  test("is listed as skipped when it breaks off before any news", async () => {
    const { skipped } = await gate({ "index.xml": indexOf(`${SITE}/pages.xml`).slice(0, -9), "news.xml": sound });
    expect(skipped).toEqual([{ source: "index.xml", reason: expect.stringMatching(/cut off/) }]);
  });

  test("cannot show a file that is no sitemap", async () => {
    const report = await gate({ "index.xml": indexOf(`${SITE}/news/.env`), "news/.env": "TOKEN=private" });
    expect(report.rules).toEqual(["not-a-sitemap"]);
    expect(JSON.stringify(report)).not.toContain("private");
  });
});

describe("there is no verdict", () => {
  test.each([
    [
      "without a sitemap",
      { "sitemap.xml": plain },
      { "fail-on": "never" },
      /No news sitemap.*no news tags.*"sitemap.xml"/,
    ],
    [
      "with only a template",
      { "news.xml": single({ loc: "{{ url }}", date: "{{ d }}" }) },
      {},
      /1 unrendered template.*build/,
    ],
    [
      "when Next.js prerendered the only sitemap with the status 404",
      { ".next/server/app/latest.xml.body": sound, ".next/server/app/latest.xml.meta": '{"status":404}' },
      {},
      /latest.xml.body" was prerendered by Next.js with the status 404/,
    ],
    ["for an absent path", { "news.xml": sound }, { sitemaps: [".", "public"] }, /"public" does not exist/],
    ["for a glob without a match", { "news.xml": sound }, { sitemaps: [".", "out/*.xml"] }, /out\/\*\.xml/],
    [
      "when a listed file is all there is, and is absent",
      { "i.xml": indexOf(`${SITE}/news.xml`) },
      { "fail-on": "never" },
      /"news.xml" is not among the files/,
    ],
    [
      "when the reason for not reading a file is switched off",
      { "news.xml": single({ title: "&" }) },
      { rules: "xml-malformed=off" },
      /not read to its end/,
    ],
    [
      "when entries past the limit went unchecked",
      { "news.xml": urlset(page(`${SITE}/`).repeat(50_001)) },
      { rules: "too-many-urls=off" },
      /50,000 entries/,
    ],
    [
      "when all there is, is no sitemap",
      { "news-sitemap.xml": "<html>" },
      { "fail-on": "never" },
      /not read to its end.*HTML/,
    ],
    [
      "when a file is past a limit",
      { "news.xml": single({ url: "<a>".repeat(70) }) },
      { "fail-on": "never" },
      /64 deep/,
    ],
  ])("%s", async (_, files, options, reason) => {
    expect(await gate(files, options)).toMatchObject({ result: "error", error: expect.stringMatching(reason) });
  });
});

describe("a search passes over", () => {
  const broken = single({ date: "soon" });

  test("the tests of a package that has the name of a site's root", async () => {
    const files = { "apps/www/public/news.xml": single(), "apps/www/tests/news-sitemap.xml": broken };
    expect((await gate({ ...files, "apps/www/package.json": "{}" })).result).toBe("pass");
    expect((await gate({ ...files, "apps/www/package.json": "{}" }, { sitemaps: "apps/www" })).result).toBe("pass");
    expect((await gate(files)).rules).toEqual(["date-invalid"]);
  });

  test("a report that an earlier run wrote under a sitemap's name", async () => {
    const folder = folderWith({ "public/news.xml": single() });
    await gate(folder, { "report-file": "reports/news-sitemap.xml" });
    expect(await gate(folder)).toMatchObject({ result: "pass", sources: ["public/news.xml"] });
  });
});
