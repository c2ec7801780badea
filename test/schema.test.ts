// The XSDs are the one source of what they state: these tests edit them in a copy of dist/, and nothing else.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { declarationOf } from "../src/sitemap/schema/declared.js";
import { ADDON_PLATFORM, currentPlatform } from "../src/sitemap/schema/native.js";
import { folderWith, runBundle } from "./support/gate.js";
import { entry, hoursAgo, NOW, range, SITE, urlset } from "./support/sitemaps.js";

const ENGINES = [
  ...(currentPlatform() === ADDON_PLATFORM ? [["libxmljs2", {}]] : []),
  ["libxml2-wasm", { NODE_OPTIONS: "--no-addons" }],
];

const fileOf = (name) => `${name.includes(":") ? name.split(":")[0] : "sitemap"}.xsd`;
const facet = (name, value) => `<xs:${name} value="${value}"/>`;

/** An edit that adds facets to a named type. */
const addTo = (type, facets) => [
  fileOf(type),
  new RegExp(`(name="${type.split(":").at(-1)}">[^]*?)(</xs:restriction>)`),
  `$1${facets}$2`,
];

/** An edit that gives one element a narrower type of its own. */
const narrow = (element, facets, annotation = "") => [
  fileOf(element),
  new RegExp(`(name="${element.split(":").at(-1)}") type="([^"]*)"/>`),
  `$1><xs:simpleType>${annotation}<xs:restriction base="$2">${facets}</xs:restriction></xs:simpleType></xs:element>`,
];

const VALUES = {
  "news:name": "Gazette",
  "news:language": "en",
  "news:title": "Ferry",
  "news:keywords": "boats",
  "news:geo_locations": "Harbour",
  "image:loc": `${SITE}/a.jpg`,
  "video:thumbnail_loc": `${SITE}/b.jpg`,
  "video:title": "Crossing",
  "video:description": "Waves",
};

/** An entry with all of `VALUES`, each with this ending. */
function fullEntry(id, ending) {
  const value = (name) => VALUES[name] + ending;
  const elements = (...names) => names.map((name) => `<${name}>${value(name)}</${name}>`).join("");
  const video = elements("video:thumbnail_loc", "video:title", "video:description");
  return entry(id, {
    name: value("news:name"),
    language: value("news:language"),
    title: value("news:title"),
    news: elements("news:geo_locations", "news:keywords"),
    url: `<image:image>${elements("image:loc")}</image:image><video:video>${video}<video:player_loc>${SITE}/v</video:player_loc></video:video>`,
  });
}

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

  const expectations = (findings) => findings.map(({ message }) => message.split("must be ")[1]);

  test("a facet added to a shared type is reported for every entry", async () => {
    const xml = urlset(range(100).map((id) => entry(id)));
    const findings = await findingsWith([addTo("news:Text", facet("maxLength", 20))], xml);
    expect(findings.map(({ rule, article }) => [rule, article])).toEqual(
      range(100).map((id) => ["value-invalid", `${SITE}/story/${id}`]),
    );
    expect(new Set(expectations(findings))).toEqual(new Set(["at most 20 characters long."]));
  });

  test.each([
    ["maxLength", (value) => value.length, (value) => `at most ${value.length} characters long.`],
    ["pattern", () => "[^!]*", () => 'text that matches "[^!]*".'],
    ["enumeration", (value) => value, (value) => `${value}.`],
  ])("%s holds for each text in every entry", async (kind, limitFor, wordingFor) => {
    const edits = Object.entries(VALUES).map(([name, value]) => narrow(name, facet(kind, limitFor(value))));
    const findings = await findingsWith(
      edits,
      amongSound((id, isFaulty) => fullEntry(id, isFaulty ? "!" : "")),
    );
    for (const [name, value] of Object.entries(VALUES)) {
      const own = findings.filter(({ element }) => element === name);
      expect(
        own.map(({ article }) => article),
        name,
      ).toEqual(FAULTY);
      for (const { message } of own) expect(message).toContain(wordingFor(value));
    }
    expect(findings).toHaveLength(100 * edits.length);
  });

  test("a facet holds for every URL and date", async () => {
    const edits = [narrow("loc", facet("pattern", "[^!]*")), addTo("news:Date", facet("maxLength", 20))];
    const date = hoursAgo(2).replace("Z", "+00:00");
    const xml = amongSound((id, isFaulty) => entry(id, isFaulty ? { loc: `${SITE}/story/${id}!`, date } : {}));
    const findings = await findingsWith(edits, xml);
    for (const name of ["loc", "news:publication_date"])
      expect(findings.filter(({ element }) => element === name).map(({ article }) => article)).toEqual(
        FAULTY.map((url) => `${url}!`),
      );
  });

  test.each([
    ["the end of a long value", facet("pattern", "[^!]*"), `${"a".repeat(9000)}!`, ['text that matches "[^!]*".']],
    ["a large maxLength", facet("maxLength", 9000), "a".repeat(9001), ["at most 9,000 characters long."]],
    ["a long value that is valid", facet("minLength", 9000), "a".repeat(9000), []],
    ["a line break", facet("pattern", ".*"), "a\nb", ['text that matches ".*".']],
    ["a minLength above one", facet("minLength", 2), "a", ["at least 2 characters long."]],
    [
      "a value too long to judge",
      facet("pattern", "a*"),
      `${"a".repeat(70_000)}!`,
      ["at most 65,536 characters long."],
    ],
    ["free text of any length", facet("minLength", 1), "a".repeat(70_000), []],
  ])("%s", async (_, facets, title, expected) => {
    const findings = await findingsWith([narrow("news:title", facets)], urlset(entry(1, { title })));
    expect(expectations(findings)).toEqual(expected);
  });

  test("documentation words a pattern, and a facet that explains itself words itself", async () => {
    const annotation = "<xs:annotation><xs:documentation>free of\n  shouting</xs:documentation></xs:annotation>";
    const edit = narrow("news:title", facet("pattern", "[^!]*") + facet("maxLength", 6), annotation);
    const findings = await findingsWith([edit], urlset(entry(1, { title: "Fog!" }), entry(2, { title: "Fog lifts" })));
    expect(expectations(findings)).toEqual(["free of shouting.", "at most 6 characters long."]);
  });

  test("a changed bound or choice changes the message and the fix", async () => {
    const edits = [["video.xsd", /28800/, "3600"], addTo("Frequency", facet("enumeration", "fortnightly"))];
    const url = "<changefreq>Fortnightly</changefreq><video:video><video:duration>3601</video:duration></video:video>";
    const findings = await findingsWith(edits, urlset(entry(1, { url })));
    expect(findings).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining("never or fortnightly."), fix: "fortnightly" }),
    );
    expect(expectations(findings)).toContain("a whole number of seconds from 1 to 3,600.");
  });
});

test("text that no facet restricts keeps its short cut", () => {
  const names = ["news:title", "news:keywords", "video:title", "loc", "lastmod", "video:duration", "url"];
  expect(names.filter((name) => declarationOf(name).isFreeText)).toEqual(names.slice(0, 3));
});
