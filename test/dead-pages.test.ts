// When a listed URL that leads to no article is an error, and sound sites that look the same.
import { describe, expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { builtSite, gatePreview, newsPage } from "./support/pages.js";
import { html, redirect, reply, serve } from "./support/server.js";
import { entry, many, range, SITE, urlset } from "./support/sitemaps.js";

const TEXT = "<p>The ferry is back.</p>";
const NOINDEX = "<meta name=robots content=noindex>";
const listing = (pathOf) => urlset(range(6).map((id) => entry(id, { loc: SITE + pathOf(id) })));

const gateListing = (news, ...more) => gatePreview(builtSite(news, 6), ...more);

describe("by default, an absent page", () => {
  const at = (...paths) => urlset(paths.map((path, id) => entry(id + 1, { loc: SITE + path })));

  test.each([
    ["beside one that is there", many(4), 3, ["article-unreachable"]],
    ["in a section that has none", at("/story/1", "/live/2"), 1, []],
    ["beside only the home page", at("/", "/ferry"), 0, ["loc-untidy", "article-title-mismatch"]],
    ["on a site that has none", many(4), 0, []],
    ["on a site whose articles are elsewhere", at("/story/a", "/story/b", "/story/c"), 3, ["article-unreachable"]],
  ])("%s", async (_, news, pages, rules) => {
    expect((await gate(builtSite(news, pages))).rules.sort()).toEqual(rules.sort());
  });

  test("is not asked for where its URL has an error of its own", async () => {
    const news = urlset(entry(1), entry(2, { loc: `${SITE}/story/undefined` }));
    expect((await gate(builtSite(news, 1))).rules).toEqual(["text-placeholder"]);
  });

  test("is not one that the server fails on while others answer", async () => {
    const { origin } = await serve((o) => ({
      "/news.xml": many(2, { origin: o }),
      "/story/1": html(TEXT),
      "/story/2": reply(500, "", { "retry-after": "60" }),
    }));
    const sitemaps = `${origin}/news.xml`;
    expect(await gate({}, { sitemaps })).toMatchObject({ rules: [], pages: { compared: 1, skipped: 1 } });
    expect((await gate({}, { sitemaps, "check-articles": 2 })).rules).toEqual([]);
  });
});

test("with a number given, there is no pass without a page, except on a quiet day", async () => {
  const { origin } = await serve((o) => ({
    "/news.xml": many(2, { origin: o }),
    "/quiet-news.xml": urlset(),
    "*": reply(403),
  }));
  const read = (name) => gate({}, { sitemaps: `${origin}/${name}`, "check-articles": 2 });
  expect([(await read("news.xml")).result, (await read("quiet-news.xml")).result]).toEqual(["error", "pass"]);
});

test.each([".html", "/"])("URLs that end in %s block where the server does not know that form", async (ending) => {
  const report = await gateListing(listing((id) => `/story/${id}${ending}`));
  expect([report.result, report.rules]).toEqual(["fail", ["article-unreachable"]]);
});

test.each([
  ["one page that says so", html("<h1>Not found</h1>")],
  ["a redirect to the home page", redirect("/")],
])("wrong URLs block where an unknown URL gets %s", async (_, answer) => {
  const report = await gateListing(
    listing((id) => `/story/id-${id}`),
    { "*": answer },
  );
  expect([report.result, report.rules]).toEqual(["fail", ["article-unreachable"]]);
  expect(report.findings[0].message).toContain(`The article is at "${SITE}/story/1"`);
});

const NEXT_BUILD = ".next/server/app";
const SVELTE_BUILD = ".svelte-kit/output/prerendered/pages";
const SVELTE_CLIENT = { ".svelte-kit/output/client/a.js": "" };
test.each([
  ["Nuxt's server", [".output/public"], { ".output/public/_nuxt/a.js": "" }, "pass"],
  ["a static Nuxt site", ["dist"], { "dist/_nuxt/a.js": "", "dist/200.html": "" }, "fail"],
  ["Astro with a server", ["dist/client"], { "dist/server/entry.mjs": "" }, "fail"],
  ["a static SvelteKit site", ["docs", SVELTE_BUILD], SVELTE_CLIENT, "fail"],
  ["SvelteKit for Cloudflare", [".svelte-kit/cloudflare", SVELTE_BUILD], SVELTE_CLIENT, "fail"],
  ["a Next.js export", ["out", NEXT_BUILD], {}, "fail"],
  ["a Next.js export in a package named www", ["apps/www/out", `apps/www/${NEXT_BUILD}`], {}, "fail"],
])("one page that is absent from the build of %s", async (_, roots, others, result) => {
  const pages = range(5).map((id) => [`story/${id}.html`, newsPage(id)]);
  const files = roots.flatMap((root) =>
    [[`news.xml${root.endsWith(NEXT_BUILD) ? ".body" : ""}`, listing((id) => `/story/${id}`)], ...pages].map(
      ([path, body]) => [`${root}/${path}`, body],
    ),
  );
  const report = await gate({ ...Object.fromEntries(files), ...others });
  expect([report.result, report.counts.articles]).toEqual([result, 6]);
});

test.each([
  ["static", "docs", "pass"],
  ["docs", "site", "pass"],
  ["web/public", "server/wwwroot", "pass"],
  ["web/public", "server/wwwroot", "fail", { "web/public/index.html": "" }],
])("a robots.txt in %s/ may list what is built into %s/: %s", async (source, output, result, others) => {
  const robots = `Sitemap: ${SITE}/news.xml`;
  const files = {
    [`${source}/robots.txt`]: robots,
    [`${output}/robots.txt`]: robots,
    [`${output}/news.xml`]: listing((id) => `/story/${id}`),
  };
  expect((await gate({ ...files, ...others })).result).toBe(result);
});

test.each([
  ["public", "docs", "public"],
  ["static", "artifact", "static"],
  ["dist/client", ".output/public", "dist/client"],
  [".vercel/output/static", "dist", "dist"],
])("a sitemap in %s/ and in %s/ is one, with the pages of the second", async (first, second, reported) => {
  const news = listing((id) => `/story/${id}`);
  const report = await gate({
    [`${first}/news.xml`]: news,
    [`${second}/news.xml`]: news,
    [`${second}/index.html`]: "",
    [`${second}/story/1.html`]: newsPage(1, { head: NOINDEX }),
  });
  expect([report.sources, report.rules.includes("article-noindex")]).toEqual([[`${reported}/news.xml`], true]);
});

test("one section under a wrong folder blocks", async () => {
  const news = listing((id) => `/${id > 2 ? "story" : "stories"}/${id}`);
  expect((await gate(builtSite(news, 6))).rules).toEqual(["article-unreachable"]);
});

test("wrong URLs that the baseline has too do not block", async () => {
  const files = Object.entries(
    builtSite(
      listing((id) => `/story/id-${id}`),
      6,
    ),
  );
  const both = Object.fromEntries(
    ["head", "base"].flatMap((side) => files.map(([path, body]) => [`${side}/${path}`, body])),
  );
  expect((await gate(both, { sitemaps: "head" })).result).toBe("fail");
  expect((await gate(both, { sitemaps: "head", baseline: "base" })).result).toBe("pass");
});

describe("pages that fail on a server", () => {
  const failing = (count, answer) => Object.fromEntries(range(count).map((id) => [`/story/${id}`, answer]));
  const SERVER_ERROR = reply(500, "", { "retry-after": "60" });

  test.each([
    ["one 404", failing(1, reply(404)), "fail"],
    ["only 404", failing(4, reply(404)), "fail"],
    ["only 404, and no home page", { ...failing(4, reply(404)), "/": reply(404) }, "pass"],
    ["half of them 500", failing(2, SERVER_ERROR), "pass"],
    ["most of them 500", failing(3, SERVER_ERROR), "fail"],
    ["500, like the home page", { ...failing(4, SERVER_ERROR), "/": SERVER_ERROR }, "fail"],
    ["only 403", failing(4, reply(403)), "pass"],
  ])("with %s", async (_, routes, result) => {
    const report = await gatePreview(builtSite(many(4), 4), routes);
    expect([report.result, report.rules]).toEqual([result, result === "fail" ? ["article-unreachable"] : []]);
  });
});

test.each([
  ["the same slug", "/live/ferry-is-back", "<h1>Another headline</h1>", true],
  ["the same headline", "/live/77", "<title>Ferry timetable changes, part 1 | Gazette</title>", true],
  ["nothing in common", "/live/bus-is-back", "<h1>Another headline</h1>", false],
])("an absent page, and one with %s in another folder", async (_, path, page, isFound) => {
  const news = urlset(entry(1, { loc: `${SITE}/story/ferry-is-back` }));
  const { findings } = await gate({ ...builtSite(news, 0), [`dist${path}/index.html`]: page });
  const found = { rule: "article-unreachable", message: expect.stringContaining(`The article is at "${SITE}${path}`) };
  expect(findings).toMatchObject(isFound ? [found] : []);
});

test.each([
  ["lack the base path", `${SITE}/story/`],
  ["lack the slash after the base path", `${SITE}/dailystory/`],
])("URLs that %s are the fault, and robots.txt is not", async (_, start) => {
  const origin = `${SITE}/daily`;
  const report = await gate({
    "dist/index.html": `<link rel=canonical href="${origin}/">`,
    "dist/robots.txt": `Sitemap: ${origin}/news.xml`,
    "dist/news.xml": many(4).replaceAll(`${SITE}/story/`, start),
    ...Object.fromEntries([1, 2, 3, 4].map((id) => [`dist/story/${id}.html`, newsPage(id, { origin })])),
  });
  expect([report.result, report.rules]).toEqual(["fail", ["article-unreachable"]]);
  expect(report.findings[0].fix).toBe(`${origin}/story/1`);
});

test.each([
  ["a wrong folder", SITE, "fail"],
  ["the site's base path", `${SITE}/daily`, "pass"],
])("a folder before every listed URL is %s", async (_, origin, result) => {
  const files = builtSite(many(4, { origin: `${SITE}/daily` }), 4);
  const report = await gate(
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [
        path,
        path.endsWith("news.xml") ? text : text.replaceAll(SITE, origin),
      ]),
    ),
  );
  expect([report.result, report.rules]).toEqual([result, result === "fail" ? ["article-unreachable"] : []]);
});

test.each([
  ["/", "fail"],
  ["/daily/", "pass"],
  ["./", "pass"],
])("where only the home page tells the base path, links that start with %s give %s", async (start, result) => {
  const slugs = range(4).map((id) => `ferry-is-back-${id}`);
  const report = await gate({
    "dist/index.html": slugs.map((slug) => `<a href="${start}${slug}/">More</a>`).join(""),
    "dist/news.xml": urlset(slugs.map((slug, id) => entry(id + 1, { loc: `${SITE}/daily/${slug}/` }))),
    ...Object.fromEntries(slugs.map((slug) => [`dist/${slug}/index.html`, TEXT])),
  });
  expect(report.result).toBe(result);
});

test("at a URL, the newest pages are read, and others down to the oldest", async () => {
  const routes = { "/story/40": reply(404) };
  const { paths, rules } = await gatePreview(builtSite(many(40), 40), routes, { "check-articles": 10 });
  const ids = paths.flatMap((path) => /^\/story\/(\d+)/.exec(path)?.[1] ?? []).map(Number);
  expect([ids.sort((a, b) => a - b), rules]).toEqual([[1, 2, 3, 4, 5, 12, 19, 26, 33, 40], ["article-unreachable"]]);
});
