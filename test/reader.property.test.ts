import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { renderJson } from "../src/report/json.js";
import { renderMarkdown } from "../src/report/markdown.js";
import { renderText } from "../src/report/text.js";
import { addressOf } from "../src/sitemap/address.js";
import { readSitemap } from "../src/sitemap/read.js";
import { contentOf } from "../src/sitemap/sniff.js";
import { SCHEMA_URL } from "../src/sitemap/schema/engine.js";
import { ADDON_PLATFORM, currentPlatform, nativeEngine } from "../src/sitemap/schema/native.js";
import { wasmEngine } from "../src/sitemap/schema/wasm.js";
import { articles, mutated, rearranged, runs, sitemapOf } from "./support/arbitrary.js";
import { gateFile } from "./support/gate.js";
import { entry, many, range, SITE } from "./support/sitemaps.js";

const wasm = wasmEngine(SCHEMA_URL);
const read = (xml, engine = wasm) => readSitemap(contentOf(Buffer.from(xml)), engine);
const values = (xml, rewrite) => xml.replace(/>([^<\n]*[^<\s][^<\n]*)<\//g, (_, value) => `>${rewrite(value)}</`);

/** In an order in which any of them can follow the others. */
const RESPELLINGS = {
  order: (xml) =>
    xml
      .replace(/(<news:publication>[^]*?<\/news:publication>)([^]*?)(?=<\/news:news>)/g, "$2$1")
      .replace(/(<loc>.*<\/loc>)([^]*?)(?=<\/url>)/g, "$2$1"),
  padding: (xml) => values(xml, (value) => ` \t${value}  `),
  references: (xml) => values(xml, (value) => value.replaceAll("o", "&#x6F;")),
  cdata: (xml) => values(xml, (value) => `<![CDATA[${value.replaceAll("&#x6F;", "o").replaceAll("&amp;", "&")}]]>`),
  comments: (xml) => xml.replaceAll("</", "<!-- <url> & --></"),
  newsPrefix: (xml) => xml.replace(/(?<=<\/?|xmlns:)news(?=[:=])/g, "n1"),
  corePrefix: (xml) =>
    xml.replace(/(?<=<\/?)(?=(?:urlset|url|loc|lastmod|priority)[ >])/g, "sm:").replace("xmlns=", "xmlns:sm="),
  oneLine: (xml) => xml.replace(/\n */g, ""),
  crlf: (xml) => xml.replaceAll("\n", "\r\n"),
  noDeclaration: (xml) => xml.replace(/^<\?.*?\?>/, ""),
  bom: (xml) => `\uFEFF${xml}`,
};

test("a respelt sitemap gives the same findings", async () => {
  const essence = async (xml) => {
    const { result, counts, findings } = await gateFile(xml, { rules: "element-order=off" });
    return [
      result,
      counts,
      findings.map(({ rule, element, article, fix }) => [rule, element, article, fix].join()).sort(),
    ];
  };
  await fc.assert(
    fc.asyncProperty(articles, fc.subarray(Object.keys(RESPELLINGS), { minLength: 1 }), async (list, names) => {
      const xml = sitemapOf(list);
      expect(await essence(names.reduce((text, name) => RESPELLINGS[name](text), xml))).toEqual(await essence(xml));
    }),
    runs(30),
  );
});

test("a mutated sitemap gets a verdict, with positions inside the file", async () => {
  await fc.assert(
    fc.asyncProperty(mutated(), async (xml) => {
      const report = await gateFile(xml);
      expect(report.error).toBeUndefined();
      const lines = xml.split(/\r\n?|\n/);
      for (const { line, column } of report.findings) expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
      for (const render of [renderText, renderMarkdown, renderJson])
        expect(render(report)).toContain(report.findings[0]?.rule ?? "pass");
    }),
    runs(80),
  );
});

const xmllint = (input) => spawnSync("xmllint", ["--noout", "--nonet", "-"], { input, encoding: "utf8" });

test.skipIf(xmllint("<a/>").error)(
  "what xmllint calls malformed never passes, and what it reads is not called malformed",
  async () => {
    await fc.assert(
      fc.asyncProperty(mutated(fc.constant([{}, {}])), async (xml) => {
        const [{ status, stderr }, { result, rules }] = [xmllint(xml), await gateFile(xml)];
        if (status !== 0) expect(result, stderr).toBe("fail");
        // It stops reading at a zero byte after the root, and lets a few slips in the declaration pass.
        else if (!stderr && !xml.includes("\0") && xml.startsWith('<?xml version="1.0" encoding="UTF-8"?>'))
          expect(rules).not.toContain("xml-malformed");
      }),
      runs(80),
    );
  },
);

test.runIf(currentPlatform() === ADDON_PLATFORM)("both engines agree", () => {
  const native = nativeEngine(SCHEMA_URL, pathToFileURL("dist/xmljs.node"));
  const seen = { samples: 0, validated: 0, refused: 0, kinds: new Set() };
  fc.assert(
    fc.property(fc.oneof({ weight: 9, arbitrary: rearranged }, mutated()), (xml) => {
      let calls = 0;
      const { schemaFaults, refusedValues } = read(xml, { validate: (copy) => (calls++, native.validate(copy)) });
      const other = read(xml);
      expect([schemaFaults, refusedValues]).toEqual([other.schemaFaults, other.refusedValues]);
      seen.samples++;
      if (calls) seen.validated++;
      if (schemaFaults.length || refusedValues.length) seen.refused++;
      for (const { rule } of schemaFaults) seen.kinds.add(rule);
      if (refusedValues.length) seen.kinds.add("a value");
    }),
    runs(600),
  );
  // Text that does not parse never reaches libxml, and the engines agree on it for nothing.
  expect(seen.validated / seen.samples).toBeGreaterThan(0.85);
  expect(seen.refused / seen.samples).toBeGreaterThan(0.75);
  expect([...seen.kinds]).toEqual(
    expect.arrayContaining(["a value", "element-duplicate", "element-missing", "element-unexpected", "value-invalid"]),
  );
});

test("an entry has the same faults alone as among many sound ones", () => {
  const sound = range(30, 100)
    .map((id) => entry(id))
    .join("");
  const summary = ({ schemaFaults, refusedValues }) => [
    schemaFaults.map(({ rule, at }) => [rule, at.offset]),
    refusedValues.map((element) => element.offset),
  ];
  fc.assert(
    fc.property(fc.oneof(rearranged, mutated()), (xml) => {
      const alone = read(xml);
      fc.pre(alone.kind === "urlset" && !alone.fileFaults.length && xml.endsWith("\n</urlset>\n"));
      expect(summary(read(xml.replace(/<\/urlset>\n$/, `${sound}$&`)))).toEqual(summary(alone));
    }),
    runs(200),
  );
});

test("libxml sees the URL of every entry", () => {
  let seen = "";
  read(many(100), { validate: (xml) => ((seen += xml), []) });
  for (const id of range(100)) expect(seen).toContain(`${SITE}/story/${id}<`);
});

test("the short cut past the URL parser changes nothing", () => {
  const tail = fc.array(fc.constantFrom("/", ".", "..", "a", "%2e", "~", "\\", "?", "#", ":8", "@", "é"), {
    maxLength: 6,
  });
  fc.assert(
    fc.property(tail, (parts) => {
      addressOf(`${SITE}/`);
      const url = URL.parse(SITE + parts.join(""));
      fc.pre(url !== null && !/^\.|\.\./.test(url.hostname));
      expect(addressOf(SITE + parts.join(""))).toEqual({ origin: url.origin, path: url.pathname + url.search });
    }),
    runs(1000),
  );
});
