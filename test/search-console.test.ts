import { expect, test } from "vitest";
import { renderMarkdown } from "../src/report/markdown.js";
import { renderText } from "../src/report/text.js";
import { apiOrigin } from "../src/google/search-console.js";
import { gateFile } from "./support/gate.js";
import { askStandIn, TOKEN } from "./support/search-console.js";
import { redirect, reply, serve } from "./support/server.js";
import { aged, entry, hoursAgo, range, SITE, urlset } from "./support/sitemaps.js";

const ages = range(14).map((id) => 2.5 + id / 2);

test("inspects the ten newest articles over two hours old, and reports on them", async () => {
  const report = await askStandIn({ ages: [1, ...ages] });
  expect(report.inspected.sort()).toEqual(
    range(10)
      .map((id) => `/story/${id}`)
      .sort(),
  );
  expect(report.searchConsole).toMatchObject([{ submitted: true, inspected: 10, indexed: 10, minutesToCrawl: 180 }]);
  expect(renderMarkdown(report)).toContain("| yes | 10 of 10 inspected | 60 minutes ago | 3 hours |");
  expect(renderText(report)).toContain("submitted: yes, indexed: 10 of 10 inspected, last read: 60 minutes ago");
  expect(report.site.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test("prefers a URL prefix that covers the site to a domain", async () => {
  const { searchConsole, site } = await askStandIn({
    properties: (origin) => ["sc-domain:127.0.0.1", `${origin}/`, `${origin}/sport/`],
  });
  expect(searchConsole[0].property).toBe(`${site.origin}/`);
});

test.each([
  ["is empty", []],
  ["got its first article after Google read it", [0.5]],
])("Google's error in a sitemap that %s is a note", async (_, ages) => {
  const { result, notes, searchConsole } = await askStandIn({ ages, errors: "1" });
  expect([result, searchConsole[0].errors]).toEqual(["pass", 1]);
  expect(notes).toContainEqual(expect.stringMatching(/found 1 error in .*news\.xml.* empty/));
});

test("stops at a used-up quota, and keeps what it has", async () => {
  const intercept = ({ method }) => (method === "POST" ? reply(429, "", { "retry-after": "3600" }) : undefined);
  const { api, findings, searchConsole } = await askStandIn({ ages, intercept });
  expect(findings).toMatchObject([{ rule: "google-unavailable", message: expect.stringContaining("quota") }]);
  expect(api.requests.filter(({ method }) => method === "POST").length).toBeLessThanOrEqual(4);
  expect(searchConsole).toMatchObject([{ submitted: true, inspected: 0 }]);
});

test("follows no redirect", async () => {
  const other = await serve();
  const { rules } = await askStandIn({ intercept: () => redirect(other.origin) });
  expect([rules, other.requests]).toEqual([["google-unavailable"], []]);
});

test("takes a stand-in on loopback only", () => {
  expect(apiOrigin("http://127.0.0.1:8080/")).toBe("http://127.0.0.1:8080");
  for (const value of [undefined, "nonsense", "http://127.0.0.1.example.org", "http://localhost@example.org"])
    expect(apiOrigin(value)).toBe("https://searchconsole.googleapis.com");
});

test("Google's words stay text, without the token", async () => {
  const markdown = renderMarkdown(await askStandIn({ verdict: "FAIL", coverageState: `<b>@all</b> ${TOKEN}` }));
  expect(markdown).toMatch(/`<b>@all<\/b> [^`]+`/);
  expect(markdown).not.toContain(TOKEN);
});

test.each([
  [{ site: SITE }, /not asked about a preview/],
  [{ site: [] }, /name it in "site"/],
])("says why it does not ask with %j", async (options, note) => {
  const { api, notes, searchConsole } = await askStandIn({ options: () => options });
  expect([api.requests, searchConsole]).toEqual([[], undefined]);
  expect(notes.join()).toMatch(note);
});

test("notes the errors of an index that has other sitemaps", async () => {
  const { notes } = await askStandIn({ submitted: ["/index.xml"], errors: "3" });
  expect(notes.join()).toContain("3 errors in the index");
});

test("a baseline is not asked about, and excuses nothing", async () => {
  const before = await serve((origin) => ({ "/news.xml": urlset(entry(0, { origin, date: hoursAgo(3) })) }));
  const { result, rules, inspected } = await askStandIn({
    errors: "1",
    options: (origin) => ({ baseline: before.origin, site: [origin, before.origin] }),
  });
  expect([result, inspected]).toEqual(["fail", ["/story/0"]]);
  expect(rules).toContain("google-sitemap-errors");
});

test("a future date does not hide a frozen sitemap", async () => {
  expect((await gateFile(aged(-30, 9), { "max-age": 6 })).rules).toContain("news-frozen");
});
