// What the code assumes of the XSDs, and that nothing which libxml refuses is lost.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { ADDON_PLATFORM, currentPlatform } from "../src/sitemap/schema/native.js";
import { VOCABULARY } from "../src/sitemap/schema/vocabulary.static.js";
import { folderWith, runBundle } from "./support/gate.js";
import { entry, hoursAgo, NOW, range, SITE, urlset } from "./support/sitemaps.js";

const ENGINES = [
  ...(currentPlatform() === ADDON_PLATFORM ? [["libxmljs2", {}]] : []),
  ["libxml2-wasm", { NODE_OPTIONS: "--no-addons" }],
];

const RESTRICTED = Object.entries(VOCABULARY).filter(([, { children, isFreeText }]) => !children.length && !isFreeText);

/** An edit that adds a facet to a named type. */
const addTo = (file, type, facet) => [file, new RegExp(`(name="${type}">[^]*?)(</xs:restriction>)`), `$1${facet}$2`];

/** Sound entries on both sides, since the pass takes a valid entry for a model of the others. */
const amongSound = (write) => urlset(range(140).map((id) => write(id, id > 20 && id <= 120)));
const FAULTY = range(100, 21).map((id) => `${SITE}/story/${id}`);

describe.each(ENGINES)("on %s", (engine, env) => {
  /** The findings above notices, of a copy of the command whose schemas have these edits. */
  async function findingsWith(edits, xml) {
    const installed = folderWith({ "package.json": '{ "type": "module" }' });
    cpSync(process.env.GATE_DIST, installed, { recursive: true });
    for (const [file, pattern, replacement] of edits) {
      const schema = readFileSync(join(installed, file), "utf8");
      expect(schema).toMatch(pattern);
      writeFileSync(join(installed, file), schema.replace(pattern, replacement));
    }
    const cli = relative(process.env.GATE_DIST, join(installed, "cli.js"));
    const run = await runBundle(cli, ["--now", NOW, "--format", "json"], folderWith({ "news.xml": xml }), env);
    const report = JSON.parse(run.stdout);
    expect([report.error, report.engine]).toEqual([undefined, engine]);
    return report.findings.filter(({ rule }) => !["news-deprecated-tag", "element-order"].includes(rule));
  }

  test("a refused value that no rule claims is value-invalid, in every entry", async () => {
    const edit = addTo("sitemap.xsd", "Priority", '<xs:maxLength value="3"/>');
    const xml = amongSound((id, isFaulty) => entry(id, { url: `<priority>0.${isFaulty ? 25 : 5}</priority>` }));
    const findings = await findingsWith([edit], xml);
    expect(findings.map(({ rule, article }) => [rule, article])).toEqual(FAULTY.map((url) => ["value-invalid", url]));
  });

  test("a facet holds for every URL and date", async () => {
    const edits = [
      addTo("sitemap.xsd", "PageUrl", '<xs:minLength value="30"/>'),
      addTo("news.xsd", "Date", '<xs:maxLength value="20"/>'),
    ];
    const date = hoursAgo(2).replace("Z", "+00:00");
    const xml = amongSound((id, isFaulty) => entry(id, isFaulty ? { loc: `${SITE}/${id}`, date } : {}));
    const findings = await findingsWith(edits, xml);
    for (const name of ["loc", "news:publication_date"])
      expect(findings.filter(({ element }) => element === name).map(({ article }) => article)).toEqual(
        FAULTY.map((url) => url.replace("/story", "")),
      );
  });

  test("a value too long for libxml is refused, unless it is free text", async () => {
    const long = "0".repeat(70_000);
    const video = `<video:title>A</video:title><video:description>${long}</video:description><video:thumbnail_loc>${SITE}/a</video:thumbnail_loc><video:player_loc>${SITE}/v</video:player_loc><video:duration>${long}1</video:duration><video:rating>1.${long}</video:rating>`;
    const url = `<lastmod>2026-03-10T09:00:00.${long}Z</lastmod><changefreq>${long}</changefreq><priority>0.${long}</priority><image:image><image:loc>${SITE}/${long}</image:loc></image:image><video:video>${video}</video:video>`;
    const xml = urlset(entry(1, { url, loc: `${SITE}/${long}`, date: `2026-03-10T09:00:00.${long}Z` }));
    const elements = (await findingsWith([], xml)).map(({ element }) => element);
    expect(elements.sort()).toEqual(RESTRICTED.map(([name]) => name).sort());
  });
});

test.each(RESTRICTED)("the type of %s says what a value must be, and names each choice", (_, { expected, choices }) => {
  expect(expected).toMatch(/^[a-z].*[^.]$/);
  for (const choice of choices) expect(expected).toContain(choice);
});

test.each(["news.xsd", "video.xsd"])("the type Text in %s asks only for one character", (file) => {
  const [, text] = /name="Text">([^]*?)<\/xs:simpleType>/.exec(readFileSync(`src/sitemap/schema/${file}`, "utf8"));
  expect(text.replace(/\s*\n\s*/g, "")).toBe(
    '<xs:restriction base="xs:string"><xs:minLength value="1"/></xs:restriction>',
  );
});
