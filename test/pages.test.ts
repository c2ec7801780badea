// The sitemap against the site's own pages and feeds.
import { describe, expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { builtSite, feedOf, newsPage } from "./support/pages.js";
import { html, redirect, reply, serve } from "./support/server.js";
import { entry, hoursAgo, many, range, SITE, urlset } from "./support/sitemaps.js";

const listing = (...ids) => urlset(ids.map((id) => entry(id)));
const without = (files, ...paths) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));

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

  test("is skipped if the server fails, and an error if pages were asked for", async () => {
    const { origin } = await serve((o) => ({
      "/news.xml": many(2, { origin: o }),
      "/story/1": html(""),
      "/story/2": reply(500, "", { "retry-after": "60" }),
    }));
    const sitemaps = `${origin}/news.xml`;
    expect(await gate({}, { sitemaps })).toMatchObject({ rules: [], pages: { compared: 1, skipped: 1 } });
    expect((await gate({}, { sitemaps, "check-articles": 2 })).rules).toEqual(["article-unreachable"]);
  });
});

test("a site that is rendered in the browser is not judged by its shell", async () => {
  const shell = `<link rel=canonical href="${SITE}/"><meta property="og:title" content="Harbour news">`;
  const files = {
    ...builtSite(many(4), 0),
    ...Object.fromEntries(range(4).map((id) => [`dist/story/${id}.html`, shell])),
  };
  expect(await gate(files)).toMatchObject({ rules: [], pages: { compared: 0, skipped: 4 } });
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

describe("missing articles", () => {
  const MISSING = ["news-articles-missing"];
  const rulesOf = async (...given) => (await gate(...given)).rules;
  const byFeed = (feed) => ({
    ...without(builtSite(urlset(), 4), "dist/sitemap.xml"),
    "dist/robots.txt": `Sitemap: ${SITE}/news.xml`,
    "dist/index.html": '<link rel=alternate type="application/rss+xml" href="feed.xml">',
    "dist/feed.xml": feed,
  });

  test("are found in a feed, whatever it adds to their URLs", async () => {
    expect(await rulesOf(byFeed(feedOf(4).replaceAll("</link>", "?utm_source=rss#top</link>")))).toEqual(MISSING);
  });

  test("are found behind more articles of the last hour than pages are read", async () => {
    const dateOf = (id) => hoursAgo(id > 25 ? 3 : 0.5);
    const items = range(30).map(
      (id) => `<item><link>${SITE}/story/${id}</link><pubDate>${dateOf(id)}</pubDate></item>`,
    );
    const files = {
      ...builtSite(urlset(), 30, (id) => ({ date: dateOf(id) })),
      "dist/index.html": '<link rel=alternate type="application/rss+xml" href="feed.xml">',
      "dist/feed.xml": `<rss><channel>${items.join("")}</channel></rss>`,
    };
    expect(await rulesOf(files)).toEqual(MISSING);
  });

  test("whose pages give only the day count if the feed gives the time", async () => {
    const bare = without(
      builtSite(urlset(), 4, () => ({ date: "2026-03-10" })),
      "dist/index.html",
      "dist/robots.txt",
    );
    expect(await rulesOf({ ...byFeed(feedOf(4)), ...bare })).toEqual(MISSING);
    expect(await rulesOf({ ...byFeed(""), ...bare })).toEqual(["sitemap-empty"]);
  });

  test("are found in a feed that only robots.txt names", async () => {
    const robots = `Sitemap: ${SITE}/news.xml\nSitemap: ${SITE}/feed.xml`;
    expect(await rulesOf({ ...byFeed(feedOf(4)), "dist/index.html": "", "dist/robots.txt": robots })).toEqual(MISSING);
  });

  test.each([
    ["the sitemap is named", {}, { sitemaps: "dist/news.xml" }],
    ["a glob limits the search", {}, { sitemaps: "dist/*.xml" }],
    ["another news sitemap is excluded", { "dist/sport-news.xml": many(4) }, { exclude: "dist/sport-news.xml" }],
    ["their section is ignored", {}, { ignore: "news-articles-missing /story/**" }],
    [
      "robots.txt disallows them",
      { "dist/robots.txt": `User-agent: *\nDisallow: /story/\nSitemap: ${SITE}/news.xml` },
      {},
    ],
    ["no page is to be read", {}, { "check-articles": 0 }],
  ])("are no finding where %s", async (_, more, options) => {
    expect(await rulesOf({ ...builtSite(urlset(), 4), ...more }, options)).toEqual(["sitemap-empty"]);
  });

  test("over a day old count only beside an older listed one", async () => {
    const files = builtSite(listing(1), 4, (id) => (id > 1 ? { date: hoursAgo(30) } : {}));
    expect(await rulesOf(files)).toEqual([]);
    const older = { "dist/news.xml": urlset(entry(1), entry(9, { date: hoursAgo(40) })), "dist/story/9.html": "" };
    expect(await rulesOf({ ...files, ...older })).toEqual(MISSING);
  });

  test("that the baseline had are one cause, and known if the baseline lacked them too", async () => {
    const below = (folder, files) => Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
    const change = (before) =>
      gate(Object.fromEntries([...below("base", builtSite(before, 6)), ...below("head", builtSite(urlset(), 6))]), {
        sitemaps: "head",
        baseline: "base",
      });
    expect((await change(many(6))).rules).toEqual(["baseline-articles-dropped"]);
    expect(await change(urlset())).toMatchObject({ rules: MISSING, result: "pass" });
  });
});

test("an endless page is compared as soon as it has said enough, and an endless feed is cut off", async () => {
  const endless = (start) => (_, response) => {
    response.writeHead(200, { "content-type": "text/html" }).write(start);
    const more = () => response.write("<p>More.</p>".repeat(5000), (error) => error ?? setImmediate(more));
    more();
  };
  const { origin } = await serve((o) => ({
    "/news-sitemap.xml": many(2, { origin: o }),
    "/": html('<link rel=alternate type="application/atom+xml" href="/feed">'),
    "/feed": endless("<feed>"),
    "/story/1": endless(newsPage(1, { origin: o })),
    "/story/2": endless(""),
  }));
  expect(await gate({}, { sitemaps: origin })).toMatchObject({ result: "pass", pages: { compared: 1, skipped: 1 } });
});

describe("article pages at a URL", () => {
  const tagged = (value) => html("", 200, { "x-robots-tag": value });

  async function read(second, first = html(""), options = () => ({})) {
    const { origin } = await serve((o) => ({
      "/news.xml": many(2, { origin: o }),
      "/story/1": first,
      "/story/2": second,
      "/moved": html("<h1>Other</h1>"),
    }));
    return gate({}, { sitemaps: `${origin}/news.xml`, "check-articles": 5, ...options(origin) });
  }

  test.each([
    [reply(410), ["article-unreachable"]],
    [reply(500), ["article-unreachable"]],
    [reply(400), ["article-unreachable"]],
    [redirect("/story/2"), ["article-unreachable"]],
    [tagged("googlebot: unavailable_after: Sunday, 01-Mar-26 15:00:00 PST"), ["article-noindex"]],
    [tagged("nofollow, unavailable_after: 2026-03-10T11:00:00Z"), ["article-noindex"]],
    [tagged("unavailable_after: 2026-03-10"), []],
    [reply(301, "", { location: "/moved" }), ["article-not-canonical"]],
    [tagged("nofollow, noindex"), ["article-noindex"]],
    [tagged(["otherbot: noindex", "googlebot: nofollow, none"]), ["article-noindex"]],
    [tagged("otherbot: nofollow, noindex"), []],
    [tagged("max-image-preview: none, unavailable_after: 25 Jun 2030 15:00:00 GMT"), []],
  ])("are compared (%#)", async (route, rules) => {
    expect(await read(route)).toMatchObject({ rules, pages: { compared: 2, skipped: 0 } });
  });

  test.each([
    [reply(402), /402/],
    [reply(451), /451/],
    [html(" ".repeat(6e6)), /5 MiB/],
    [html(`${"<div>".repeat(600)}<h1>`), /512 levels/],
    [redirect("/login"), /login/],
    [redirect("/moved"), /paywall/],
    [reply(200, "", { "content-type": "application/pdf" }), /not HTML/],
  ])("are skipped, with the reason (%#)", async (route, reason) => {
    expect(await read(route)).toMatchObject({
      rules: [],
      pages: { compared: 1, skipped: 1 },
      skipped: [{ reason: expect.stringMatching(reason) }],
    });
  });

  test("a noindex header on every page is a fault only on an origin in site", async () => {
    expect((await read(tagged("noindex"), tagged("noindex"))).rules).toEqual([]);
    expect((await read(tagged("noindex"), tagged("noindex"), (site) => ({ site }))).rules).toEqual(["article-noindex"]);
  });

  test("may all name production as canonical, on a preview that writes its own host", async () => {
    const naming = (id) => html(`<link rel=canonical href="${SITE}/story/${id}">`);
    expect((await read(naming(2), naming(1))).rules).toEqual([]);
    expect((await read(naming(3), naming(1))).rules).toEqual(["article-not-canonical"]);
  });

  test("are not asked for once the server has stopped answering", async () => {
    const site = await serve(() => ({
      "/news.xml": many(50),
      "/robots.txt": "",
      "*": (request) => request.socket.end("?"),
    }));
    expect((await gate({}, { sitemaps: `${site.origin}/news.xml`, site: SITE, "check-articles": 50 })).pages).toEqual({
      compared: 0,
      skipped: 50,
    });
    expect(site.requests.length).toBeLessThan(25);
  });

  test("only the newest are read, a few at a time, and from the preview", async () => {
    let [open, most] = [0, 0];
    const slow = (_, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => open-- && response.end(), 10);
    };
    const site = await serve(() => ({
      "/news.xml": urlset(
        range(40)
          .reverse()
          .map((id) => entry(id)),
      ),
      "/robots.txt": reply(404),
      "*": slow,
    }));
    await gate({}, { sitemaps: `${site.origin}/news.xml`, site: SITE, "check-articles": 30 });
    expect(site.paths().slice(2).sort()).toEqual(
      range(30)
        .map((id) => `/story/${id}`)
        .sort(),
    );
    expect(most).toBeLessThanOrEqual(12);
  });
});
