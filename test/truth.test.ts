// Generators that write valid XML with the wrong URLs or articles, and sound sites that look like them.
import { expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { builtSite, feedOf, newsPage } from "./support/pages.js";
import { html, redirect, reply, serve } from "./support/server.js";
import { entry, hoursAgo, range, SITE, urlset } from "./support/sitemaps.js";

const listing = (pathOf) => urlset(range(6).map((id) => entry(id, { loc: SITE + pathOf(id) })));

/** A preview that knows each page under one URL only. */
async function gatePreview(news, routes = {}, options = {}) {
  const files = Object.entries(builtSite(news, 6)).map(([path, body]) => [
    path.replace(/^dist|(index)?\.html$/g, ""),
    path.endsWith(".html") ? html(body) : body,
  ]);
  const { origin } = await serve(() => ({ ...Object.fromEntries(files), ...routes }));
  return gate({}, { sitemaps: origin, site: SITE, ...options });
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

const askFor = (cookie) => reply(302, "", { location: "/story/2", "set-cookie": `${cookie}; Path=/` });
const story = html(newsPage(2));
test.each([
  ["end once the cookie is sent back", (sent) => (sent === "seen=1" ? story : askFor("seen=1")), "pass"],
  ["ask for two cookies", (sent) => (sent === "a=1; b=1" ? story : askFor(sent ? "b=1" : "a=1")), "pass"],
  ["go on with the cookie", () => askFor("seen=1"), "fail"],
  ["end in a 404", (sent) => (sent ? reply(404) : askFor("seen=1")), "fail"],
  ["go on behind a login", (sent) => (sent.includes("key=1") ? askFor("a=1") : reply(401)), "fail", "Cookie: key=1"],
])("redirects that %s", async (_, answerTo, result, headers) => {
  const wall = (request, response) => answerTo(request.headers.cookie ?? "")(request, response);
  const report = await gatePreview(
    listing((id) => `/story/${id}`),
    { "/story/2": wall },
    { headers },
  );
  expect([report.result, report.pages.compared >= 5]).toEqual([result, true]);
});

const NOINDEX = "<meta name=robots content=noindex>";
const IMPERVA = '<script src="/_Incapsula_Resource?a=1">\n</script>';
test.each([
  [`${NOINDEX}<script id="anubis_challenge" type="application/json">{}</script>`, "pass"],
  [`${NOINDEX}${IMPERVA}\n<body>\n</body>`, "pass"],
  [`${NOINDEX}<body><iframe id="main" src="/_Incapsula_Resource?a=1"></iframe>`, "pass"],
  [`${NOINDEX}${IMPERVA}<body><h1>Ferry</h1></body>`, "fail"],
])("the noindex of a bot wall is not the article's: %j", async (page, result) => {
  const news = listing((id) => `/story/${id}`);
  expect((await gatePreview(news, { "/story/2": html(page) })).result).toBe(result);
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

const FEED_LINK = '<link rel=alternate type="application/rss+xml" href="/feed.xml">';
const withFeed = (feed, files = { "dist/index.html": FEED_LINK }) => ({
  ...builtSite(urlset(), 4),
  "dist/sitemap.xml": "",
  "dist/feed.xml": feed,
  ...files,
});
const withPages = (edit) =>
  Object.fromEntries(Object.entries(builtSite(urlset(), 4)).map(([path, text]) => [path, edit(text)]));
const BLOG_POSTING = `<script type="application/ld+json">{"@type":"BlogPosting","headline":"A","datePublished":"${hoursAgo(3)}"}</script>`;
const underBase = withPages((text) => text.replaceAll(SITE, `${SITE}/daily`));
delete underBase["dist/robots.txt"];
test.each([
  ["a feed with relative links", withFeed(feedOf(4).replaceAll(SITE, ""))],
  ["a feed with only ids", withFeed(feedOf(4).replaceAll("link>", "guid>"))],
  [
    "a home page that leads to a language",
    withFeed(feedOf(4), {
      "dist/index.html": `<link rel=canonical href="${SITE}/en/">`,
      "dist/en/index.html": FEED_LINK,
    }),
  ],
  ["a base path and no robots.txt", underBase],
  ["a line break in a JSON-LD string", withPages((text) => text.replace("changes,", "changes,\n"))],
  ["CDATA around JSON-LD", withPages((text) => text.replace(/\{.*\}/, "/*<![CDATA[*/$&/*]]>*/"))],
  ["a BlogPosting before the NewsArticle", withPages((text) => text.replace("<body>", `<body>${BLOG_POSTING}`))],
])("an empty sitemap is no quiet day with %s", async (_, files) => {
  expect((await gate(files)).rules).toContain("news-articles-missing");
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
