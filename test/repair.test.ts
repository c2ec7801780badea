// --fix
import {
  chmodSync,
  chownSync,
  linkSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { rewrite } from "../src/io/rewrite.js";
import { articles, runs, sitemapOf } from "./support/arbitrary.js";
import { command, folderWith, gate } from "./support/gate.js";
import { listen } from "./support/server.js";
import { entry, hoursAgo, many, single, SITE, urlset } from "./support/sitemaps.js";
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
  [{ title: "Q&amp;amp;A on fog | Harbour Gazette" }, { title: "Q&amp;A on fog" }],
  [{ title: "CafÃ© â€“ open again" }, { title: "Café – open again" }],
  [{ title: "Fog | By Ann Lee | Harbour Gazette" }, { title: "Fog | By Ann Lee" }],
  [{ loc: `${SITE}/fog#comments` }, { loc: `${SITE}/fog` }],
  [{ title: "&lt;![CDATA[Fog lifts]]&gt;" }, { title: "Fog lifts" }],
  [{ title: "Why it&amp;amp;#8217;s &amp;quot;over.&amp;quot;" }, { title: 'Why it’s "over."' }],
  [{ title: "Fog&amp;#8211;10&amp;nbsp;km of it - Harbour Gazette" }, { title: "Fog–10 km of it" }],
  [
    { name: "Time", title: "Out of - Time | Time" },
    { name: "Time", title: "Out of - Time" },
  ],
  [{ loc: `${SITE}/a.html?b=&amp;amp;c=2` }, { loc: `${SITE}/a.html?b=&amp;c=2` }],
  [{ language: `en-GB<!--${" ".repeat(300_000)}x-->` }, { language: `en<!--${" ".repeat(300_000)}x-->` }],
  [{ language: "de-de" }, { language: "de" }],
  [{ language: "pt-br" }, { language: "pt" }],
  [link("en_GB"), link("en-GB")],
  [
    { title: null, news: "<news:titel>Fog</news:titel>" },
    { title: null, news: "<news:titel>Fog</news:titel>" },
  ],
])("changes a value and nothing else (%#)", async (before, after) => {
  const saved = (fields) => `\uFEFF${single(fields).replaceAll("\n", "\r\n")}`;
  expect((await repaired(saved(before))).bytes.toString()).toBe(saved(after));
});

test("says a change once, with its count", async () => {
  const folder = folderWith({ "news.xml": urlset([1, 2, 3].map((id) => entry(id, { language: "en-GB" }))) });
  const { stdout } = await command(folder, ["--fix"]);
  expect(stdout.match(/^In .*/gm)).toEqual(['In "news.xml", "en-GB" became "en", 3 times.']);
});

test("prunes an article whose date it had to mend first, with its lines, in a gzip file", async () => {
  const before = urlset(entry(1), entry(2, { date: "Sun, 01 Mar 2026 09:00:00 GMT" }), entry(3));
  const { bytes, result, repairs, folder } = await repaired(gzipSync(before), "news.xml.gz");
  expect(gunzipSync(bytes).toString()).toBe(urlset(entry(1), entry(3)));
  expect([result, repairs, readdirSync(folder)]).toEqual([
    "pass",
    [
      {
        source: "news.xml.gz",
        corrected: 1,
        pruned: 1,
        changes: [{ from: "Sun, 01 Mar 2026 09:00:00 GMT", to: "2026-03-01T09:00:00Z" }, { from: `${SITE}/story/2` }],
      },
    ],
    ["news.xml.gz"],
  ]);
});

