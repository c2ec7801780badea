// Sitemaps that a program writes.
import { describe, expect, test } from "vitest";
import { runAction, startGitHub } from "./support/action.js";
import { checkoutWith, command, gate } from "./support/gate.js";
import { indexOf, many, page, single, SITE, urlset } from "./support/sitemaps.js";
import { HUGO, NEXT, ROUTE, SETTING, template, using } from "./support/sources.js";

const PHP = template("<?= $", " ?>");
const BUILDER =
  "xml.news :news do\n xml.news :publication do\n  xml.news :name, NAME\n end\n xml.news :publication_date, post.date\nend\n";
const STRUCTS =
  'type News struct {\n Name string `xml:"news:publication>news:name"`\n Date string `xml:"news:publication_date"`\n Title string `xml:"news:title"`\n}\ntype URL struct { News News `xml:"news:news"` }\n';
const TREE =
  'news = SubElement(url, f"{{{NEWS}}}news")\nSubElement(news, f"{{{NEWS}}}publication_date").text = date\nSubElement(news, f"{{{NEWS}}}title").text = title\n';

describe.each([
  ["in a git checkout", checkoutWith],
  ["without git", (files) => files],
])("%s", (_, place) => {
  test.each([
    ["src/app/(site)/news.xml/route.ts", ROUTE, using("next"), '"/news.xml"', "start: npm start"],
    ["pages/api/latest.js", ROUTE, using("next"), '"/api/latest"', "start: npm start"],
    [
      "src/pages/news.xml.ts",
      `export const prerender = false;\n${ROUTE}`,
      using("astro"),
      "on request",
      "start: npx astro dev",
    ],
    ["src/pages/news.xml.ts", ROUTE, using("astro"), '"/news.xml"', 'Run "npm run build"'],
    ["server/routes/news.xml.get.ts", ROUTE, using("nuxt"), '"/news.xml"', "start: npm run build && node .output"],
    ["src/routes/news.xml/+server.ts", ROUTE, using("@sveltejs/kit"), '"/news.xml"', "&& npx vite preview"],
    ["app/routes/feeds.news[.]xml.tsx", ROUTE, using("@remix-run/node"), '"/feeds/news.xml"', "start: npm start"],
    ["api/news.js", ROUTE, {}, '"/api/news"', "start: npx vercel dev"],
    ["supabase/functions/maps/index.ts", ROUTE, { "supabase/config.toml": "" }, '"/functions/v1/maps"', "preview"],
    [
      "apps/daily/app/news.xml/route.ts",
      ROUTE,
      { "apps/daily/package.json": "{}" },
      "Next.js",
      "start: cd apps/daily && npm run build && npx next start",
    ],
    [
      "resources/views/vendor/sitemap/news.blade.php",
      PHP,
      { artisan: "", "routes/web.php": "get('/news-sitemap.xml')" },
      '"/news-sitemap.xml"',
      "artisan serve",
    ],
    ["app/views/maps/news.xml.builder", BUILDER, { Gemfile: 'gem "rails"' }, "Rails", "start: bin/rails server"],
    ["maps/views.py", TREE, { "manage.py": "" }, "Django", "runserver"],
    ["feed.go", `${STRUCTS}func serve(w http.ResponseWriter) {}`, {}, "Go", "start: go run ."],
    ["plugin.php", `<?php add_action("init", "x"); ?>${PHP}`, {}, "CMS", "preview"],
    ["layouts/home.news.xml", HUGO, {}, "Hugo", 'Run "hugo"'],
    ["scripts/maps.mjs", `${ROUTE}writeFileSync(file, xml);`, {}, "writes", 'Run "node scripts/maps.mjs"'],
  ])("%s is named, with the line to add (%#)", async (path, text, others, ...words) => {
    const { result, error } = await gate(place({ [path]: text, ...others }));
    expect(result).toBe("error");
    for (const word of [`"${path}"`, ...words]) expect(error).toContain(word);
  });

  test("docs, tests, backups, dependencies and readers are no generators", async () => {
    const paths = [
      "README.md",
      "docs/seo.js",
      "lib/map.test.ts",
      "lib/map.ts.bak",
      "node_modules/a/map.js",
      "dist/map.js",
      "map.xsl",
    ];
    const reader = ["news", "publication", "publication_date", "title"]
      .map((name) => `xml.includes("<news:${name}>");`)
      .join("\n");
    const { error } = await gate(
      place({ ...Object.fromEntries(paths.map((path) => [path, ROUTE])), "audit.js": reader }),
    );
    expect(error).toMatch(/^No news sitemap found in the workspace\. If a build/);
  });
});

test("a route that leaves the tags to a module is found by its import", async () => {
  const files = {
    ...using("next"),
    "lib/maps.ts": ROUTE,
    "app/latest.xml/route.ts": 'export { GET } from "@/lib/maps";',
  };
  expect((await gate(files)).error).toMatch(/"app\/latest\.xml\/route\.ts".*start: npm start.*"lib\/maps\.ts"/);
});

