// The built library. install.test.ts tries it as a package, with its types.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { command, folderWith, runBundle } from "./support/gate.js";
import { aged, entry, indexOf, NOW, single, SITE, urlset } from "./support/sitemaps.js";

/** Evaluates a call in a process of its own, which must print nothing else and end by itself. */
async function call(expression, files = {}) {
  const library = pathToFileURL(join(process.env.GATE_DIST, "index.js"));
  const script = `import { check, checkSitemap, rehearse } from "${library}";\nconst now = new Date("${NOW}");\nconsole.log(JSON.stringify(await ${expression}));`;
  const cwd = folderWith({ ...files, "use.mjs": script });
  const { stdout, stderr, code } = await runBundle(join(cwd, "use.mjs"), [], cwd);
  expect([stderr, code]).toEqual(["", 0]);
  return JSON.parse(stdout);
}

test("check gives the command's JSON report, with the file of options", async () => {
  const files = { "news.xml": aged(50), "news-sitemap-gate.yml": "min-articles: 2" };
  const report = await call('check({ now, rules: { "news-stale": "error" } })', files);
  expect(report).toEqual(
    JSON.parse((await command(files, ["--format", "json", "--rules", "news-stale=error"])).stdout),
  );
  expect(report.counts.errors).toBe(2);
});

test.each([
  [JSON.stringify(single()), "pass"],
  [JSON.stringify(`\uFEFF${single({ title: "Fog & frost" })}`), "fail"],
  [`new Uint8Array([${gzipSync(single()).join()}])`, "pass"],
  [JSON.stringify(indexOf(`${SITE}/news.xml`)), "error"],
  [`new Response(${JSON.stringify(single())})`, "pass"],
  [`new Response(${JSON.stringify(single())}).clone()`, "pass"],
  [`new Response(new Uint8Array([${gzipSync(single()).join()}]))`, "pass"],
  [`{ arrayBuffer: () => new Response(${JSON.stringify(single())}).arrayBuffer() }`, "pass"],
  ["new Response(null)", "fail"],
  ["{}", "error"],
])("checkSitemap looks at nothing but what it is given (%#)", async (xml, result) => {
  const around = { "news.xml": "", "news-sitemap-gate.yml": "min-articles: 2" };
  expect((await call(`checkSitemap(${xml}, { now })`, around)).result).toBe(result);
});

const ENDLESS = "new Response(new ReadableStream({ pull: (body) => body.enqueue(Buffer.alloc(1 << 20, ' ')) }))";

test.each([`checkSitemap(${ENDLESS})`, `checkSitemap(${ENDLESS}.clone())`, `rehearse(() => ${ENDLESS})`])(
  "a Response without end is read only up to the limit (%#)",
  async (expression) => {
    expect(await call(expression)).toMatchObject({ result: "fail", findings: [{ rule: "file-too-large" }] });
  },
);

test.each([
  ["new Response(new ReadableStream({ pull: (body) => body.error(new Error('reset')) }))", /cannot be read.*reset/],
  ["await (async (response) => (await response.text(), response))(new Response('a'))", /already read/],
])("a Response that cannot be read gives no verdict (%#)", async (response, reason) => {
  expect(await call(`checkSitemap(${response})`)).toMatchObject({
    result: "error",
    error: expect.stringMatching(reason),
  });
});

test.each([
  ["{ minArticles: 1 }", /"minArticles" is unknown/],
  ['{ "min-articles": -1 }', /whole number/],
  ['{ workspace: "absent" }', /cannot be read/],
])("check(%s) resolves to a refusal", async (options, reason) => {
  expect(await call(`check(${options})`)).toMatchObject({ result: "error", error: expect.stringMatching(reason) });
});

test("rehearse judges what render gives, in any form", async () => {
  const url = entry(1, { loc: `${SITE}/\${slug}`, date: "${published}", title: "<![CDATA[${title}]]>" });
  const listing = `(articles) => \`${urlset(`\${articles.map(({ slug, title, published }) => \`${url}\`).join("")}`)}\``;
  const renders = `((all, fresh = (articles, now) => all(articles.filter((each) => now - new Date(each.published) < 1e8))) => [
    fresh,
    (...given) => new TextEncoder().encode(fresh(...given)),
    async (...given) => new Response(fresh(...given)),
    all,
    () => all([]),
    () => new Response("", { status: 500 }),
    () => { throw new Error("no database"); },
  ])(${listing})`;
  const passed = { result: "pass", findings: [], counts: { articles: 0 }, rehearsal: { listed: 29 } };
  const refused = (reason) => ({ result: "error", error: expect.stringContaining(reason) });
  expect(await call(`Promise.all(${renders}.map((render) => rehearse(render, { now })))`)).toMatchObject([
    passed,
    passed,
    passed,
    { result: "fail", rehearsal: { listed: 30 } },
    refused("No test article"),
    refused("status 500"),
    refused("no database"),
  ]);
});
