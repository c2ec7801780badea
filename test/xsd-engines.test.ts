import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { readSitemap } from "../src/sitemap/read.js";
import { contentOf } from "../src/sitemap/sniff.js";
import { SCHEMA_URL } from "../src/sitemap/schema/engine.js";
import { ADDON_PLATFORM, currentPlatform, nativeEngine } from "../src/sitemap/schema/native.js";
import { wasmEngine } from "../src/sitemap/schema/wasm.js";
import { CASES } from "./rules/cases.js";
import { normalise } from "./rules/table.js";
import { command } from "./support/gate.js";
import { many, single } from "./support/sitemaps.js";

const hasAddon = currentPlatform() === ADDON_PLATFORM;
const wasm = wasmEngine(SCHEMA_URL);

function refusals(xml, engine) {
  const { schemaFaults, refusedValues } = readSitemap(contentOf(Buffer.from(xml)), engine);
  return { schemaFaults, refusedValues };
}

test("libxml, and nothing else, decides what breaks the schema", () => {
  const broken = single({ loc: "/a", date: "soon", title: null, news: "<news:x/>" });
  const { schemaFaults, refusedValues } = refusals(broken, wasm);
  expect(schemaFaults.map(({ rule }) => rule)).toEqual(["element-missing", "element-unexpected"]);
  expect(refusedValues.map((element) => element.name)).toEqual(["loc", "news:publication_date"]);
  expect(refusals(broken, { validate: () => [] })).toEqual({ schemaFaults: [], refusedValues: [] });
});

test("an error in any batch is traced to its element", () => {
  const xml = many(9000, { date: "soon" });
  const offsets = [...xml.matchAll(/<news:publication_date>/g)].map(({ index }) => index);
  expect(refusals(xml, wasm).refusedValues.map((element) => element.offset)).toEqual(offsets);
});

test("the bundle uses the addon where it can, and WebAssembly where addons are refused", async () => {
  const run = async (env) =>
    JSON.parse((await command({ "news.xml": single({ title: null }) }, ["--format", "json"], env)).stdout);
  const [usual, fallback] = [await run({}), await run({ NODE_OPTIONS: "--no-addons" })];
  expect([usual.engine, fallback.engine]).toEqual([hasAddon ? "libxmljs2" : "libxml2-wasm", "libxml2-wasm"]);
  expect(usual.findings).toHaveLength(1);
  expect(usual.findings).toEqual(fallback.findings);
});

test.runIf(hasAddon)("both engines agree on every rule's cases", () => {
  const native = nativeEngine(SCHEMA_URL, pathToFileURL("dist/xmljs.node"));
  const all = Object.values(CASES).flatMap(({ valid, invalid }) => [...valid, ...invalid].map(normalise));
  for (const { xml } of all.filter(({ xml }) => typeof xml === "string"))
    expect(refusals(xml, native)).toEqual(refusals(xml, wasm));
});
