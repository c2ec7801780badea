// What a run says when something is amiss, and what it keeps from the public.
import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { renderMarkdown } from "../src/report/markdown.js";
import { renderText } from "../src/report/text.js";
import { command, gate, gateFile } from "./support/gate.js";
import { listen, serve } from "./support/server.js";
import { aged, many, page, single, urlset } from "./support/sitemaps.js";

const WARNING = "<br /><b>Warning</b>: connect(hunter2) failed";

test.each([
  ["before", WARNING + single()],
  ["after", single() + WARNING],
  ["between the entries of", many(2).replace("</url>", `</url>${WARNING}`)],
  ["as plain text in", many(2).replace("<url>", "Notice: hunter2<url>")],
  ["in place of the end of", `${single().replace(/<\/news:title>[^]*/, "")} Fatal: hunter2`],
])("what a server prints %s the XML is in the log alone", async (_, xml) => {
  const report = await gateFile(xml);
  expect(report.result).toBe("fail");
  expect(renderMarkdown(report)).not.toContain("hunter2");
  expect(renderText(report)).toContain("hunter2");
});

test("the README's broken example is not called generated", async () => {
  const { notes } = await gate(process.cwd(), { sitemaps: "examples/broken" });
  expect(notes).toEqual([expect.stringContaining("--fix")]);
});

test("a generator that keeps old stories is shown as one cause", async () => {
  const report = await gateFile(aged(1, 2, 3, 60, 200));
  expect(report.rules).toEqual(["news-not-pruned", "news-stale"]);
  expect(report.findings[1].message).toContain("that old when the file was written");
  const markdown = renderMarkdown(report);
  expect([markdown.match(/\*\*.*\*\*/g).length, markdown]).toEqual([
    1,
    expect.stringContaining("1 more as news-stale"),
  ]);
});

test("a page in a sitemap's place is named with the redirect that led to it", async () => {
  const { origin } = await listen(({ url }, response) =>
    url === "/" ? response.end("<html></html>") : response.writeHead(302, { location: "/" }).end(),
  );
  const { findings } = await gate({}, { sitemaps: `${origin}/news.xml` });
  expect(findings[0].message).toContain(`redirects to "${origin}/". This is an HTML page`);
});

test("an article's URL, a bare host and a list of sitemaps as pages each get their remedy", async () => {
  const { origin } = await serve((own) => ({
    "/story/1": "<html></html>",
    "/sitemap.xml": urlset(page(`${own}/api/news-sitemap`)),
  }));
  expect((await gate({}, { sitemaps: `${origin}/story/1` })).error).toContain(`name the site instead: "${origin}"`);
  expect((await gate({}, { sitemaps: origin })).error).toContain("must be a <sitemapindex>");
  expect((await gate({}, { sitemaps: "www.example.com" })).error).toContain('"https://www.example.com"');
  expect((await gate({}, { sitemaps: "news.xml" })).error).toContain("builds it");
});

test("a report file with an unknown ending is said to hold JSON", async () => {
  const { stdout } = await command({ "news.xml": single() }, ["--report-file", "r.html"]);
  expect(stdout).toContain('"r.html" holds JSON');
});

test("the report names the file of options, and what in it loosens the check", async () => {
  const text =
    "rules:\n  date-invalid: off\n  news-stale: error\n  loc-invalid: notice\nfail-on: never\nexclude: old\n";
  const { config, notes } = await gate(
    { "news.xml": single(), "news-sitemap-gate.yaml": text },
    { rules: "loc-invalid=error" },
  );
  expect(config).toEqual({
    source: "news-sitemap-gate.yaml",
    loosened: ["fail-on: never", "date-invalid: off", "exclude: old"],
  });
  expect(notes[0]).toMatch(/news-sitemap-gate\.yaml.*date-invalid: off/);
});

test.each([new URL("http://127.0.0.1:9/"), "dist", ["dist"]])(
  "the library refuses %s as its options",
  async (given) => {
    expect((await check(given)).error).toContain("must be an object");
  },
);

const IN_URL = "\nWarning: no such key in /srv/feed.php on line 3\n";

test.each([
  ["loc-invalid", single({ loc: `${IN_URL}https://news.example.org/fog` })],
  ["xml-malformed", single().replace(/(?<=<loc>)[^]*/, IN_URL)],
])("%s does not quote a server's warning inside a URL", async (rule, text) => {
  const { stdout } = await command({ "news.xml": text }, ["news.xml", "--format", "markdown"]);
  expect(stdout).toContain(rule);
  expect(stdout).not.toContain("feed.php");
});

test.each([
  ["undefined-undefined", "fail"],
  ["4711-undefined", "fail"],
  ["null-results", "pass"],
  ["behaviour-undefined", "pass"],
])("the slug %s makes the check %s", async (slug, result) => {
  expect((await gate({ "news.xml": single({ loc: `https://news.example.org/${slug}` }) })).result).toBe(result);
});
