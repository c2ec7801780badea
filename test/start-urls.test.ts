// What a started server does to a sitemap: its address, its redirects, its routes, and a baseline that is one too.
import { describe, expect, test } from "vitest";
import { checkoutWith, gate } from "./support/gate.js";
import { newsPage } from "./support/pages.js";
import { many, single, SITE } from "./support/sitemaps.js";
import { ROUTE as WRITES_NEWS } from "./support/sources.js";

const start = `"${process.execPath}" server.mjs`;
const ROUTE = "app/news-sitemap.xml/route.js";
const NEXT = {
  "package.json": '{ "dependencies": { "next": "16" } }',
  [ROUTE]: "// Calls another service.\nexport function GET() {}",
};

/** `first` runs before each answer, and may `send` one itself. In `files`, OWN is the address that it was asked at. */
const server = (files, first = "", prints = "") => ({
  "server.mjs": `import { createServer } from "node:http";
const files = ${JSON.stringify(files)};
createServer(({ url, headers }, response) => {
  const send = (status, body, more) => response.writeHead(status, more).end(body);
  ${first}
  send(files[url] ? 200 : 404, files[url]?.replaceAll("OWN", headers.host));
}).listen(process.env.PORT, () => console.log(\`${prints}\`));`,
});
const started = (files, options) => gate(checkoutWith(files), { start, ...options });

test("its own address stands for the site, but one that is written into the code does not", async () => {
  const writing = (origin) => started(server({ "/news-sitemap.xml": many(2, { origin }) }), { site: SITE });
  expect(await writing("https://OWN")).toMatchObject({ result: "pass", notes: [] });
  expect((await writing("http://localhost:3000")).rules).toEqual(["loc-dev-host"]);
});

describe("a server that redirects to its public address", () => {
  const files = { "/news-sitemap.xml": many(1), "/story/1/": newsPage(1, { canonical: `${SITE}/story/1/` }) };
  const redirects = `const path = url.replace(/\\d$/, "$&/");
    if (headers.host !== "news.example.org" || headers["x-forwarded-proto"] !== "https" || path !== url)
      return send(301, "", { location: "${SITE}" + path });`;

  test("is asked under that name, and its other redirects are still seen", async () => {
    const { counts, findings } = await started(server(files, redirects));
    expect([counts.articles, findings.map(({ message }) => message)]).toEqual([
      1,
      [expect.stringContaining(`${SITE}/story/1/`)],
    ]);
  });

  test("gives no verdict if it does so under that name too", async () => {
    const { error } = await started(
      server(files, `return send(301, "", { location: "https://" + headers.host + url });`),
    );
    expect(JSON.stringify(error)).toMatch(/trust those headers/);
  });
});

describe("a redirect to another path", () => {
  const to = (origin) =>
    server(
      { "/en/news.xml": many(2) },
      `if (url === "/news-sitemap.xml") return send(307, "", { location: \`${origin}/en/news.xml\` });`,
    );

  test("is followed if it names the server as localhost", async () => {
    expect((await started(to("http://localhost:${process.env.PORT}"))).result).toBe("pass");
  });

  test("on the public address is followed once that is known", async () => {
    expect((await started(to(SITE))).error).toContain('set "site"');
    expect((await started(to(SITE), { site: SITE })).result).toBe("pass");
  });
});

