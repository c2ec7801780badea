// Which file will Google get? A doubt never ends in a pass, and a guess never blocks a sound site.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test } from "vitest";
import { LIMITS } from "../src/shared/limits.js";
import { folderWith, gate } from "./support/gate.js";
import { newsPage } from "./support/pages.js";
import { html, redirect, reply, sequence, serve } from "./support/server.js";
import { aged, entry, hoursAgo, indexOf, many, page, range, single, SITE, urlset } from "./support/sitemaps.js";

const sound = (origin = SITE) => many(2, { origin });
const broken = (origin = SITE) => many(2, { origin, title: null });
const listing = (...urls) => urls.map((url) => `Sitemap: ${url}\n`).join("");
const TEMPLATE = single({ loc: "{{ url }}", date: "{{ date }}" });
const GERMAN = "https://de.example.org";

/** "pass", the blocking rules, or the reason for no verdict. */
const outcomeOf = ({ result, error, findings }) =>
  error ??
  (result === "pass"
    ? result
    : [...new Set(findings.filter((f) => f.severity === "error" && !f.known).map((f) => f.rule))].join());

describe("on disk", () => {
  const built = (robots, more = {}) => ({ "dist/robots.txt": robots, "dist/news.xml": sound(), ...more });

  test.each([
    [
      "a date is an expression in output with real URLs",
      { "news.xml": many(2, { date: "${date}" }) },
      /^date-invalid$/,
    ],
    [
      "a build ships a listed template",
      built(listing(`${SITE}/de/news.xml`), { "dist/de/news.xml": TEMPLATE }),
      /date-invalid/,
    ],
    [
      "a listed template has no output",
      {
        "public/robots.txt": listing(`${SITE}/de/news.xml`),
        "public/news.xml": sound(),
        "public/de/news.xml": TEMPLATE,
      },
      /"public\/de\/news.xml" is a template/,
    ],
    ["a link has a prefix that the articles lack", built(listing(`${SITE}/maps/news.xml`)), /^sitemap-unreachable$/],
    [
      "a link's prefix is only the articles' folder",
      built(listing(`${SITE}/story/news.xml`), { "dist/story/1.html": newsPage(1) }),
      /^sitemap-unreachable\b/,
    ],
    [
      "a link lacks the base path",
      built(listing(`${SITE}/news.xml`), {
        "dist/news.xml": sound(`${SITE}/paper`),
        "dist/story/1.html": newsPage(1, { origin: `${SITE}/paper` }),
        "dist/story/2.html": newsPage(2, { origin: `${SITE}/paper` }),
      }),
      /^sitemap-unreachable$/,
    ],
    ["the only link names another host", built(listing("https://staging.example.org/news.xml")), /on another host/],
    ["the only link is absent and on another host", built(listing(`${GERMAN}/de-news.xml`)), /^sitemap-unreachable$/],
    ["a sister site is listed too", built(listing(`${SITE}/news.xml`, `${GERMAN}/news.xml`)), /^pass$/],
    [
      "another output's sitemap has vanished",
      built("", { "sport/dist/robots.txt": listing(`${SITE}/sport-news.xml`) }),
      /unreachable/,
    ],
    [
      "a file named for news is garbage",
      built("", { "dist/de/news.xml": "Fatal error: out of memory" }),
      /not-a-sitemap/,
    ],
    [
      "a file named for news is corrupt",
      built("", { "dist/de/news.xml.gz": gzipSync(sound()).subarray(0, 20) }),
      /gzip-invalid/,
    ],
    ["news is inside another root", built("", { "dist/de/latest.xml": `<rss>${entry(1)}</rss>` }), /not-a-sitemap/],
    ["a listed list of URLs", built(listing(`${SITE}/news/all.txt`), { "dist/news/all.txt": `${SITE}/a\n` }), /^pass$/],
    [
      "robots.txt is a template in the source",
      { "robots.txt": "Sitemap: {{ site.url }}/news.xml", "_site/news.xml": sound() },
      /^pass$/,
    ],
    [
      "two folders are served as one",
      { "build/client/robots.txt": listing(`${SITE}/news.xml`), "build/prerendered/news.xml": sound() },
      /^pass$/,
    ],
    [
      "a section has a root's name",
      { "dist/robots.txt": "User-agent: *\nDisallow: /public/", "dist/public/news.xml": sound() },
      /^robots-blocks-sitemap/,
    ],
    [
      "a host's folder has lost its sitemap",
      {
        "public/de/robots.txt": listing(`${GERMAN}/news.xml`),
        "public/en/robots.txt": "",
        "public/en/news.xml": sound(),
      },
      /^sitemap-unreachable$/,
    ],
    [
      "another app has lost its sitemap",
      { "b/public/robots.txt": listing(`${SITE}/news.xml`), "a/public/news.xml": sound() },
      /^sitemap-unreachable$/,
    ],
    [
      "an index named for news has lost a part",
      built("", { "dist/news-index.xml": indexOf(`${SITE}/part-1.xml`) }),
      /^sitemap-unreachable$/,
    ],
    [
      "an index named as a news sitemap leads to no news",
      built("", { "dist/news-sitemap.xml": indexOf("/pages.xml"), "dist/pages.xml": urlset(page(`${SITE}/about`)) }),
      /loc-/,
    ],
    [
      "a build ships a listed template with no news in its name",
      built(listing(`${SITE}/latest.xml`), { "dist/latest.xml": TEMPLATE }),
      /date-invalid/,
    ],
    [
      "a build wrote an error page",
      built("", { "dist/de/news.xml": "<html><body>Error</body></html>" }),
      /not-a-sitemap/,
    ],
    [
      "an empty edition shares its robots.txt with a larger one",
      built(listing(`${GERMAN}/news.xml`, `${GERMAN}/sport-news.xml`, `${SITE}/news.xml`), {
        "dist/news.xml": urlset(),
      }),
      /^pass$/,
    ],
    ...["googlenews", "gnews-sitemap", "newssitemap", "sitemapnews"].map((name) => [
      `an absent sitemap is called ${name}`,
      built(listing(`${SITE}/${name}.xml`)),
      /^sitemap-unreachable$/,
    ]),
    [
      "Next.js prerendered an edition with the status 404",
      built("", { ".next/server/app/news.xml.body": "", ".next/server/app/news.xml.meta": '{"status":404}' }),
      /^sitemap-unreachable$/,
    ],
    ["a file is cut off in its root tag", built("", { "dist/de/news.xml": "<urls" }), /not-a-sitemap/],
    [
      "each host has its own folder",
      {
        "public/en/robots.txt": listing(`${SITE}/news.xml`, `${GERMAN}/news.xml`),
        "public/en/news.xml": sound(),
        "public/de/robots.txt": listing(`${GERMAN}/news.xml`),
        "public/de/news.xml": sound(GERMAN),
      },
      /^pass$/,
    ],
  ])("%s", async (_, files, expected) => {
    expect(outcomeOf(await gate(files))).toMatch(expected);
  });

  test.each([
    ["static", "public", "pass"],
    ["themes/paper/static", "public", "pass"],
    ["static", "docs", "pass"],
    ["public", "dist", "pass"],
    [".", "_site", "pass"],
    ["apps/sport/public", "dist", "sitemap-unreachable"],
    ["out", "dist", "sitemap-unreachable"],
    ["public/de", "public/en", "sitemap-unreachable"],
    ["sites/de", "sites/en", "sitemap-unreachable"],
  ])("a wrong robots.txt in %s, beside a right one in %s, gives %s", async (other, build, expected) => {
    const files = {
      [`${other}/robots.txt`]: listing(`${SITE}/old-news.xml`),
      [`${build}/robots.txt`]: listing(`${SITE}/news.xml`),
      [`${build}/index.html`]: "",
      [`${build}/news.xml`]: sound(),
    };
    expect(outcomeOf(await gate(files))).toBe(expected);
  });

  test("a folder keeps its robots.txt if the build lacks its news sitemap", async () => {
    const files = { "public/robots.txt": "User-agent: *\nDisallow: /de-", "public/de-news.xml": sound() };
    expect(outcomeOf(await gate(built("", files)))).toBe("robots-blocks-sitemap");
  });

  test("an empty file in a folder called news is checked", async () => {
    const files = built(listing(`${SITE}/news.xml`, `${SITE}/news/de.xml`), { "dist/news/de.xml": urlset() });
    expect((await gate(files)).sources).toContain("dist/news/de.xml");
  });

  test("the only link may name an allowed host", async () => {
    const files = built(listing(`${GERMAN}/de-news.xml`));
    expect(outcomeOf(await gate(files, { "allow-hosts": "de.example.org" }))).toBe("pass");
  });

  test("the robots.txt of a site without news is not judged", async () => {
    const files = built(listing(`${SITE}/news.xml`), { "shop/dist/robots.txt": "Sitemap: /goods.xml" });
    expect((await gate(files)).rules).toEqual([]);
  });

  test("one file does not stand for two of the site's hosts", async () => {
    const files = built(listing(`${SITE}/news.xml`, `${GERMAN}/news.xml`));
    expect(outcomeOf(await gate(files, { site: [SITE, GERMAN] }))).toMatch(
      /de\.example\.org\/news\.xml", on another host/,
    );
  });

  test("a dangling link is a fault under a news name, and listed under any other", async () => {
    const root = folderWith({ "dist/latest.xml": sound() });
    for (const name of ["pages.xml", "news.xml"]) symlinkSync("gone", join(root, "dist", name));
    expect(await gate(root)).toMatchObject({ rules: ["sitemap-unreachable"], skipped: [{ source: "dist/pages.xml" }] });
  });

  test("a copy is reported at its source, and judged by the output's robots.txt", async () => {
    const files = {
      "static/news.xml": broken(),
      "public/news.xml": broken(),
      "public/robots.txt": "User-agent: *\nDisallow: /news",
    };
    const { sources, findings } = await gate(files, { rules: "robots-not-listed=off" });
    expect([sources, findings.map(({ source }) => source)]).toEqual([
      ["static/news.xml"],
      ["static/news.xml", "static/news.xml", "public/robots.txt"],
    ]);
  });
});

