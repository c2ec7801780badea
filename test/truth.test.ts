// Generators that write valid XML with the wrong URLs or articles, and sound sites that look like them.
import { expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { builtSite, feedOf, newsPage } from "./support/pages.js";
import { html, redirect, reply, serve } from "./support/server.js";
import { entry, range, SITE, urlset } from "./support/sitemaps.js";

const listing = (pathOf) => urlset(range(6).map((id) => entry(id, { loc: SITE + pathOf(id) })));

/** A preview that knows each page under one URL only. */
async function gatePreview(news, routes = {}) {
  const files = Object.entries(builtSite(news, 6)).map(([path, body]) => [
    path.replace(/^dist|(index)?\.html$/g, ""),
    path.endsWith(".html") ? html(body) : body,
  ]);
  const { origin } = await serve(() => ({ ...Object.fromEntries(files), ...routes }));
  return gate({}, { sitemaps: origin, site: SITE });
}

test.each([".html", "/"])("URLs that end in %s block where the server does not know that form", async (ending) => {
  const report = await gatePreview(listing((id) => `/story/${id}${ending}`));
  expect([report.result, report.rules]).toEqual(["fail", ["article-unreachable"]]);
});

test.each([
  ["one page that says so", html("<h1>Not found</h1>")],
  ["a redirect to the home page", redirect("/")],
])("wrong URLs block where an unknown URL gets %s", async (_, answer) => {
  const report = await gatePreview(
    listing((id) => `/story/id-${id}`),
    { "*": answer },
  );
  expect([report.result, report.rules]).toEqual(["fail", ["news-articles-missing"]]);
  expect(report.findings[0].message).toContain(`Its headline is listed with "${SITE}/story/id-1"`);
});

test("the right URLs pass behind a paywall", async () => {
  const walls = Object.fromEntries(range(6).map((id) => [`/story/${id}`, reply(402)]));
  const report = await gatePreview(
    listing((id) => `/story/${id}`),
    walls,
  );
  expect([report.result, report.rules]).toEqual(["pass", []]);
});

test.each([
  ["end once the cookie is sent back are a paywall", (cookie) => cookie === "seen=1", "pass"],
  ["go on with the cookie are a loop", () => false, "fail"],
])("redirects that %s", async (_, isLetIn, result) => {
  const wall = (request, response) =>
    (isLetIn(request.headers.cookie)
      ? html(newsPage(2))
      : reply(302, "", { location: "/story/2", "set-cookie": "seen=1; Path=/" }))(request, response);
  const report = await gatePreview(
    listing((id) => `/story/${id}`),
    { "/story/2": wall },
  );
  expect([report.result, report.pages.compared >= 5]).toEqual([result, true]);
});

const SERVER = "export default handler;";
const NEXT_BUILD = ".next/server/app";
test.each([
  ["Nuxt's server", [".output/public"], { ".output/server/index.mjs": SERVER }, "pass"],
  ["Astro's server", ["dist/client"], { "dist/server/entry.mjs": SERVER }, "pass"],
  ["a static Nuxt site", [".output/public"], {}, "fail"],
  ["a site beside a source folder named server", ["public"], { "server/index.js": SERVER }, "fail"],
  [
    "SvelteKit's server",
    ["build/prerendered", ".svelte-kit/output/prerendered/pages"],
    Object.fromEntries(
      ["build", ".svelte-kit/output"].flatMap((top) => ["client", "server"].map((part) => [`${top}/${part}/a.js`, ""])),
    ),
    "pass",
  ],
  [
    "a static SvelteKit site",
    ["build", ".svelte-kit/output/prerendered/pages"],
    { ".svelte-kit/output/client/a.js": "", ".svelte-kit/output/server/index.js": SERVER },
    "fail",
  ],
  ["a Next.js export", ["out", NEXT_BUILD], {}, "fail"],
])("one page that is absent from the build of %s", async (_, roots, others, result) => {
  const pages = range(5).map((id) => [`story/${id}.html`, newsPage(id)]);
  const files = roots.flatMap((root) =>
    [[`news.xml${root === NEXT_BUILD ? ".body" : ""}`, listing((id) => `/story/${id}`)], ...pages].map(
      ([path, body]) => [`${root}/${path}`, body],
    ),
  );
  const report = await gate({ ...Object.fromEntries(files), ...others });
  expect([report.result, report.counts.articles]).toEqual([result, 6]);
});

test("one section under a wrong folder is reported", async () => {
  const news = listing((id) => `/${id > 2 ? "story" : "stories"}/${id}`);
  expect((await gate(builtSite(news, 6))).rules).toEqual(["article-not-listed"]);
});

test("a feed shows missing articles, whatever parameter it adds to its links", async () => {
  const pathOf = (id) => `/story/ferry-times-${id}`;
  const report = await gate({
    ...builtSite(urlset(), 0),
    "dist/index.html": '<link rel=alternate type="application/rss+xml" href="/feed.xml">',
    "dist/feed.xml": feedOf(4).replace(/\/story\/(\d)/g, (_, id) => `${pathOf(id)}?ref=rss`),
    ...Object.fromEntries(
      range(4).map((id) => [`dist${pathOf(id)}.html`, newsPage(id, { canonical: SITE + pathOf(id) })]),
    ),
  });
  expect(report.rules).toContain("news-articles-missing");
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

test("another site with the same paths does not hide an empty sitemap", async () => {
  const other = "https://www.example.net";
  const moved = Object.entries(builtSite(urlset(), 6)).map(([path, body]) => [
    `sport/${path}`,
    body.replaceAll(SITE, other),
  ]);
  const news = urlset(range(6).map((id) => entry(id, { title: `Bus routes change, part ${id}` })));
  expect((await gate({ ...builtSite(news, 6), ...Object.fromEntries(moved) })).rules).toContain(
    "news-articles-missing",
  );
});