describe("a route", () => {
  const edition = { "/robots.txt": `Sitemap: ${SITE}/de/news.xml`, "/de/news.xml": many(2) };

  test.each([
    ["", /answered 404/],
    ['if (url === "/news-sitemap.xml") return send(200, "secret words");', /answered with other text/],
    ['if (url === "/news-sitemap.xml") return send(307, "", { location: "/en/x.xml" });', /en\/x\.xml/],
  ])("that gives no sitemap rules out a pass (%#)", async (first, says) => {
    const report = await started({ ...NEXT, ...server(edition, first) });
    expect([report.result, JSON.stringify(report).includes("secret words")]).toEqual(["error", false]);
    expect(JSON.stringify(report.error)).toMatch(says);
  });

  test.each([
    ["routes/maps.js", `${WRITES_NEWS}router.get("/news.xml", GET);`],
    ["app/routes/_seo.news-sitemap[.]xml.ts", WRITES_NEWS],
    ["netlify/functions/maps.js", WRITES_NEWS],
  ])("whose URL is a guess need not answer at it: %s", async (path, code) => {
    expect((await started({ [path]: code, ...server(edition) })).result).toBe("pass");
  });

  test.each([
    [{ "app/routes/google.news[.]xml.ts": WRITES_NEWS }],
    [{ "app/routes/maps.ts": WRITES_NEWS, "app/routes.ts": 'route("google/news.xml", "routes/maps.ts")' }],
  ])("is asked for at its guessed URL (%#)", async (files) => {
    const served = server({ ...edition, "/google/news.xml": single({ date: "soon" }) });
    expect((await started({ ...files, ...served })).rules).toContain("date-invalid");
  });

  test("is not excused by another package whose guessed URL is silent too", async () => {
    const other = { "shop/package.json": "{}", "shop/api/maps.js": WRITES_NEWS };
    expect((await started({ ...NEXT, ...other, ...server(edition) })).result).toBe("error");
  });

  test("need not answer if the sitemaps are named, or if it is another package's", async () => {
    expect((await started({ ...NEXT, ...server(edition) }, { sitemaps: "/de/news.xml" })).result).toBe("pass");
    const other = { "shop/package.json": NEXT["package.json"], "shop/app/shop-news-sitemap.xml/route.js": NEXT[ROUTE] };
    expect((await started({ ...NEXT, ...other, ...server({ "/news-sitemap.xml": many(2) }) })).result).toBe("pass");
  });

  test("in a folder that is searched is not settled by another package's server", async () => {
    const other = { "shop/package.json": NEXT["package.json"], "shop/app/shop-news-sitemap.xml/route.js": NEXT[ROUTE] };
    const serving = (path) => started({ ...NEXT, ...other, ...server({ [path]: many(2) }) }, { sitemaps: "shop" });
    expect((await serving("/news-sitemap.xml")).error).toContain("shop-news-sitemap.xml");
    expect((await serving("/shop-news-sitemap.xml")).result).toBe("pass");
  });

  test("with a parameter may be listed below the base path", async () => {
    const path = "/daily/en/news-sitemap.xml";
    const files = { "/robots.txt": `Sitemap: ${SITE}${path}`, [path]: many(2) };
    const { result } = await started({
      "package.json": NEXT["package.json"],
      "app/[lang]/news-sitemap.xml/route.js": NEXT[ROUTE],
      ...server(files, "", "Local: http://localhost:${process.env.PORT}/daily/"),
    });
    expect(result).toBe("pass");
  });

  test("that fails is blamed itself", async () => {
    const fails = 'if (url === "/news-sitemap.xml") return send(500, "", { "retry-after": "60" });';
    const { findings } = await started({
      ...NEXT,
      ...server({ "/robots.txt": `Sitemap: ${SITE}/news-sitemap.xml` }, fails),
    });
    expect(findings[0].writtenAt).toMatchObject({ source: ROUTE, line: 2 });
  });
});

test("a base path that the server does not print can be named, as the message says", async () => {
  const files = server({ "/daily/news-sitemap.xml": many(2, { origin: `${SITE}/daily` }) });
  expect((await started(files)).error).toContain(`the site's base path, such as "/daily/"`);
  expect((await started(files, { sitemaps: "/daily/" })).result).toBe("pass");
});

test("a printed path is a base path only if the root has no news sitemap", async () => {
  const prints = "Local: http://localhost:${process.env.PORT}/daily/";
  const below = { "/daily/news-sitemap.xml": many(2, { origin: `${SITE}/daily` }) };
  expect((await started({ ...NEXT, ...server(below, "", prints) })).result).toBe("pass");
  const both = server({ ...below, "/news-sitemap.xml": single({ date: "soon" }) }, "", prints);
  expect((await started(both)).rules).toEqual(["date-invalid"]);
});

describe("a baseline folder with a route", () => {
  const below = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`base/${path}`, text]));
  const serving = (count) => ({ ...NEXT, ...server({ "/news-sitemap.xml": many(count) }) });

  test("is started too", async () => {
    const { rules } = await started({ ...serving(1), ...below(serving(9)) }, { baseline: "base" });
    expect(rules).toEqual(["baseline-articles-dropped"]);
  });

  test("has its own log shown if its route fails", async () => {
    const fails = server({}, 'console.log("no database"); return send(500, "", { "retry-after": "60" });');
    const log = [];
    const files = checkoutWith({ ...serving(1), ...below({ ...NEXT, ...fails }) });
    const { error } = await gate(files, { start, baseline: "base" }, { onServerLog: (lines) => log.push(...lines) });
    expect([error, log[0]]).toEqual([expect.stringMatching(/baseline.*500/), "no database"]);
  });

  test("is unreadable if its server does not start, or if there is no start", async () => {
    const files = { ...serving(1), ...below(NEXT), "dist/news.xml": many(1) };
    expect(JSON.stringify((await started(files, { baseline: "base" })).error)).toMatch(/baseline.*exited with code 1/);
    const { error } = await gate(checkoutWith(files), { sitemaps: "dist/news.xml", baseline: "base" });
    expect(JSON.stringify(error)).toMatch(/baseline.*left no file/);
  });
});