test.each([
  ["a finding that is off", single({ date: hoursAgo(60) }), { rules: "news-stale=off" }],
  ["bytes that are not UTF-8", Buffer.from(single({ language: "en-GB", title: "Café" }), "latin1"), {}],
  ...["ca-en", "in-hi", "be-nl", "in", "ca-eng", "ca-fra", "kr-KR", "ca_FR", "se_SE"].map((language) => [
    `the language ${language}`,
    single({ language }),
    {},
  ]),
  ...[
    "Von Miller Signs | NFL",
    "Use &lt;br&gt; sparingly",
    "Fog lifts | By Ann Lee",
    "Fog lifts | 2026-03-10",
    "Close the &amp;lt;/div&amp;gt;",
    "Harbour Gazette - a history",
    "Fog lifts | harbour gazette",
    "Fog lifts | The Harbour Gazette",
    "Why â€™ is in your mail",
    "Warum â€™ in der Post steht",
    "Wofür &amp;amp; eigentlich steht",
    "Stop putting &amp;mdash; in headlines",
    "How &lt;![CDATA[ works",
    ...["10<sup>6</sup> stars", "<s>Five</s> Six hurt", "Use <b> and </b> with care", '<img alt="Mayor"> resigns'].map(
      (text) => `<![CDATA[${text}]]>`,
    ),
  ].map((title) => [title, single({ title }), {}]),
  ["a slug about an entity", single({ loc: `${SITE}/what-does-&amp;nbsp;-mean` }), {}],
  ["a slug with a #", single({ loc: `${SITE}/c#-14-released` }), {}],
  ["a slug that ends in #", single({ loc: `${SITE}/learn-f#` }), {}],
  ["parentheses in a word", single({ name: "(Re)Action" }), {}],
  ["a month in another language", single({ date: "9 marraskuu 2026" }), {}],
  ["another publication's name", single({ name: "Valley Post" }), { "publication-name": "Harbour Gazette" }],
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

const isRoot = process.getuid?.() === 0;

test.runIf(isRoot)("keeps the owner and the group", async () => {
  const folder = folderWith({ "news.xml": single({ language: "en-GB" }) });
  const file = join(folder, "news.xml");
  chownSync(file, 33, 34);
  chmodSync(file, 0o2750);
  await gate(folder, { fix: true });
  const { uid, gid, mode } = statSync(file);
  expect([readFileSync(file, "utf8"), uid, gid, mode & 0o7777]).toEqual([single(), 33, 34, 0o2750]);
});

test.runIf(isRoot)("leaves a file whose owner it cannot keep, and says so", async () => {
  const faulty = single({ language: "en-GB" });
  const folder = mkdtempSync(join(tmpdir(), "gate-owner-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "news.xml"), faulty);
  chmodSync(folder, 0o777);
  process.seteuid(33);
  try {
    expect(() => rewrite("news.xml", faulty, single(), folder)).toThrow(/owner/);
  } finally {
    process.seteuid(0);
  }
  expect([readdirSync(folder), readFileSync(join(folder, "news.xml"), "utf8")]).toEqual([["news.xml"], faulty]);
});

test("a hard link to the file, as in a snapshot, keeps the old text", async () => {
  const faulty = single({ language: "en-GB" });
  const [file, snapshot] = [join(folderWith({ "news.xml": faulty }), "news.xml"), join(folderWith(), "news.xml")];
  linkSync(file, snapshot);
  await gate(dirname(file), { fix: true });
  expect([readFileSync(file, "utf8"), readFileSync(snapshot, "utf8")]).toEqual([single(), faulty]);
});

test.each(["2026-03-01/news-2026-03-01.xml", "2026-03-01"])("repairs what is named as %s", async (sitemaps) => {
  const name = sitemaps.endsWith(".xml") ? sitemaps : `${sitemaps}/news.xml`;
  expect((await repaired(single({ language: "en-GB" }), name, { sitemaps })).bytes.toString()).toBe(single());
});

test.each(["old/news.xml", "news.old.xml", "news copy.xml"])("a search leaves the backup %s alone", async (name) => {
  const stale = single({ date: hoursAgo(60) });
  expect((await repaired(stale, name)).bytes.toString()).toBe(stale);
});

test("a report says when it would help, and when the generator is the place", async () => {
  const faulty = single({ language: "en-GB" });
  expect((await gate({ "public/news.xml": faulty })).notes).toEqual([expect.stringContaining("--fix")]);
  expect((await gate({ "public/news-2026-03-01.xml": faulty })).notes).toEqual([]);
  expect((await gate({ "dist/news.xml": faulty })).notes).toEqual([expect.stringContaining("mend the generator")]);
});

test("afterwards nothing fixable is left, no fault is new, and a second run changes nothing", async () => {
  await fc.assert(
    fc.asyncProperty(articles, async (list) => {
      const xml = sitemapOf(list);
      const [before, after] = [await gate({ "news.xml": xml }), await repaired(xml)];
      const idsOf = ({ findings }) => findings.map(({ rule, element }) => `${rule} ${element}`);
      expect(after.notes.join() + after.rules.join()).not.toMatch(/would repair|stale$|news-stale|not-pruned/);
      expect(idsOf(after).filter((id) => !idsOf(before).includes(id) && id !== "sitemap-empty ")).toEqual([]);
      expect((await repaired(after.bytes)).bytes).toEqual(after.bytes);
    }),
    runs(30),
  );
});

test("writes nothing that a page says", async () => {
  const html = `<link rel=canonical href="${SITE}/story/1/"><meta property=article:published_time content=${hoursAgo(9)}><h1>Other</h1>`;
  const folder = folderWith({ "news.xml": single(), "story/1.html": html });
  const { findings } = await gate(folder, { fix: true, "check-articles": 1 });
  expect(findings.map(({ fix }) => fix)).toEqual([`${SITE}/story/1/`, hoursAgo(9), undefined]);
  expect(readFileSync(join(folder, "news.xml"), "utf8")).toBe(single());
});

test.each(["US-ASCII", "ISO-8859-1"])("writes references into a file that declares %s", async (encoding) => {
  const saved = (title) => single({ title }).replace("UTF-8", encoding);
  const { bytes } = await repaired(saved("<![CDATA[Caf&eacute; & bar]]>"));
  expect(bytes.toString("latin1")).toBe(saved("Caf&#233; &amp; bar"));
});

test("keeps an edit that was made during the run", async () => {
  const folder = folderWith({ "news.xml": single({ language: "en-GB" }) });
  const edits = [many(2, { language: "en-GB" })];
  const { origin } = await listen((_, response) => {
    if (edits.length) writeFileSync(join(folder, "news.xml"), edits.pop());
    response.end(single());
  });
  await gate(folder, { fix: true, sitemaps: ["news.xml", `${origin}/news.xml`] });
  expect(readFileSync(join(folder, "news.xml"), "utf8")).toBe(many(2));
});

test.each(["googlenews.xml", "sitemap.xml"])("a prune of every article of %s passes", async (name) => {
  expect((await repaired(many(2, { date: hoursAgo(60) }), name)).result).toBe("pass");
});

test("the articles that stay keep their number, their URLs and their words, and a second run changes nothing", async () => {
  const pieces = (...choices) => fc.array(fc.constantFrom(...choices), { maxLength: 3 }).map((parts) => parts.join(""));
  const fields = fc.record({
    slug: pieces("-ferry", "#-14", "#top", "/é", "//quay", "?utm_source=a", " dock", "%2520"),
    before: pieces("Von Miller ", "Por Qué ", "Harbour Gazette | ", "By Ann Lee | ", "CafÃ© "),
    after: pieces(" | By Ann Lee", " - Harbour Gazette", " &amp;amp; frost", " | NFL", " &lt;/i&gt;", " | 2026-03-10"),
    language: fc.constantFrom("en", "en-GB", "ca-en", "in-hi"),
    age: fc.constantFrom(1, 2, 60),
  });
  const valuesOf = (xml, name) => Array.from(xml.matchAll(new RegExp(`<${name}>(.*?)<`, "g")), ([, value]) => value);
  const wordsIn = (text) =>
    text.match(/ferry|14|quay|dock|Von|Miller|Por|Ann|Lee|frost|NFL|Fog|2026|\/i|ca-en|in-hi/g) ?? [];
  let changed = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fields, { minLength: 1, maxLength: 4 }), async (list) => {
      const entries = list.map(({ slug, before, after, language, age }, id) =>
        entry(id, { loc: `${SITE}/a${slug}`, title: `${before}Fog${after}`, language, date: hoursAgo(age) }),
      );
      const kept = urlset(entries.filter((_, id) => list[id].age < 48));
      const { bytes, repairs } = await repaired(urlset(entries));
      const xml = bytes.toString();
      changed += repairs.length;
      expect(new Set(valuesOf(xml, "loc")).size).toBeGreaterThanOrEqual(
        new Set(valuesOf(kept, "loc").map((url) => new URL(url).href.split("#")[0])).size,
      );
      for (const name of ["loc", "news:title", "news:language"]) {
        // What follows "?utm_source=" is a part of the tracking value.
        const wordsOf = (text) => valuesOf(text, name).map((value) => wordsIn(value.replace(/\?utm[^#]*/, "")));
        expect(wordsOf(xml)).toEqual(wordsOf(kept));
      }
      expect((await repaired(bytes)).bytes).toEqual(bytes);
    }),
    runs(50),
  );
  expect(changed).toBeGreaterThan(25);
});

test.each([
  ["fr_CA", "fr"],
  ["ca_ES", "ca"],
  ["de_DE", "de"],
  ["no_NO", "no"],
  ["sv_SE", "sv"],
  ["ca_FR", undefined],
  ["se_SE", undefined],
  ["EN", "en"],
  ["DE", "de"],
  ["UK", undefined],
  ["BR", undefined],
])("the fix of the language %s is %s", async (language, fix) => {
  const { findings } = await gate({ "news.xml": single({ language }) });
  expect(findings.map((finding) => [finding.rule, finding.fix])).toEqual([["news-language-form", fix]]);
});

test("a value that is repaired in several steps counts once", async () => {
  const { repairs } = await repaired(single({ loc: `${SITE}/fog bank?utm_source=a#top` }));
  expect(repairs).toMatchObject([{ corrected: 1 }]);
  expect(repairs[0].changes.length).toBeGreaterThan(1);
});
