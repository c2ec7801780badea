// Runs the examples of docs/rules.md, by the conventions that its introduction gives.
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { RULE_ENTRIES } from "../../src/report/rule-entries.static.js";
import { RULES } from "../../src/rules/index.js";
import { command } from "../support/gate.js";
import { entry, range, single, testEntries, urlset } from "../support/sitemaps.js";
import { runCase } from "./table.js";

function splice(xml, [fragment, name]) {
  const existing = new RegExp(`<${name}>[^]*</${name}>`);
  if (existing.test(xml)) return xml.replace(existing, () => fragment);
  return xml.replace(name.startsWith("news:") ? "</news:news>" : "<news:news>", (tag) => fragment + tag);
}

function sitemapFrom(xml) {
  if (/<(urlset|sitemapindex)/.test(xml)) return xml;
  const tests = /<!-- (\d+) test articles/.exec(xml)?.[1];
  if (tests) return urlset(testEntries().slice(0, Number(tests)));
  const fragments = [...xml.matchAll(/^<([\w:]+)(?:[^>]*\/>|>[^]*?<\/\1>)/gm)];
  const count = Number(/<!-- ([\d,]+) article/.exec(xml)?.[1].replace(",", "") ?? fragments.length);
  return urlset(
    range(count).map((id) =>
      fragments.length ? splice(entry(id), fragments[(id - 1) % fragments.length]) : entry(id),
    ),
  );
}

function caseFrom(example) {
  const files = { "news.xml": single() };
  const options = {};
  for (const [, language, body] of example.matchAll(/^```(\w+)\n([^]*?)\n```$/gm)) {
    const [naming = "", path = "news.xml"] = /^(?:<!--|#) (\S+\.\w+)(?: -->)?\n/.exec(body) ?? [];
    const content = body.slice(naming.length);
    if (language === "json") return { google: JSON.parse(body) };
    if (language === "yaml") Object.assign(options, parse(body));
    else if (language === "js") files[path] = runInNewContext(content, { xml: single(), gzipSync });
    else files[path] = language === "xml" ? sitemapFrom(content) : content;
  }
  return { files, options: { sitemaps: ["news.xml", "."], ...options }, changed: Object.keys(files) };
}

test("every entry belongs to a rule", () => {
  expect(Object.keys(RULE_ENTRIES).sort()).toEqual(RULES.map(({ id }) => id).sort());
});

describe.each(RULES)("the entry of $id", ({ id, severity }) => {
  const [text, wrong = "", right = ""] = (RULE_ENTRIES[id] ?? "").split(/^(?:Wrong|Right):$/m);

  test("gives its severity and basis", () => {
    expect(text).toMatch(new RegExp(`Default: ${severity}. Basis: (Google|Protocol|XML|Schema|Option|Ours)`));
  });

  test("has a wrong example", async () => {
    expect((await runCase(caseFrom(wrong))).rules).toContain(id);
  });

  test("has a right example", async () => {
    expect(right).toContain("```");
    const { result, counts, rules } = await runCase(caseFrom(right));
    expect([result, counts.warnings]).toEqual(["pass", 0]);
    expect(rules).not.toContain(id);
  });
});

test("--explain prints an entry, and refuses an unknown rule", async () => {
  expect(await command({}, ["--explain", "news-stale"])).toMatchObject({
    code: 0,
    stdout: `${RULE_ENTRIES["news-stale"]}\n`,
  });
  expect(await command({}, ["--explain", "news-stail"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"news-stale"'),
  });
});
