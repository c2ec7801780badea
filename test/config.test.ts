// The configuration file, ignore, and report files.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { command, folderWith, gate } from "./support/gate.js";
import { serve } from "./support/server.js";
import { aged, entry, many, single, SITE, urlset } from "./support/sitemaps.js";

const FILE = "news-sitemap-gate.yml";
const configured = (text, options, xml = single()) => gate({ [FILE]: text, "news.xml": xml }, options);

describe("the file", () => {
  test("gives way to an option, but its rules merge", async () => {
    const text = "\uFEFFmin-articles: 9\r\nrules:\r\n  news-stale: off\r\n  news-language-form: error\r\n";
    const xml = urlset(entry(1, { language: "en-GB", date: "2026-03-08T00:00:00Z" }));
    expect((await configured(text, {}, xml)).rules).toEqual(["news-language-form", "news-too-few"]);
    const { findings } = await configured(text, { "min-articles": 1, rules: "news-language-form=notice" }, xml);
    expect(findings).toMatchObject([{ rule: "news-language-form", severity: "notice" }]);
  });

  test.each(["", "# nothing yet\n", "---\n", "site:\n"])("may be empty (%j)", async (text) => {
    expect((await configured(text)).result).toBe("pass");
  });

  test.each([
    ["start: echo", /"start" may not be set/],
    ["baseline: .", /"baseline" may not be set/],
    ["min-article: 1", /Did you mean "min-articles"/],
    ["min-articles: many", /whole number/],
    ["rules: { news-stail: off }", /Did you mean "news-stale"/],
    ["sitemaps: https://news.example.org", /only paths in the workspace/],
    ["sitemaps: [dist, ../other]", /only paths in the workspace/],
    ["fail-on: [", /not valid YAML/],
  ])("may not say %s", async (line, reason) => {
    const { error } = await configured(`site: ${SITE}\n${line}`);
    expect(error).toMatch(reason);
    expect(error).toContain(`${FILE}:2`);
  });

  test.skipIf(process.platform === "win32")("neither is nor names a link out of the workspace", async () => {
    const outside = folderWith({ "private.yml": "private: 1", "news.xml": single() });
    const [linked, naming] = [folderWith(), folderWith({ [FILE]: "sitemaps: away" })];
    symlinkSync(join(outside, "private.yml"), join(linked, FILE));
    symlinkSync(outside, join(naming, "away"));
    expect((await gate(linked)).error).toMatch(/is a link out of the workspace/);
    expect((await gate(naming)).error).toMatch(/only paths in the workspace/);
  });

  test("permits no request to a further host through site", async () => {
    const other = await serve((o) => ({ "*": many(2, { origin: o }) }));
    const { origin } = await serve(() => ({ "/robots.txt": `Sitemap: ${other.origin}/news.xml` }));
    const { rules } = await gate({ [FILE]: `site: [${origin}, ${other.origin}]` }, { sitemaps: origin });
    expect([rules, other.requests]).toEqual([["sitemap-unreachable"], []]);
  });

  test("of the manual works, and fits the schema, which refuses what the gate does", async () => {
    const [, text] = /```yml\n([^]*?)```/.exec(readFileSync("docs/configuration.md", "utf8"));
    const fits = new Ajv().compile(JSON.parse(readFileSync("news-sitemap-gate.schema.json", "utf8")));
    const xml = single({ origin: "https://www.example.com", name: "The Daily Example" });
    expect((await gate({ [FILE]: text, "dist/news.xml": xml })).result).toBe("pass");
    expect(
      [parse(text), { start: "a" }, { rules: { nope: "off" } }, { "min-articles": "a" }].map((each) => fits(each)),
    ).toEqual([true, false, false, false]);
  });
});

describe("ignore", () => {
  const untitled = { "old/news.xml": many(12, { title: null }) };

  test.each([
    [`element-missing ${SITE}/story/1`, 1],
    ["element-missing /story/1*", 4],
    ["element-missing old/**", 12],
    ["date-invalid **", 0],
  ])("%s drops %i", async (ignore, count) => {
    const { ignored, findings, notes } = await gate(untitled, { sitemaps: "old", ignore });
    expect([ignored, findings.length, notes.some((note) => note.includes("matches no finding"))]).toEqual([
      count,
      12 - count,
      !count,
    ]);
  });

  test("keeps an article from being pruned", async () => {
    const { repairs } = await gate({ "news.xml": aged(50, 51, 1) }, { fix: true, ignore: "news-stale /story/0" });
    expect(repairs).toMatchObject([{ pruned: 1 }]);
  });

  test("makes no pass of a file that cannot be read", async () => {
    expect((await gate({ "news.xml": single({ title: "&" }) }, { ignore: "xml-malformed **" })).result).toBe("error");
  });
});

describe("JUnit", () => {
  function tagsOf(xml) {
    const tags = [];
    const parser = new SaxesParser();
    parser.on("opentag", ({ name }) => tags.push(name));
    parser.write(xml).close();
    return tags.slice(2);
  }

  test.each([
    [single(), [], ["testcase"]],
    [single({ date: "]]&gt; &quot;&lt;\u009B" }), [], ["testcase", "failure"]],
    [aged(50), [], ["testcase", "system-out", "testcase"]],
    [aged(50), ["--fail-on", "warning"], ["testcase", "failure"]],
    [single(), ["absent"], ["testcase", "error"]],
  ])("fails what blocks (%#)", async (xml, args, tags) => {
    expect(tagsOf((await command({ "news.xml": xml }, ["--format", "junit", ...args])).stdout)).toEqual(tags);
  });

  test("is written beside other reports, and is not taken for a sitemap by the next run", async () => {
    const folder = folderWith({ "news.xml": single() });
    const args = ["--report-file", "news-sitemap-report.xml", "--report-file", "report.json"];
    for (let run = 0; run < 2; run++) expect((await command(folder, args)).code).toBe(0);
    expect(tagsOf(readFileSync(join(folder, args[1]), "utf8"))).toEqual(["testcase"]);
    expect(JSON.parse(readFileSync(join(folder, args[3]), "utf8")).result).toBe("pass");
  });
});
