// On a day with no news, a sitemap has no news tags to be known by.
import { describe, expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { builtSite, gatePreview } from "./support/pages.js";
import { hoursAgo, page, SITE, urlset } from "./support/sitemaps.js";

const old = { date: hoursAgo(200) };

/** The site's one sitemap is an ordinary one that declares the news namespace. */
function ordinarySite(fieldsOf, more = {}) {
  const files = builtSite("", 3, fieldsOf);
  delete files["dist/news.xml"];
  return { ...files, "dist/robots.txt": `Sitemap: ${SITE}/sitemap.xml`, ...more };
}

describe.each([
  ["on disk", (files, options) => gate(files, options)],
  ["at a URL", (files, options) => gatePreview(files, {}, options)],
])("an ordinary sitemap %s", (_, check) => {
  test("is the news sitemap if all dated pages are old", async () => {
    const { result, sources, counts } = await check(ordinarySite(() => old));
    expect([result, sources, counts.warnings]).toEqual(["pass", [expect.stringMatching(/\/sitemap\.xml$/)], 0]);
  });

  test.each([
    ["one article is recent", ordinarySite((id) => (id === 1 ? {} : old)), {}, /has recent articles/],
    ["no page has a date", ordinarySite(() => ({ date: null })), {}, /no dated page/],
    ["no page is read", ordinarySite(() => old), { "check-articles": 0 }, /no dated page/],
    ["nothing lists it", ordinarySite(() => old, { "dist/robots.txt": "" }), {}, /only sitemaps with no news tags/],
  ])("gives no verdict if %s", async (_, files, options, reason) => {
    expect(await check(files, options)).toMatchObject({ result: "error", error: expect.stringMatching(reason) });
  });
});

test("--fix does not turn an ordinary sitemap into the news sitemap", async () => {
  const files = ordinarySite(() => ({}));
  files["dist/sitemap.xml"] = files["dist/sitemap.xml"].replace(/<lastmod>[^<]*/, "<lastmod>2026-03-01 10:00:00Z");
  const { result, repairs } = await gate(files, { fix: true, "fail-on": "never" });
  expect([result, repairs]).toEqual(["error", []]);
});

test("a section's sitemap called news is no fault beside an empty news sitemap", async () => {
  const section = { "dist/maps/news.xml": urlset(page(`${SITE}/a`)).replace(/ xmlns:news="[^"]*"/, "") };
  expect((await gate(section)).rules).toContain("news-none");
  expect((await gate({ ...section, "dist/news-sitemap.xml": urlset() })).rules).not.toContain("news-none");
});
