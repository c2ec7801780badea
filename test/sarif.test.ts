import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { renderSarif } from "../src/report/sarif.js";
import { RULES } from "../src/rules/index.js";
import { command } from "./support/gate.js";
import { entry, many, range, SITE, urlset } from "./support/sitemaps.js";

const require = createRequire(import.meta.url);
const ajv = new Ajv({ schemaId: "auto", format: "full" });
ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
const validate = ajv.compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));

/** The one run of a log that the published schema accepts. */
function runOf(text) {
  const log = JSON.parse(text);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const causeOf = (findings, fields = {}) => ({
  rule: "date-invalid",
  severity: "error",
  element: "news:publication_date",
  title: "A date is wrong",
  known: false,
  count: findings.length,
  findings: findings.map((finding) => ({ message: "Wrong.", source: "dist/news.xml", ...finding })),
  ...fields,
});
const textOf = (causes) => renderSarif({ result: "fail", notes: [], causes });
const resultsOf = (...findings) => runOf(textOf([causeOf(findings)])).results;
const where = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;
const places = (results) => results.map(({ locations }) => where(locations[0]));
const prints = (results) => results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
const written = (path, line, kind = "generator") => ({ source: `head/${path}`, path, line, excerpt: "<date>", kind });

test("500 articles in build output are one result, which a rebuild with other articles keeps", async () => {
  const first = await command({ "dist/news.xml": many(500, { language: "EN_us" }) }, ["--format", "sarif"]);
  const rebuilt = urlset(entry(2000), entry(2001, { language: "EN_us" }));
  const second = await command({ "dist/news.xml": rebuilt }, ["--format", "sarif"]);
  const { results, invocations } = runOf(first.stdout);
  expect([first.code, invocations[0].executionSuccessful, places(results)]).toEqual([0, true, ["dist/news.xml:8"]]);
  expect(results[0].message.text).toMatch(/Fix: "en"\. Article: ".*\/story\/1"\..* 500 times/);
  expect(prints(runOf(second.stdout).results)).toEqual(prints(results));
});

test.each([
  ["out/a.sarif", "2.1.0"],
  ["A.SARIF", "2.1.0"],
  ["a.sarif.json", 1],
])("report-file %s has version %s", async (file, version) => {
  const { cwd, code } = await command({ "news.xml": many(2) }, ["--report-file", file]);
  expect([code, JSON.parse(readFileSync(join(cwd, file), "utf8")).version]).toEqual([0, version]);
});

test("a run with no verdict does not look clean", async () => {
  const { stdout, code } = await command({}, ["absent.xml", "--format", "sarif"]);
  const { invocations, results } = runOf(stdout);
  expect([code, invocations[0].executionSuccessful]).toEqual([2, true]);
  expect(results).toMatchObject([
    { ruleId: "no-verdict", level: "error", message: { text: expect.stringContaining("absent.xml") } },
  ]);
});

test("each written line is a result, with the output beside it, and may move", () => {
  const at = (shift) =>
    resultsOf(
      { line: 9 + shift, writtenAt: written("app/[lang]/news é.ts", 4 + shift) },
      { line: 19, writtenAt: written("app/[lang]/news é.ts", 4 + shift) },
      { line: 29, writtenAt: written("app/[lang]/news é.ts", 7 + shift) },
      { line: 39, writtenAt: written("posts/a.md", 2 + shift, "content") },
    );
  const results = at(0);
  const route = "app/%5Blang%5D/news%20%C3%A9.ts";
  expect(places(results)).toEqual([`${route}:4`, `${route}:7`, "posts/a.md:2"]);
  expect(results[0].relatedLocations.map(where)).toEqual(["dist/news.xml:9"]);
  expect(results[0].message.text).toContain("2 times here, of 4 in all");
  expect(results[0].message.text).toContain(`[the output](${results[0].relatedLocations[0].id})`);
  expect(new Set(prints(results)).size).toBe(3);
  expect(prints(at(5))).toEqual(prints(results));
});

test("in a tracked sitemap each position is a result, known by its article", () => {
  const at = (id, column) => ({ path: "news.xml", line: 1, column, article: `${SITE}/${id}` });
  const results = resultsOf(at(1, 10), at(2, 90));
  expect(places(results)).toEqual(["news.xml:1", "news.xml:1"]);
  expect(prints(resultsOf(at(2, 10)))).toEqual(prints(results).slice(1));
});

test("a URL becomes a path with a line, the same on every preview", () => {
  const [first, second] = ["a.example.org", "127.0.0.1:4000"].map((host) =>
    resultsOf({ source: `http://${host}/pt/news.xml?page=1` }),
  );
  expect(places(first)).toEqual(["(served)/pt/news.xml:1"]);
  expect(first[0].message.text).toContain("http://a.example.org/pt/news.xml?page=1");
  expect(prints(second)).toEqual(prints(first));
});

test("every region has an end, and a message links only a location that is there", () => {
  const [plain, traced] = resultsOf({ line: 3, column: 7 }, { writtenAt: written("news.ts", 4) });
  const locations = [...plain.locations, ...traced.locations, ...traced.relatedLocations];
  expect(locations.map(({ physicalLocation }) => physicalLocation.region)).toEqual([
    { startLine: 3, startColumn: 7, endLine: 3, endColumn: 8 },
    { startLine: 4, startColumn: 1, endLine: 4, endColumn: 2 },
    { startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 },
  ]);
  expect(plain.message.text).not.toContain("](");
});

test("known findings are left out", () => {
  const { results } = runOf(textOf([causeOf([{}], { severity: "notice" }), causeOf([{}], { known: true })]));
  expect(results.map(({ level }) => level)).toEqual(["note"]);
});

test("a sitemap's text makes no link, placeholder or log command", () => {
  const text = textOf([causeOf([{ message: "\\[a](1) {0} ##[error]\u202E", source: "a:\uD800#.xml" }])]);
  const { results } = runOf(text);
  expect(results[0].message.text).toContain(String.raw`\\\[a\](1) {{0}} `);
  expect(text).not.toMatch(/##\[|\u202E/);
  expect(places(results)).toEqual(["a%3A%EF%BF%BD%23.xml:1"]);
});

test("too many results are cut, and the log says so", () => {
  const run = runOf(textOf([causeOf(range(5001).map((line) => ({ path: "news.xml", line })))]));
  expect(run.results).toHaveLength(5000);
  expect(run.invocations[0].toolExecutionNotifications[0].message.text).toContain("5,000 of 5,001");
});

test("every rule has help, with no link that leads nowhere", () => {
  const { rules } = runOf(textOf(RULES.map(({ id }) => causeOf([{}], { rule: id })))).tool.driver;
  expect(rules).toHaveLength(RULES.length);
  for (const { id, fullDescription, help } of rules) {
    expect(fullDescription.text).toMatch(/^(?!Default:|Wrong|```).{20,1024}$/);
    expect(help.markdown).toContain(`### ${id}`);
    expect(help.markdown).not.toMatch(/OWNER|\]\((?!https:)/);
  }
});
