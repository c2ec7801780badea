import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { optionsOf } from "../src/config/options.js";
import { command, gateFile } from "./support/gate.js";
import { aged, entry, many, single, urlset } from "./support/sitemaps.js";

const faulty = {
  "public/news.xml": urlset(
    [1, 2, 3, 4].map((id) => entry(id, { date: `Tue, 10 Mar 2026 0${id}:00:00 +0100` })),
    entry(5, { title: null }),
    entry(6, { date: "2026-03-08T06:00:00Z" }),
  ),
  "public/weekend-news.xml": urlset(),
  "layouts/news.xml": single({ loc: "{{ url }}", date: "{{ date }}", title: "{{ title }}" }),
};

test("the input sitemaps is a flag too", async () => {
  const { stdout, code } = await command({ ...faulty, "a.xml": single(), "b.xml": many(2) }, [
    "--sitemaps",
    "a.xml",
    "b.xml",
  ]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("in 2 sitemaps")]);
});

test.each([
  ["text", "txt"],
  ["markdown", "md"],
  ["json", "json"],
])("the %s report", async (format, extension) => {
  const { stdout, stderr, code } = await command(faulty, ["--format", format], {
    NODE_OPTIONS: "--no-addons",
    TZ: "Asia/Kathmandu",
  });
  expect([code, stderr]).toEqual([1, ""]);
  await expect(stdout).toMatchFileSnapshot(`golden/report.${extension}`);
});

test.each([
  [aged(1), [], 0],
  [aged(50), [], 0],
  [aged(50), ["--fail-on", "warning"], 1],
  [aged(50), ["--rules", "news-stale=error"], 1],
  [single({ title: null }), ["--fail-on=never"], 0],
  [single({ title: null }), ["--rules", "element-missing: notice"], 0],
])("exit code %#", async (xml, args, expected) => {
  expect((await command({ "news.xml": xml }, args)).code).toBe(expected);
});

test.each([
  [["--rules", "date-invald=off"], /Did you mean "date-invalid"/],
  [["--rules", "date-invalid"], /off, error, warning or notice/],
  [["--site", "example.org"], /"site" must be an origin/],
  [["--min-articles", "1.5"], /whole number/],
  [["--now", "2026-03-10T12:00"], /"now"/],
  [["--format", "xml"], /text, json, markdown, sarif or junit/],
  [["--comment", "never"], /Unknown option '--comment'/],
  [["--site"], /--site/],
  [["--report-file", "news.xml", "news.xml"], /it is a sitemap/],
  [["--report-file", "news.xml/report.json"], /cannot be written/],
])("refuses %j", async (args, reason) => {
  const { code, stdout, stderr } = await command({ "news.xml": single() }, args);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(reason);
});

test("writes the report file also when there is no verdict", async () => {
  const { cwd } = await command({}, ["--report-file", "a/b/report.json", "--fail-on", "sometimes"]);
  expect(JSON.parse(readFileSync(join(cwd, "a/b/report.json"), "utf8"))).toMatchObject({
    result: "error",
    findings: [],
  });
});

test("--help names every flag", async () => {
  const { stdout } = await command({}, ["--help"]);
  for (const [name] of optionsOf("command").slice(1)) expect(stdout).toContain(`--${name} `);
});

test("keeps 1,000 findings of a cause, and counts all", async () => {
  const { causes, counts } = await gateFile(many(1200, { title: null }), { rules: "news-too-many=off" });
  expect([causes[0].findings.length, causes[0].count, counts.errors]).toEqual([1000, 1200, 1200]);
});

test.each([
  ["CRLF", (xml) => xml.replaceAll("\n", "\r\n"), 10, 7],
  ["CR", (xml) => xml.replaceAll("\n", "\r"), 10, 7],
  ["many lines", (xml) => xml.replace("<url>", `${"\n".repeat(300_000)}<url>`), 300_010, 7],
  ["a tag over two lines", (xml) => xml.replace("_date>", "_date\n>"), 10, 7],
])("positions hold with %s", async (_, respell, line, column) => {
  expect((await gateFile(respell(single({ date: "soon" })))).findings).toMatchObject([{ line, column }]);
});

test("the examples do what the README says", async () => {
  expect((await command(process.cwd(), ["examples/sound"])).stdout).toContain("No errors or warnings");
  const broken = await command(process.cwd(), ["examples/broken"]);
  expect(broken.code).toBe(1);
  expect(broken.stdout).not.toMatch(/examples\/(?!broken)/);
});