describe("a route's output", () => {
  const BODY = ".next/server/app/news.xml.body";

  test.each([
    ["is prerendered", { [BODY]: single() }, "pass"],
    [
      "is copied for a standalone server",
      { [BODY]: single(), [`.next/standalone/${BODY}`]: "", ".next/server/route-cache/news.xml.body": "" },
      "pass",
    ],
    [
      "is blocked by the robots.txt in public",
      { [BODY]: single(), "public/robots.txt": "User-agent: *\nDisallow: /news" },
      "fail",
    ],
    ["is not a file in public", { "public/news.xml": single() }, "error"],
    ["is not a build's copy of one", { "public/news.xml": single(), "out/news.xml": single() }, "error"],
    ["is not a file at another path", { ".next/server/app/old-news.xml.body": single() }, "error"],
    ["is not missed as a file when an index lists it", { "public/sitemap.xml": indexOf(`${SITE}/news.xml`) }, "error"],
  ])("%s", async (_, files, result) => {
    expect((await gate(checkoutWith({ ...NEXT, ...files }))).result).toBe(result);
  });

  test("has its prerendered pages beside it, and the others are skipped", async () => {
    const files = { ...NEXT, [BODY]: many(2), ".next/server/app/story/1.html": "<meta name=robots content=noindex>" };
    expect(await gate(files, { "check-articles": 2 })).toMatchObject({
      rules: ["article-noindex"],
      pages: { skipped: 1 },
    });
  });

  test.each([[{ sitemaps: "public/news.xml" }], [{ exclude: "app" }]])("is not asked for with %j", async (options) => {
    expect((await gate({ ...NEXT, "public/news.xml": single() }, options)).result).toBe("pass");
  });
});

test.each([
  [
    "a module that a server imports",
    {
      "lib/maps.js": `export const xml = \`${template("${", "}")}\`;`,
      "server.js": 'import { xml } from "./lib/maps.js";\napp.get("/latest.xml", send(xml));',
    },
    "error",
  ],
  ["a script that prints it", { "scripts/maps.php": PHP }, "pass"],
  ["a program that stores it", { "main.go": `${STRUCTS}os.Create(path)` }, "pass"],
  [
    "a route that only redirects",
    { ...using("next"), "app/sitemap-news.xml/route.ts": "export const GET = () => redirect(to);" },
    "pass",
  ],
])("a committed file beside %s", async (_, files, result) => {
  expect((await gate({ ...files, "public/news.xml": single() })).result).toBe(result);
});

test("a stray file that blocks gets a word on exclude", async () => {
  const broken = single({ title: null });
  expect((await gate({ "tmp_sitemap.xml": broken })).notes).toEqual([expect.stringContaining('"exclude"')]);
  expect((await gate({ "dist/news.xml": broken })).notes).toEqual([]);
});

describe("on a quiet day", () => {
  const ordinary = urlset(page(`${SITE}/about`));

  test.each([[{}], [{ sitemaps: "public/sitemap-0.xml" }]])(
    "the ordinary sitemap that has the news passes (%j)",
    async (options) => {
      const files = { "next-sitemap.config.js": SETTING, "public/sitemap-0.xml": ordinary };
      expect(await gate(files, options)).toMatchObject({
        result: "pass",
        sources: ["public/sitemap-0.xml"],
        rules: [],
      });
    },
  );

  test.each([
    ["layouts/home.news.xml", HUGO],
    ["scripts/sitemap.mjs", `${ROUTE}writeFileSync("public/latest.xml", xml);`],
  ])("it does not stand in for the output of %s", async (path, text) => {
    expect((await gate({ [path]: text, "public/sitemap.xml": ordinary })).result).toBe("error");
  });

  test("a change to the generator gets a warning", async () => {
    const github = await startGitHub();
    github.changed.push("layouts/news.xml");
    const run = await runAction(github, { "layouts/news.xml": HUGO, "public/news.xml": urlset() });
    expect([run.code, run.outputs.warnings]).toEqual([0, "1"]);
    expect(run.summary.split("\n")[0]).toContain("no article could be checked");
  });
});

describe("start", () => {
  const serving = (handler) => ({
    "server.cjs": `require("http").createServer(${handler}).listen(process.env.PORT, "127.0.0.1");`,
  });
  const start = ["--start", `"${process.execPath}" server.cjs`];

  test("finds the route's own path, on a server that calls itself localhost", async () => {
    const xml = JSON.stringify(single({ origin: "http://localhost:PORT" }));
    const handler = `({ url }, out) => out.writeHead(url === "/news.xml" ? 200 : 404).end(${xml}.replace("PORT", process.env.PORT))`;
    const { code, stdout } = await command({ ...NEXT, ...serving(handler) }, start);
    expect([code, stdout]).toEqual([0, expect.stringContaining("No faults, in 1 sitemap with 1 article")]);
  });

  test("a route that answers 500 comes with the end of the log, which no report has", async () => {
    const handler = `({ url }, out) => url === "/news.xml" ? (console.error("::error::no table posts"), out.writeHead(500).end()) : out.writeHead(404).end()`;
    const { code, stdout, stderr } = await command({ ...NEXT, ...serving(handler) }, [...start, "--format", "json"]);
    expect([code, JSON.parse(stdout).findings[0].message]).toEqual([1, expect.stringContaining("500")]);
    expect([stdout.includes("no table"), stderr]).toEqual([
      false,
      expect.stringContaining("  | ::error::no table posts"),
    ]);
  });
});
