// Whatever a sitemap or a file name holds must stay text.
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { renderJson } from "../src/report/json.js";
import { renderMarkdown } from "../src/report/markdown.js";
import { renderText } from "../src/report/text.js";
import { runAction, startGitHub } from "./support/action.js";
import { runs } from "./support/arbitrary.js";
import { gate } from "./support/gate.js";
import { entry, SITE, urlset } from "./support/sitemaps.js";

const RULES_PAGE = "https://example.org/rules";
const FILES = "https://example.org/blob/c0ffee";

const PIECES = [
  "`",
  "```",
  "~~~",
  '"',
  "\\",
  "|",
  " ",
  "\n",
  "\r",
  "\n::error::",
  "::",
  "##[",
  "#",
  "#12",
  "@team",
  ":tada:",
  "*",
  "_",
  "$",
  "[a](//b)",
  "![a](//b)",
  "www.example.net",
  "http://example.net",
  "a@example.net",
  "<img src=x>",
  "</details>",
  "<!--",
  "&lt;",
  "\u009B",
  "\u202E",
  "\u2028",
  "word",
];
const text = fc
  .array(
    fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: "grapheme", maxLength: 2 })),
    { minLength: 1, maxLength: 8 },
  )
  .map((pieces) => pieces.join(""));

function sitemapWith(value) {
  const escaped = value.replace(/[&<>\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return urlset(
    entry(1, { date: escaped }),
    entry(2, { loc: `${SITE}/ ${escaped}`, language: escaped }),
    entry(3, { title: `${escaped} | Harbour Gazette`, url: escaped }),
  );
}

/** The text as values, as raw markup, and, since file systems differ in what they allow, put in place of a file's name. */
async function reportWith(value) {
  const report = await gate({ "NAME-news.xml": sitemapWith(value), "raw-news.xml": urlset(value) + value });
  const renamed = JSON.parse(JSON.stringify(report), (key, each) =>
    key === "source" ? each.replace("NAME", () => value) : each,
  );
  for (const { findings } of renamed.causes.slice(0, 2))
    findings[0].writtenAt = { source: value, path: `a${value}`, line: 1, excerpt: value, kind: "generator" };
  return { ...renamed, notes: [`Note on ${value}`], skipped: [{ source: value, reason: value }] };
}

function expectInertLog(log) {
  expect(log).not.toMatch(/^\s*::|##\[|(?!\n)\p{Cc}|[\u2028\u202E]/mu);
}

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

test("in a log", async () => {
  await fc.assert(
    fc.asyncProperty(text, async (value) => {
      const report = await reportWith(value);
      for (const log of [renderText(report), renderMarkdown(report), renderJson(report)]) expectInertLog(log);
      expect(JSON.parse(renderJson(report)).skipped[0].source).toBe(value);
    }),
    runs(30),
  );
});

test("in Markdown, as a GFM parser reads it", async () => {
  await fc.assert(
    fc.asyncProperty(text, async (value) => {
      const report = await reportWith(value);
      const nodes = nodesOf(
        fromMarkdown(renderMarkdown(report, { rulesPage: RULES_PAGE, files: FILES }), {
          extensions: [gfm()],
          mdastExtensions: [gfmFromMarkdown()],
        }),
      );
      const all = (type) => nodes.filter((node) => node.type === type);
      const links = all("link").map(({ url }) => url.replace(/^https:\/\/example\.org\/blob\/c0ffee\/a\S*#L1$/, FILES));
      expect(links).toEqual(
        report.causes.flatMap(({ rule }, index) => [`${RULES_PAGE}#${rule}`, ...(index < 2 ? [FILES] : [])]),
      );
      expect([all("heading").length, all("strong").length, all("blockquote").length, all("list").length]).toEqual([
        1,
        report.causes.length,
        1,
        2, // What was checked, and what was skipped.
      ]);
      expect(["image", "emphasis", "delete", "thematicBreak"].flatMap(all)).toEqual([]);
      for (const row of all("tableRow")) expect(row.children).toHaveLength(4);
      for (const html of all("html"))
        expect(html.value).toMatch(/^(?:<\/?sub>|<\/details>|<details><summary>[\w, ]+<\/summary>)$/);
      // GitHub makes mentions, references, emoji and formulas of plain text.
      for (const plain of all("text")) expect(plain.value).not.toMatch(/[@#$`]|:\w+:/);
    }),
    runs(40),
  );
});

test("in the Action's log", async () => {
  const run = await runAction(await startGitHub(), { "news.xml": sitemapWith("a\n::add-mask::b ##[group]c \u009B") });
  expect(run.annotations("error").length).toBeGreaterThan(1);
  expectInertLog(run.stdout.replaceAll("\r\n", "\n").replace(/^::(?:error|warning|notice) /gm, ""));
});
