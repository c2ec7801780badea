// Discovery at a URL.
import { describe, expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { html, redirect, reply, sequence, serve } from "./support/server.js";
import { entry, indexOf, many, page, range, single, SITE, urlset } from "./support/sitemaps.js";

const sound = (origin) => many(2, { origin });
const plain = (origin) => urlset(page(`${origin}/about`));
const listing = (...urls) => urls.map((url) => `Sitemap: ${url}`).join("\n");

async function visit(path, routes, options = {}) {
  const site = await serve(routes);
  const sitemaps = [path].flat().map((each) => site.origin + each);
  const report = await gate({}, { sitemaps, "check-articles": 0, ...options });
  return { ...report, site, found: report.sources.map((source) => source.replace(site.origin, "")) };
}

describe("discovery", () => {
  test("follows robots.txt and its index, and guesses nothing", async () => {
    const { found, rules, site } = await visit("", (o) => ({
      "/robots.txt": listing(`${o}/all.xml`),
      "/all.xml": indexOf(`${o}/a.xml`, `${o}/b.xml`),
      "/a.xml": plain(o),
      "/b.xml": sound(o),
    }));
    expect([found, rules, site.paths().sort()]).toEqual([
      ["/b.xml"],
      [],
      ["/a.xml", "/all.xml", "/b.xml", "/robots.txt"],
    ]);
  });

  test.each([
    ["a page", html("<!doctype html>")],
    ["JSON", '{"error":1}'],
    ["403", reply(403)],
    ["a redirect home", redirect("/")],
  ])("tries the usual paths on a site that answers the others with %s", async (_, other) => {
    const { found, rules } = await visit("/", (o) => ({
      "/sitemap_news.xml": sound(o),
      "/": html("<html>"),
      "*": other,
    }));
    expect([found, rules.filter((rule) => rule !== "robots-not-listed")]).toEqual([["/sitemap_news.xml"], []]);
  });

  test("lists what failed and might have been news, but no wrong guess", async () => {
    const routes = (o) => ({
      "/robots.txt": listing(`${o}/latest.xml`),
      "/latest.xml": html("<html>"),
      "/news-sitemap.xml": reply(400),
      "/sitemap-index.xml": indexOf(`${o}/a.xml`),
      "/a.xml": sound(o),
      "*": reply(403),
    });
    const { found, skipped } = await visit("/", routes);
    expect([found, skipped.map(({ source }) => new URL(source).pathname)]).toEqual([
      ["/a.xml"],
      ["/latest.xml", "/news-sitemap.xml"],
    ]);
  });

  test.each(["/feeds/news-sitemap/?type=xml", "/news/sitemap.xml"])("knows %s when it is empty", async (path) => {
    expect(await visit("/", (o) => ({ "/robots.txt": listing(o + path), [path]: urlset() }))).toMatchObject({
      result: "pass",
      found: [path],
    });
  });

  test("gives up on a server that has stopped answering", async () => {
    const routes = (o) => ({
      "/all.xml": indexOf(["/news.xml", ...range(40).map((id) => `/${id}.xml`)].map((path) => o + path)),
      "/news.xml": sound(o),
      "/robots.txt": "",
      "*": (request) => request.socket.end("?"),
    });
    const { skipped, site } = await visit("/all.xml", routes);
    expect(skipped).toHaveLength(40);
    expect(site.requests.length).toBeLessThan(35);
  });

  test("counts once what several paths redirect to", async () => {
    const routes = (o) => ({
      "/news-sitemap.xml": redirect("/latest.xml"),
      "/sitemap.xml": redirect("/sitemap_index.xml"),
      "/sitemap_index.xml": indexOf(`${o}/latest.xml`),
      "/latest.xml": sound(o),
    });
    expect(await visit("/", routes)).toMatchObject({ counts: { articles: 2 }, rules: [], indexes: { length: 1 } });
  });

  test.each([
    ["/feed", (o) => ({ "/feed": sound(o) }), "/feed"],
    ["/en", (o) => ({ "/en": html("<html>"), "/en/news-sitemap.xml": sound(`${o}/en`) }), "/en/news-sitemap.xml"],
    ["/en", (o) => ({ "/en/news-sitemap.xml": sound(`${o}/en`) }), "/en/news-sitemap.xml"],
  ])("lets the content decide what %s is (%#)", async (path, routes, expected) => {
    expect((await visit(path, routes)).found).toEqual([expected]);
  });

  test("checks a named sitemap alone, and against robots.txt", async () => {
    const routes = (o) => ({
      "/robots.txt": `User-agent: *\nDisallow: /a\n${listing(`${o}/all.xml`, `${o}/gone-news.xml`)}`,
      "/all.xml": indexOf(`${o}/a.xml`, `${o}/news.xml`),
      "/a.xml": sound(o),
    });
    const { found, rules, site } = await visit("/a.xml", routes);
    expect([found, rules]).toEqual([["/a.xml"], ["robots-blocks-sitemap"]]);
    expect(site.paths()).not.toContain("/news.xml");
  });

  test("spends its budget on news, undated first, then the latest", async () => {
    const days = range(700).map((day) => new Date(Date.UTC(2024, 0, day)).toISOString().slice(0, 10));
    const paths = [...range(300).map((id) => `/tags-${id}.xml`), ...days.map((day) => `/news-${day}.xml`), "/news.xml"];
    const { found, notes, site } = await visit("/all.xml", (o) => ({
      "/all.xml": indexOf(paths.map((path) => o + path)),
      "*": urlset(),
      "/robots.txt": reply(404),
    }));
    expect(found).toHaveLength(500);
    expect(found).toEqual(expect.arrayContaining(["/news.xml", `/news-${days.at(-1)}.xml`]));
    expect(notes).toEqual([expect.stringMatching(/^501 listed sitemaps were not examined/)]);
    expect(new Set(site.requests.map(({ socket }) => socket)).size).toBeLessThanOrEqual(12);
  });

  test("stops downloading an archive, but finds news late in a sitemap", async () => {
    const endless = (_, response) => {
      const pour = () => response.destroyed || response.write(page(`${SITE}/old`).repeat(2000), pour);
      response.write(urlset().replace("</urlset>", ""), pour);
    };
    const late = (origin) =>
      urlset(
        range(20_000).map((id) => page(`${origin}/${id}`)),
        entry(1, { origin }),
      );
    const { found, rules, notes } = await visit("/", (o) => ({
      "/robots.txt": listing(`${o}/archive.xml`, `${o}/late.xml`),
      "/archive.xml": endless,
      "/late.xml": late(o),
    }));
    expect([found, rules, notes]).toEqual([["/late.xml"], [], [expect.stringMatching(/^1 listed sitemap was not/)]]);
  });

  test.each([
    [() => ({}), /Neither robots.txt nor the usual paths/],
    [(o) => ({ "/sitemap.xml": plain(o), "*": redirect("/sitemap.xml") }), /only sitemaps with no news tags/],
    [() => ({ "*": reply(401) }), /401.*"headers"/],
    [(o) => ({ "/robots.txt": listing(`${o}/all.xml`) }), /all\.xml" answered 404/],
  ])("says why it found nothing (%#)", async (routes, reason) => {
    expect(await visit("/", routes)).toMatchObject({ result: "error", error: expect.stringMatching(reason) });
  });

  test("does not let one site's sitemap excuse another's absence", async () => {
    const [up, empty] = [await serve((o) => ({ "/news-sitemap.xml": sound(o) })), await serve()];
    expect(await gate({}, { sitemaps: [up.origin, empty.origin] })).toMatchObject({
      result: "error",
      error: expect.stringContaining(empty.host),
    });
  });

  test("waits through 404s and placeholder pages", async () => {
    const routes = (o) => ({ "/news.xml": sequence(reply(404), html("<html>Deploying"), sound(o)) });
    expect((await visit("/news.xml", routes, { wait: 30 })).result).toBe("pass");
    expect((await visit("/news.xml", () => ({}), { wait: 0.2 })).rules).toEqual(["sitemap-unreachable"]);
  });
});

describe("a preview", () => {
  const production = () => serve((o) => ({ "*": sound(o) }));

  test("is read in place of production, and the report says so", async () => {
    const { origin, requests } = await production();
    const routes = () => ({
      "/robots.txt": `User-agent: *\nDisallow: /\n${listing(`${origin}/news.xml`)}`,
      "/news.xml": single({ origin, title: null }),
    });
    const { rules, notes } = await visit("/", routes, { site: origin });
    expect([rules, notes, requests]).toEqual([
      ["element-missing"],
      [expect.stringContaining(`preview of "${origin}"`)],
      [],
    ]);
  });

  test.each([
    ["lacks the file", reply(404)],
    ["redirects to production", undefined],
  ])("fails when it %s", async (_, route) => {
    const { origin, requests } = await production();
    const { rules } = await visit(
      "/",
      () => ({ "/robots.txt": listing(`${origin}/news.xml`), "/news.xml": route ?? redirect(`${origin}/news.xml`) }),
      { site: origin },
    );
    expect([rules, requests]).toEqual([["sitemap-unreachable"], []]);
  });

  test("under a path of production's host is not passed on production's files", async () => {
    const routes = (o) => ({
      "/robots.txt": listing(`${o}/all.xml`),
      "/all.xml": indexOf(`${o}/news.xml`),
      "/news.xml": sound(o),
      "/pr-7/all.xml": indexOf(`${o}/news.xml`),
      "/pr-7/news.xml": single({ origin: o, title: null }),
    });
    expect(await visit("/pr-7/", routes)).toMatchObject({ result: "fail", found: ["/pr-7/news.xml"] });
    expect(await visit("/pr-7/all.xml", routes)).toMatchObject({ result: "fail", found: ["/pr-7/news.xml"] });
    expect((await visit("/pr-8/", routes)).result).toBe("error");
    expect((await visit("/pr-8/", (o) => ({ ...routes(o), "/pr-8/all.xml": redirect("/all.xml") }))).result).toBe(
      "error",
    );
  });

  test.each(["/blog/pr-7/", "/pr-7/blog/"])("at %s has production's /blog/, and its own robots.txt", async (base) => {
    const own = `User-agent: *\nDisallow: /story/2\n${listing(`${SITE}/blog/news.xml`)}`;
    const routes = () => ({
      "/robots.txt": `User-agent: *\nDisallow: ${base}`,
      [`${base}robots.txt`]: own,
      [`${base}news.xml`]: sound(SITE),
    });
    const { found, findings } = await visit(base, routes, { site: SITE, rules: "loc-out-of-scope=off" });
    expect([found, findings.map(({ rule }) => rule)]).toEqual([[`${base}news.xml`], ["robots-blocks-article"]]);
  });

  test("reads from a host in allow-hosts as written", async () => {
    const cdn = await serve(() => ({ "/news.xml": sound(SITE) }));
    const { sources, rules, notes } = await visit(
      "/all.xml",
      () => ({ "/all.xml": indexOf(`${cdn.origin}/news.xml`) }),
      {
        site: SITE,
        "allow-hosts": cdn.host,
      },
    );
    expect([sources, rules, notes]).toEqual([
      [`${cdn.origin}/news.xml`],
      [],
      [expect.stringContaining(`came from "${cdn.origin}"`)],
    ]);
  });
});

test.each([
  [reply(503), ["robots-invalid"]],
  [reply(403), []],
  [html("<!doctype html>Disallow"), []],
])("robots.txt that does not answer as one (%#)", async (route, expected) => {
  expect((await visit("/news.xml", (o) => ({ "/robots.txt": route, "/news.xml": sound(o) }))).rules).toEqual(expected);
});
