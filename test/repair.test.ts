// --fix
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { articles, runs, sitemapOf } from "./support/arbitrary.js";
import { command, folderWith, gate } from "./support/gate.js";
import { entry, hoursAgo, single, SITE, urlset } from "./support/sitemaps.js";
import { HUGO } from "./support/sources.js";

async function repaired(content, name = "news.xml", options = {}) {
  const folder = folderWith({ [name]: content });
  const report = await gate(folder, { fix: true, ...options });
  return { ...report, folder, bytes: readFileSync(join(folder, name)) };
}

const link = (code) => ({ url: `<xhtml:link rel="alternate" hreflang='${code}' href="${SITE}/story/1"/>` });

test.each([
  [{ language: " <!-- a --> en-GB\n" }, { language: " <!-- a --> en\n" }],
  [{ title: "<![CDATA[Fog & frost | Harbour Gazette]]>" }, { title: "<![CDATA[Fog & frost]]>" }],
  [{ title: "Fog &amp;amp; frost | Harbour Gazette" }, { title: "Fog &amp; frost" }],
  [link("en_GB"), link("en-GB")],
  [
    { title: null, news: "<news:titel>Fog</news:titel>" },
    { title: null, news: "<news:titel>Fog</news:titel>" },
  ],
])("changes a value and nothing else (%#)", async (before, after) => {
  const saved = (fields) => `\uFEFF${single(fields).replaceAll("\n", "\r\n")}`;
  expect((await repaired(saved(before))).bytes.toString()).toBe(saved(after));
});

test("prunes an article whose date it had to mend first, with its lines, in a gzip file", async () => {
  const before = urlset(entry(1), entry(2, { date: "Sun, 01 Mar 2026 09:00:00 GMT" }), entry(3));
  const { bytes, result, repairs, folder } = await repaired(gzipSync(before), "news.xml.gz");
  expect(gunzipSync(bytes).toString()).toBe(urlset(entry(1), entry(3)));
  expect([result, repairs, readdirSync(folder)]).toEqual([
    "pass",
    [{ source: "news.xml.gz", corrected: 1, pruned: 1 }],
    ["news.xml.gz"],
  ]);
});

test.each([
  ["a finding that is off", single({ date: hoursAgo(60) }), { rules: "news-stale=off" }],
  ["bytes that are not UTF-8", Buffer.from(single({ language: "en-GB", title: "Café" }), "latin1"), {}],
  ["a template, even if it is named", HUGO.replace(">en<", ">en-GB<"), { sitemaps: "news.xml" }],
])("leaves %s", async (_, content, options) => {
  expect((await repaired(content, "news.xml", options)).bytes).toEqual(Buffer.from(content));
});

test.skipIf(process.platform === "win32")("keeps the mode, and follows no link out of the workspace", async () => {
  const faulty = single({ language: "en-GB" });
  const [outside, root] = [folderWith({ "news.xml": faulty }), folderWith({ "own.xml": faulty })];
  symlinkSync(outside, join(root, "out"));
  symlinkSync(join(outside, "news.xml"), join(root, "news.xml"));
  chmodSync(join(root, "own.xml"), 0o640);
  const { stdout } = await command(root, ["--fix", "own.xml", "out", "news.xml"]);
  expect(stdout).toContain('Repaired "own.xml": 1 value corrected');
  expect([readFileSync(join(outside, "news.xml"), "utf8"), statSync(join(root, "own.xml")).mode & 0o777]).toEqual([
    faulty,
    0o640,
  ]);
});

test("a report says when it would help, and when the generator is the place", async () => {
  const faulty = single({ language: "en-GB" });
  expect((await gate({ "public/news.xml": faulty })).notes).toEqual([expect.stringContaining("--fix")]);
  expect((await gate({ "dist/news.xml": faulty })).notes).toEqual([expect.stringContaining("mend the generator")]);
});

test("afterwards nothing fixable is left, no fault is new, and a second run changes nothing", async () => {
  await fc.assert(
    fc.asyncProperty(articles, async (list) => {
      const xml = sitemapOf(list);
      const [before, after] = [await gate({ "news.xml": xml }), await repaired(xml)];
      const idsOf = ({ findings }) => findings.map(({ rule, element }) => `${rule} ${element}`);
      expect(after.findings.filter(({ fix, rule }) => fix ?? /stale|pruned/.test(rule))).toEqual([]);
      expect(idsOf(after).filter((id) => !idsOf(before).includes(id) && id !== "sitemap-empty ")).toEqual([]);
      expect((await repaired(after.bytes)).bytes).toEqual(after.bytes);
    }),
    runs(100),
  );
});
