import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "./support/arbitrary.js";
import { gateFile } from "./support/gate.js";
import { entry, single, SITE, urlset } from "./support/sitemaps.js";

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
])("a fix of a %s passes every rule", async (field, values) => {
  let applied = 0;
  await fc.assert(
    fc.asyncProperty(values, settings, async (value, options) => {
      const { findings } = await gateFile(single({ [field]: escape(value) }), options);
      for (const fix of new Set(findings.flatMap(({ fix }) => fix ?? []))) {
        applied++;
        expect((await gateFile(single({ [field]: escape(fix) }), options)).rules, fix).toEqual([]);
      }
    }),
    runs(80),
  );
  expect(applied).toBeGreaterThan(8);
});

test("no fix gives an article the URL of another", async () => {
  const { findings } = await gateFile(urlset(entry(1), entry(2, { loc: `${SITE}//story/1` })));
  expect(findings.map(({ rule, fix }) => [rule, fix])).toEqual([["loc-untidy", undefined]]);
});

test("a fix leaves alone what a rule that is off would change", async () => {
  const { findings } = await gateFile(single({ loc: `${SITE}/é?utm_source=a` }), { rules: "loc-untidy=off" });
  expect(findings.map(({ fix }) => fix)).toEqual([`${SITE}/%C3%A9?utm_source=a`]);
});
