// What a Next.js build may put between Google and a file. The patterns are those that Next.js 16 writes.
import { describe, expect, test } from "vitest";
import { checkoutWith, command, gate } from "./support/gate.js";
import { many, SITE } from "./support/sitemaps.js";
import { NEXT, ROUTE, using } from "./support/sources.js";

const BODY = ".next/server/app/news.xml.body";
const BUILT = { ...NEXT, [BODY]: many(3) };
const json = JSON.stringify;
const routes = (fields = {}) => ({ ".next/routes-manifest.json": json(fields) });
const proxy = (regexp) => ({
  ".next/server/functions-config-manifest.json": json({ functions: { "/_middleware": { matchers: [{ regexp }] } } }),
});
const edge = (regexp) => ({
  ".next/server/middleware-manifest.json": json({ middleware: { "/": { matchers: [{ regexp }] } } }),
});
const rule = (source, destination, more = {}) => ({ source, destination, regex: `^${source}(?:/)?$`, ...more });
const AWAY = rule("/news.xml", "/en/news.xml");
const I18N = { i18n: { locales: ["en", "de"], defaultLocale: "en" } };
const listing = (path) => ({
  ".next/server/app/robots.txt.body": `User-agent: *\nDisallow: /api/\nSitemap: ${SITE}${path}\n`,
});
const run = (files, options) => gate(checkoutWith(files), options);

describe("a prerendered sitemap", () => {
  test.each([
    ["a proxy", proxy("^/.*$"), 'middleware (a proxy) before it answers "/news.xml"'],
    ["edge middleware", edge("^/.*$"), "middleware"],
    ["a redirect", routes({ redirects: [AWAY] }), 'redirect from "/news.xml" to "/en/news.xml"'],
    ["a redirect in capitals", routes({ redirects: [rule("/NEWS.xml", "/")] }), "redirect"],
    ["a redirect without a cookie", routes({ redirects: [{ ...AWAY, missing: [{ type: "cookie" }] }] }), "redirect"],
    ["a rewrite before the files", routes({ rewrites: { beforeFiles: [AWAY] } }), "rewrite"],
    ["a rewrite before a route with a parameter", routes({ rewrites: [AWAY], staticRoutes: [] }), "rewrite"],
    ["a rewrite to it", routes({ rewrites: [rule("/a.xml", "/news.xml?a=1")] }), 'rewrite from "/a.xml"'],
    ["a rewrite to it, by a parameter", routes({ rewrites: [rule("/a/:name", "/:name.xml")] }), "rewrite"],
    ["a proxy below the base path", { ...routes({ basePath: "/a" }), ...proxy("^/a/.*$") }, '"/a/news.xml"'],
    ["a redirect of the default locale", routes({ ...I18N, redirects: [rule("/en/news.xml", "/")] }), "redirect"],
    ["a manifest that is no JSON", { ".next/routes-manifest.json": "{" }, "cannot be read"],
    ["a manifest of another shape", routes({ redirects: 1 }), "cannot be read"],
    ["a broken pattern", proxy("("), "broken"],
  ])("has no verdict behind %s", async (_, manifests, says) => {
    const { result, error } = await run({ ...BUILT, ...manifests });
    expect(result).toBe("error");
    expect(error).toContain(says);
    expect(error).toContain('"start: npm start"');
  });

  test.each([
    ["no manifest", {}],
    ["a proxy that leaves files alone", proxy("^/[^.]*$")],
    ["a redirect of another host", routes({ redirects: [{ ...AWAY, has: [{ type: "host", value: "a.example" }] }] })],
    ["the redirect that adds a slash", routes({ redirects: [{ ...AWAY, internal: true }] })],
    ["a later rewrite", routes({ rewrites: { afterFiles: [AWAY] }, staticRoutes: [{ page: "/news.xml" }] })],
    ["a fallback", routes({ rewrites: { fallback: [AWAY] }, staticRoutes: [] })],
    ["a rewrite to any path", routes({ rewrites: [rule("/a/:path*", "/:path*")] })],
    ["a rewrite to another site", routes({ rewrites: [rule("/a.xml", "https://a.example/news.xml")] })],
    ["a redirect outside the base path", routes({ basePath: "/a", redirects: [AWAY] })],
    ["a redirect of another locale", routes({ ...I18N, redirects: [rule("/de/news.xml", "/")] })],
    [
      "an export, which has no server",
      { ...routes({ redirects: [AWAY] }), ".next/required-server-files.json": json({ config: { output: "export" } }) },
    ],
  ])("passes with %s", async (_, manifests) => {
    expect(await run({ ...BUILT, ...manifests })).toMatchObject({ result: "pass", sources: [BODY] });
  });

  test("passes behind a proxy if it is named", async () => {
    expect((await run({ ...BUILT, ...proxy("^/.*$") }, { sitemaps: BODY })).result).toBe("pass");
  });

  test("still fails behind a proxy if it has a fault", async () => {
    const { result } = await run({ ...BUILT, ...proxy("^/.*$"), [BODY]: many(3).replace("</urlset>", "") });
    expect(result).toBe("fail");
  });

  test("has no verdict if a pattern never ends", async () => {
    const { code, stdout, stderr } = await command(checkoutWith({ ...BUILT, ...proxy(`^${"(.*)*".repeat(99)}!`) }));
    expect([code, stdout + stderr]).toEqual([2, expect.stringContaining("too slow")]);
  }, 60_000);

  test("has no verdict where a deployment adapter has moved it", async () => {
    const { result, error } = await run({
      ...NEXT,
      ".next/server/route-cache/APP_ROUTE/1c86/$/news.xml.body": many(3),
    });
    expect([result, error]).toEqual(["error", expect.stringContaining("start: npm start")]);
  });
});

