import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "./support/arbitrary.js";
import { folderWith, gate, gateFile } from "./support/gate.js";
import { entry, hoursAgo, page, single, SITE, urlset } from "./support/sitemaps.js";

const HOST = new URL(SITE).host;
const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const run = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(""));
const joined = (...parts) => fc.tuple(...parts).map((each) => each.join("").trim());

const urls = joined(
  fc.constantFrom(SITE, SITE, `${SITE}/`, `http://${HOST}`, "http://localhost:3000", "https://example.net", "", "/"),
  run([SITE, `//${HOST}`, "/", "/story"], 1),
  run(["/a", "/a", "b", "//", "/..", "\\", "/é", " c", "%", "%2520", "%25C3%25A9", '"', "{", "/undefined", "&amp;"], 4),
  run(["?p=1", "?utm_source=a", "&gclid=1", "&amp;utm_medium=b", "#top", "#/route"], 2),
);
const texts = run(
  [
    "Ferry",
    "CafÃ©",
    "é",
    " ",
    "&amp;",
    "&#1;",
    "&Atilde;&copy;",
    "<b>",
    "</b>",
    "null",
    " (UK)",
    " | Harbour Gazette",
    " | By Ann Lee",
    "\uFFFD",
  ],
  4,
).filter((text) => text.trim());
const settings = fc.constantFrom({}, { site: SITE }, { "publication-name": "Harbour Gazette" });

test.each([
  ["loc", urls],
  ["title", texts],
  ["name", texts],
])("--fix leaves nothing to repair in a %s, and changes nothing the second time", async (field, values) => {
  let changed = 0;
  await fc.assert(
    fc.asyncProperty(values, settings, async (value, options) => {
      const folder = folderWith({ "news.xml": single({ [field]: escape(value) }) });
      const { repairs, notes, rules } = await gate(folder, { fix: true, ...options });
      changed += repairs.length;
      expect(notes.join()).not.toContain("would repair");
      expect(rules).not.toContain("xml-malformed");
      expect((await gate(folder, { fix: true, ...options })).repairs).toEqual([]);
    }),
    runs(80),
  );
  expect(changed).toBeGreaterThan(8);
});

test.each([
  [`${SITE}${SITE}//café b?utm_source=a`, `${SITE}/caf%C3%A9%20b`],
  [`${SITE}/a?utm_source=a&amp;p=1`, `${SITE}/a?p=1`],
  ["http://localhost:3000/c#-14-released", `${SITE}/c#-14-released`],
])("--fix corrects each fault of %s, and keeps the rest", async (before, after) => {
  const folder = folderWith({ "news.xml": single({ loc: escape(before) }) });
  await gate(folder, { fix: true, site: SITE });
  expect(readFileSync(join(folder, "news.xml"), "utf8")).toBe(single({ loc: after }));
});

test("no fix gives an article the URL of another", async () => {
  const { findings } = await gateFile(urlset(entry(1), entry(2, { loc: `${SITE}//story/1` })));
  expect(findings.map(({ rule, fix }) => [rule, fix])).toEqual([["loc-untidy", undefined]]);
});

test("each rule corrects only its own fault", async () => {
  const { findings } = await gateFile(single({ loc: `${SITE}/é?utm_source=a` }));
  expect(findings.map(({ fix }) => fix)).toEqual([`${SITE}/é`, `${SITE}/%C3%A9?utm_source=a`]);
});

/** The files after a search with --fix. */
async function afterFix(files) {
  const folder = folderWith(files);
  await gate(folder, { fix: true });
  return Object.fromEntries(Object.keys(files).map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

const valuesOf = (xml, name) => Array.from(xml.matchAll(new RegExp(`<${name}>(.*?)<`, "g")), ([, value]) => value);
const entryOf = (kind, id) =>
  kind === "page" ? page(`${SITE}/story/${id}`) : entry(id, { date: hoursAgo(kind === "old" ? 60 : 1) });
const kindsOf = (...kinds) => fc.array(fc.constantFrom(...kinds), { maxLength: 3 }).map((rest) => ["old", ...rest]);

test("--fix takes a URL only from a file that is named for news and lists nothing else", async () => {
  const forNews = ["news.xml", "sitemap_news.xml", "googlenews.xml", "newssitemap.xml", "NewsSitemap2.xml"];
  const others = ["sitemap.xml", "news/sitemap.xml", "sitemap-newspaper.xml", "newsletter-sitemap.xml"];
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...forNews, ...others), kindsOf("old", "new", "page"), async (name, kinds) => {
      const { [name]: xml } = await afterFix({ [name]: urlset(kinds.map(entryOf)) });
      const urlsOf = (isKept) => kinds.flatMap((kind, id) => (isKept(kind) ? `${SITE}/story/${id}` : []));
      const isOrdinary = others.includes(name) || kinds.includes("page");
      expect(valuesOf(xml, "loc")).toEqual(urlsOf((kind) => isOrdinary || kind === "new"));
      expect(valuesOf(xml, "news:title")).toHaveLength(urlsOf((kind) => kind === "new").length);
    }),
    runs(40),
  );
});

test("a search with --fix changes no archive, not even a copy of the file that it repairs", async () => {
  const dates = ["2026-03-01", "2026_3_1", "20260301", "202603", "2025", "01.03.2026", "01-03-26", "260301", "1Mar26"];
  const marks = fc.constantFrom(...dates, "march-2026", "20260301T0900", "1772355600", "2026-W09", "backup");
  const places = fc.constantFrom(
    "x/news-sitemap-@.xml",
    "public/@-news.xml",
    "x/@/news-sitemap.xml",
    "@/public/news-sitemap.xml",
    "dist/@/news-sitemap.xml",
  );
  await fc.assert(
    fc.asyncProperty(marks, places, kindsOf("old", "new"), async (mark, place, kinds) => {
      const [archive, xml] = [place.replace("@", mark), urlset(kinds.map(entryOf))];
      const after = await afterFix({ "public/news-sitemap.xml": xml, [archive]: xml });
      expect(after[archive]).toBe(xml);
      expect(after["public/news-sitemap.xml"]).not.toBe(xml);
    }),
    runs(50),
  );
});

test("--fix takes no word from a headline about a tag or an entity, or with a word that is the paper's name", async () => {
  const tags = ["<img loading=lazy>", '<img src="a.png">', "<wbr>", "<br/>", "<b>bold</b>", "<![CDATA[", "]]>"];
  const entities = ["&nbsp;", "&amp;", "&copy;", "&#8217;", "&shy;", "&lt;p&gt;", "&nbsp;s", "“&mdash;”"];
  const aboutCode = fc
    .tuple(
      fc.constantFrom("What does @ mean?", "@ lands in browsers", "Goodbye, @"),
      fc.constantFrom(...tags, ...entities),
    )
    .map(([headline, code]) => ({ title: headline.replace("@", code) }));
  const withName = fc
    .tuple(
      fc.constantFrom("Time", "Life", "The Sun"),
      fc.constantFrom("The best of all - @", "All We Need Is — @", "@ - The Great Healer"),
      fc.constantFrom("toString", "toLowerCase", "toUpperCase"),
    )
    .map(([name, headline, spell]) => ({ name, title: headline.replace("@", name[spell]()) }));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(aboutCode, withName), { minLength: 1, maxLength: 4 }), async (list) => {
      const xml = urlset(list.map(({ name, title }, id) => entry(id, { name, title: escape(title) })));
      expect(await afterFix({ "news.xml": xml })).toEqual({ "news.xml": xml });
    }),
    runs(50),
  );
});