describe("at a URL", () => {
  async function visit(path, routes, options = (site) => ({ site })) {
    const { origin } = await serve(routes);
    return outcomeOf(await gate({}, { sitemaps: origin + path, ...options(origin) }));
  }

  test("a preview's one file does not stand for two hosts", async () => {
    const routes = () => ({ "/robots.txt": listing(`${SITE}/news.xml`, `${GERMAN}/news.xml`), "/news.xml": sound() });
    expect(await visit("/", routes, () => ({ site: SITE }))).toMatch(/on another host/);
  });

  test("without site, production in allow-hosts is not what a preview is judged by", async () => {
    const live = await serve((o) => ({ "/news.xml": sound(o) }));
    const routes = () => ({ "/robots.txt": listing(`${live.origin}/news.xml`), "/news.xml": broken(live.origin) });
    expect(await visit("/", routes, () => ({ "allow-hosts": live.host }))).toMatch(/element-missing/);
    expect(live.requests).toEqual([]);
    const lacking = () => ({ "/robots.txt": listing(`${live.origin}/news.xml`) });
    expect(await visit("/", lacking, () => ({ "allow-hosts": live.host }))).toMatch(/sitemap-unreachable/);
  });

  test.each([
    ["lists", (cdn) => ({ "/robots.txt": listing(`${cdn}/news.xml`) })],
    ["redirects to", (cdn) => ({ "/news-sitemap.xml": redirect(`${cdn}/news.xml`) })],
  ])("without site, a site that %s an allowed host is read there", async (_, routes) => {
    const cdn = await serve(() => ({ "/news.xml": sound() }));
    expect(
      await visit(
        "/",
        () => routes(cdn.origin),
        () => ({ "allow-hosts": cdn.host }),
      ),
    ).toBe("pass");
  });

  test("a second edition has its own robots.txt", async () => {
    const other = await serve((o) => ({ "/news.xml": sound(o), "/robots.txt": "User-agent: *\nDisallow: /news" }));
    const routes = (o) => ({
      "/robots.txt": listing(`${o}/news.xml`, `${other.origin}/news.xml`),
      "/news.xml": sound(o),
    });
    expect(await visit("/", routes, (o) => ({ site: [o, other.origin] }))).toBe("robots-blocks-sitemap");
  });

  test("an index of a site under a path that leaves the path out is no pass", async () => {
    const routes = (o) => ({ "/blog/sitemap.xml": indexOf(`${o}/news.xml`), "/blog/news.xml": sound(`${o}/blog`) });
    expect(await visit("/blog/", routes)).toMatch(/which is above it/);
  });

  test("the root's robots.txt governs an index in a folder", async () => {
    const routes = (o) => ({
      "/robots.txt": "User-agent: *\nDisallow: /maps/news",
      "/maps/robots.txt": "",
      "/maps/all.xml": indexOf(`${o}/maps/news.xml`),
      "/maps/news.xml": sound(o),
    });
    expect(await visit("/maps/all.xml", routes)).toBe("robots-blocks-sitemap");
  });

  test.each([
    [
      "/pr-1/news.xml",
      (o) => ({ "/pr-1/news.xml": redirect("/news.xml"), "/news.xml": sound(o) }),
      /^sitemap-unreachable$/,
    ],
    ["/old/latest.xml", (o) => ({ "/old/latest.xml": redirect("/news.xml"), "/news.xml": sound(o) }), /^pass$/],
    [
      "/",
      (o) => ({
        "/robots.txt": listing(`${o}/news.xml`, `${o}/de/news.xml`),
        "/de/news.xml": redirect("/news.xml"),
        "/news.xml": sound(o),
      }),
      /only redirects/,
    ],
    [
      "/",
      (o) => ({ "/robots.txt": listing(`${o}/all.xml`), "/all.xml": reply(400), "/news-sitemap.xml": sound(o) }),
      /all\.xml" answered 400/,
    ],
  ])("no other file stands in for %s (%#)", async (path, routes, expected) => {
    expect(await visit(path, routes)).toMatch(expected);
  });

  test("a robots.txt that gives no answer may list more", async () => {
    const routes = (o) => ({ "/robots.txt": (request) => request.socket.end("?"), "/news-sitemap.xml": sound(o) });
    expect(await visit("/", routes)).toMatch(/robots\.txt" answered with malformed HTTP/);
  });

  test("wait covers robots.txt, and each sitemap that it lists", async () => {
    const routes = (o) => ({
      "/robots.txt": sequence(reply(404), listing(`${o}/news-sitemap.xml`, `${o}/de/news.xml`)),
      "/news-sitemap.xml": sound(o),
      "/de/news.xml": sequence(html("<html>Deploying"), broken(o)),
    });
    expect(await visit("/", routes, () => ({ wait: 30 }))).toBe("element-missing");
  });

  test("other sitemaps that still have news at their limit", async () => {
    const routes = (o) => ({
      "/sitemap.xml": indexOf(range(120).map((id) => `${o}/part-${id}.xml`)),
      "/robots.txt": listing(`${o}/sitemap.xml`),
      "*": sound(o),
    });
    expect(await visit("/", routes)).toMatch(/still turning up/);
  });

  test("a noindex header is no fault on a preview", async () => {
    const tagged = html("<p>Ferry</p>", 200, { "x-robots-tag": "noindex" });
    const routes = () => ({ "/news.xml": sound(), "/story/1": tagged, "/story/2": html("<p>Ferry</p>") });
    expect(await visit("/news.xml", routes, () => ({ site: SITE, "check-articles": 2 }))).toBe("pass");
  });

  test("a baseline that is the target is refused", async () => {
    const routes = (o) => ({ "/news-sitemap.xml": broken(o) });
    expect(await visit("/", routes, (o) => ({ baseline: `${o}/news-sitemap.xml` }))).toMatch(
      /is what is being checked/,
    );
  });
});

describe("a baseline", () => {
  const lacking = (count) => urlset(range(9).map((id) => entry(id, id <= count ? { loc: null } : {})));

  test.each([
    ["excuses as many faults without an article as it had", lacking(2), lacking(2), {}, /^pass$/],
    ["excuses no more", lacking(1), lacking(2), {}, /^element-missing$/],
    ["excuses a lesser shortfall", many(2), many(3), { "min-articles": 5 }, /^pass$/],
    ["excuses no worse one", many(3), many(2), { "min-articles": 5 }, /^news-too-few$/],
    [
      "excuses an old article whose rule is off there",
      aged(200),
      aged(200, 1, 1),
      { rules: "news-stale=off" },
      /^pass$/,
    ],
    ["does not excuse one that was made old", aged(1, 1, 1), aged(200, 1, 1), {}, /^news-not-pruned$/],
    [
      "is newer than an earlier snapshot",
      urlset(
        entry(1, { date: hoursAgo(30) }),
        range(8, 10).map((id) => entry(id)),
      ),
      urlset(entry(1, { date: hoursAgo(30) }), entry(2, { date: hoursAgo(50) })),
      {},
      /^pass$/,
    ],
  ])("%s", async (_, before, after, options, expected) => {
    expect(
      outcomeOf(await gate({ "base/news.xml": before, "news.xml": after }, { baseline: "base", ...options })),
    ).toMatch(expected);
  });

  test("pairs a file that has a built copy, and no other edition", async () => {
    const copied = { "base/public/news.xml": broken(), "public/news.xml": broken(), "dist/news.xml": broken() };
    expect(outcomeOf(await gate(copied, { baseline: "base" }))).toBe("pass");
    const moved = { "base/news.xml": broken(), "dist/de/news.xml": broken() };
    expect(outcomeOf(await gate(moved, { sitemaps: "dist", baseline: "base" }))).toBe("element-missing");
    expect(outcomeOf(await gate(moved, { sitemaps: "dist", baseline: "dist/de" }))).toMatch(/is what is being checked/);
  });

  test("excuses only through the paired sitemap", async () => {
    const files = { "base/en/news.xml": broken(), "en/news.xml": broken(), "de/news.xml": broken() };
    const { findings } = await gate(files, { baseline: "base" });
    expect(findings.filter(({ known }) => !known).map(({ source }) => source)).toEqual(["de/news.xml", "de/news.xml"]);
  });

  test.each([["head"], ["head/**/*.xml"], ["head/news.xml"]])("leaves out the target %s", async (sitemaps) => {
    expect(outcomeOf(await gate({ "head/news.xml": broken() }, { sitemaps, baseline: "." }))).toBe("element-missing");
  });
});

describe("a run is refused past its limit of", () => {
  const limits = { ...LIMITS };
  afterEach(() => void Object.assign(LIMITS, limits));

  test.each([
    ["runBytes", 1000, /of news sitemaps and indexes in one run/],
    ["runElements", 3, /elements in one run/],
    ["runFaults", 3, /faults in one run/],
    ["downloadBytes", 500, /downloads under way/],
    ["listedSitemaps", 1, /listed sitemaps/],
  ])("%s", async (name, limit, expected) => {
    const files = {
      "a-news.xml": broken(),
      "b-news.xml": broken(),
      "all.xml": indexOf(`${SITE}/a.xml`, `${SITE}/b.xml`),
      "a.xml": urlset(page(SITE)),
    };
    LIMITS[name] = limit;
    expect(outcomeOf(await gate(files))).toMatch(expected);
  });
});