test("a rewrite is no missing file, and robots.txt may disallow its destination", async () => {
  const files = {
    ...using("next"),
    "app/api/news-sitemap/route.ts": ROUTE,
    ".next/server/app/api/news-sitemap.body": many(3),
    ...listing("/news.xml"),
    ...routes({ rewrites: [rule("/news.xml", "/api/news-sitemap")] }),
  };
  const named = await run(files, { sitemaps: ".next/server/app/api/news-sitemap.body" });
  expect([named.result, named.findings]).toEqual(["pass", []]);
  const { result, findings, error } = await run(files);
  expect([result, findings, error]).toEqual(["error", [], expect.stringContaining("rewrite")]);
});

test("a listed file that is absent is a fault, unless a rule may give it", async () => {
  const files = { ...BUILT, ...listing("/de/news.xml") };
  expect((await run({ ...files, ...routes() })).result).toBe("fail");
  const { error } = await run({ ...files, ...routes({ rewrites: { fallback: [rule("/de/news.xml", "/api/de")] } }) });
  expect(error).toContain("only the server can tell");
});

test.each([
  ["with an app folder", { "web/.next/server/app/index.html": "" }],
  ["with pages alone", {}],
])("a file in public/ has no verdict behind a redirect, %s", async (_, more) => {
  const { error } = await run({
    "web/package.json": json({ dependencies: { next: "16" } }),
    "web/public/news.xml": many(3),
    "web/.next/routes-manifest.json": json({ redirects: [AWAY] }),
    ...more,
  });
  expect(error).toMatch(/redirect.*"web\/public\/news.xml".*"start: cd web && npx next start"/);
});

test("the advice keeps another app in the check, and starting that app settles nothing", async () => {
  const files = {
    "web/package.json": json({ dependencies: { next: "16" } }),
    "web/public/news.xml": many(3),
    "web/.next/routes-manifest.json": json({ redirects: [AWAY] }),
    "daily/package.json": "{}",
    "daily/dist/news.xml": many(2),
    "daily/server.cjs": `require("http").createServer((_, reply) => reply.end(${json(many(2))})).listen(process.env.PORT);`,
  };
  expect((await run(files)).error).toContain('"sitemaps: daily/dist"');
  const started = await run(files, { start: "node daily/server.cjs", sitemaps: ["/news.xml", "web"] });
  expect(started.error).toContain("redirect");
});

test("a server stands for a package by what it answers, whatever its command says", async () => {
  const serving = (count) =>
    run(
      {
        "web/package.json": json({ dependencies: { next: "16" } }),
        "web/public/news.xml": many(3),
        "web/.next/routes-manifest.json": json({ redirects: [AWAY] }),
        "dist/a.txt": many(count),
        [count === 3 ? "run.cjs" : "webshop.cjs"]:
          'require("http").createServer((_, reply) => reply.end(require("fs").readFileSync("dist/a.txt"))).listen(process.env.PORT);',
      },
      { start: count === 3 ? "node run.cjs" : "node webshop.cjs", sitemaps: ["web", "/news.xml"] },
    );
  expect((await serving(3)).result).toBe("pass");
  expect((await serving(2)).error).toContain("redirect");
});

test("a baseline behind a rule is unreadable, and excuses nothing", async () => {
  const base = Object.entries({ ...BUILT, ...proxy("^/.*$") }).map(([path, text]) => [`base/${path}`, text]);
  const files = { ...BUILT, ...Object.fromEntries(base) };
  expect((await run(files, { baseline: "base" })).error).toMatch(/baseline.*Next.js server/);
});
