// Sitemaps that a program writes.
import { describe, expect, test } from "vitest";
import { runAction, startGitHub } from "./support/action.js";
import { checkoutWith, command, folderWith, gate } from "./support/gate.js";
import { indexOf, many, page, single, SITE, urlset } from "./support/sitemaps.js";
import { HUGO, NEXT, ROUTE, SETTING, template, using } from "./support/sources.js";

const scripts = (name, start) => ({
  "package.json": JSON.stringify({ scripts: { build: "node scripts/maps.mjs", start }, dependencies: { [name]: "1" } }),
});
const ON_REQUEST = `export const prerender = false;\n${ROUTE}`;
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
    ["src/pages/news.xml.ts", ON_REQUEST, using("astro"), "on request", "start: npm start"],
    ["src/pages/news.xml.ts", ROUTE, using("astro"), '"/news.xml"', 'Run "npm run build"'],
    ["server/routes/news.xml.get.ts", ROUTE, scripts("nuxt", "nuxt preview"), '"/news.xml"', "start: node .output"],
    ["src/routes/news.xml/+server.ts", ROUTE, scripts("@sveltejs/adapter-node"), '"/news.xml"', "start: node build"],
    ["src/routes/news.xml/+server.ts", ROUTE, scripts("@sveltejs/adapter-auto", "vite"), "start: COMMAND", "preview"],
    ["src/pages/news.xml.ts", ON_REQUEST, scripts("@astrojs/node", "astro dev"), "start: node dist/server/entry.mjs"],
    ["src/pages/news.xml.ts", ON_REQUEST, scripts("astro", "npm run dev"), "start: COMMAND"],
    ["src/pages/news.xml.ts", ON_REQUEST, scripts("astro", "node dev-tools/serve.js"), "start: npm start"],
    ["app/routes/feeds.news[.]xml.tsx", ROUTE, using("@remix-run/node"), '"/feeds/news.xml"', "start: npm start"],
    ["apps/a/pages/news.xml.js", ROUTE, { ...using("next"), "apps/a/project.json": "{}" }, "Next.js"],
    [
      "server.js",
      `${ROUTE}app.get("/sitemap.xml", a);app.get("/news.xml", GET);`,
      using("express"),
      '"/news.xml"',
      "npm start",
    ],
    ["netlify/functions/maps.mts", `${ROUTE}export const config = { path: "/news.xml" };`, {}, "on request"],
    ["api/news.js", ROUTE, {}, "start: COMMAND"],
    ["supabase/functions/maps/index.ts", ROUTE, { "supabase/config.toml": "" }, "preview"],
    [
      "apps/daily/app/news.xml/route.ts",
      ROUTE,
      { "apps/daily/package.json": using("next")["package.json"] },
      "Next.js",
      'Run "cd apps/daily && npm run build"',
      "start: cd apps/daily && npm start",
    ],
    [
      "resources/views/vendor/sitemap/news.blade.php",
      PHP,
      { artisan: "", "routes/web.php": "Route::get('/news-sitemap.xml', Maps::class);" },
      '"/news-sitemap.xml"',
      "start: COMMAND",
    ],
    ["app/views/maps/news.xml.builder", BUILDER, { Gemfile: 'gem "rails"' }, "start: COMMAND"],
    ["maps/views.py", TREE, { "manage.py": "" }, "Django", "runserver"],
    ["feed.go", `${STRUCTS}func serve(w http.ResponseWriter) {}`, {}, "start: COMMAND"],
    ["plugin.php", `<?php add_action("init", "x"); ?>${PHP}`, {}, "WordPress", "preview"],
    ["layouts/home.news.xml", HUGO, {}, "Hugo", 'Run "hugo"'],
    ["scripts/maps.mjs", `${ROUTE}writeFileSync(file, xml);`, scripts("a"), "writes", 'Run "npm run build"'],
  ])("%s is named, with the line to add (%#)", async (path, text, others, ...words) => {
    const { result, error } = await gate(place({ [path]: text, ...others }));
    expect(result).toBe("error");
    for (const word of [`"${path}"`, ...words]) expect(error).toContain(word);
  });

  test.each(["apps/output", "apps/old", "apps/docs", "apps/functions", "packages/out", "output"])(
    "a leftover does not pass in a package called %s",
    async (home) => {
      const files = {
        "package.json": NEXT["package.json"],
        "app/news.xml/route.ts": ROUTE,
        "public/news.xml": single(),
      };
      const moved = Object.fromEntries(Object.entries(files).map(([path, text]) => [`${home}/${path}`, text]));
      expect((await gate(place({ "package.json": "{}", ...moved }))).error).toContain(`cd ${home} && npm start`);
    },
  );

  test.each([
    ["routes/news.xml.ts", ROUTE, "fresh"],
    ["server/routes/news.xml.ts", ROUTE, "vinxi"],
    ["app/news.xml+api.ts", ROUTE, "expo"],
    ["src/api/news.js", ROUTE, "gatsby"],
    ["app/routes/news[.]xml.tsx", `${ROUTE}export const ErrorBoundary = () => <pre>Sorry</pre>;`, "react-router"],
    [
      "pages/latest.js",
      `${ROUTE}// Drops <code> tags.\nexport const getServerSideProps = () => as("text/xml");`,
      "next",
    ],
  ])("a leftover does not pass for %s", async (path, text, framework) => {
    const { error } = await gate(place({ ...using(framework), [path]: text, "public/news.xml": single() }));
    expect(error).toContain(`"${path}"`);
  });

  test.each([
    ["app/routes/guide.js", "<pre>{sample}</pre>"],
    ["pages/guide.tsx", "<textarea value={sample} />"],
  ])("%s only shows a sample, and is no route", async (path, element) => {
    const sample = `const sample = \`send("text/xml", '${single()}')\`;`;
    const text = `${sample}\nexport const loader = a, getServerSideProps = b;\nexport default () => ${element};`;
    expect((await gate(place({ ...using("next"), [path]: text, "public/news.xml": single() }))).result).toBe("pass");
  });

  test.each(["[latest.xml].ts", "_seo.latest[.]xml.ts", "_seo+/latest[.]xml.ts", "latest[.xml]/route.ts"])(
    "the URL of app/routes/%s is guessed",
    async (name) => {
      const { error } = await gate(place({ ...using("react-router"), [`app/routes/${name}`]: ROUTE }));
      expect(error).toContain('"/latest.xml"');
    },
  );

  test("a folder with a space is quoted in the advice", async () => {
    const files = { "my site/package.json": NEXT["package.json"], "my site/app/news.xml/route.ts": ROUTE };
    expect((await gate(place(files))).error).toContain("start: cd 'my site' && npm start");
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

const app = (code) => ({ "server.js": `${ROUTE}${code}` });
const django = (urls) => ({ "manage.py": "", "maps/views.py": TREE, "site/urls.py": urls });
const thin = (url, code = "") => ({ ...using("next"), "lib/maps.ts": ROUTE, [`app/${url}/route.ts`]: code });
const IMPORT = 'import { GET } from "@/lib/maps";';

describe("a sitemap that was found", () => {
  const resultBeside = async (files) => (await gate(checkoutWith({ ...files, "public/news.xml": single() }))).result;

  test.each([
    ["Express", app('app.get("/news.xml", GET);')],
    ["a list of paths", app('app.get(["/news.xml", "/latest.xml"], GET);')],
    ["Fastify, with options", app('fastify.get("/news.xml", { schema }, GET);')],
    ["ASP.NET", { "Program.cs": `app.MapGet("/news.xml", () => $@"${template("{", "}")}");` }],
    ["FastAPI's main.py", { "requirements.txt": "fastapi", "maps.py": TREE, "main.py": '@app.get("/news.xml")' }],
    [
      "a Symfony controller",
      {
        "composer.json": '{ "require": { "symfony/framework-bundle": "7" } }',
        "templates/news.xml.twig": template("{{ post.", " }}"),
        "src/Controller/SitemapController.php": "#[Route('/news.xml')]",
      },
    ],
    ["its place in SolidStart", { ...using("@solidjs/start"), "src/routes/news.xml.ts": ROUTE }],
    ["a server with a cache", app('app.get("/news.xml", GET); writeFile(cache, xml);')],
    ["a path with no ending", app('app.get("/sitemaps/news", GET);')],
    ["a path that ends in a slash", django('path("news-sitemap/", views.news)')],
    [
      "its place, though it answers an error in JSON",
      { ...using("next"), "pages/api/latest.js": `${ROUTE}error ? res.json({ error }) : res.send(xml);` },
    ],
    ["its place in React Router", { "app/routes/_seo.news[.]xml.ts": ROUTE }],
    ["its place among a host's functions", { "netlify/functions/maps.ts": ROUTE }],
    ["its loader", { "app/feeds/maps.ts": `${ROUTE}export const loader = GET;` }],
    [
      "its path, beside a long line",
      app(`app.get("/news.xml", GET);\ncss = "${"top:0;".repeat(200)}";${"\nrun();".repeat(200)}`),
    ],
    ["a worker", app('if (url.pathname === "/news.xml") return GET();')],
    ["Go", { "main.go": `${STRUCTS}http.HandleFunc("GET /news.xml", serve)` }],
    ["a decorator", { "maps.py": `@app.route("/news.xml")\n${TREE}` }],
    ["urls.py", django('re_path(r"^news\\.xml$", views.news)')],
    ["routes.rb", { Gemfile: 'gem "rails"', "app/a.builder": BUILDER, "config/routes.rb": 'get "news.xml" => "a#b"' }],
    [".htaccess", { "maps/a.php": PHP, ".htaccess": "RewriteRule ^news\\.xml$ maps/a.php" }],
    ["its place in PHP's web root", { "public/news.php": PHP }],
    ["its name", thin("news-sitemap.xml")],
    ["its import", thin("latest.xml", IMPORT)],
    ...["lib/maps.server", "lib/maps/index"].map((name) => [
      `its import of ${name}.js`,
      { ...using("next"), [`${name}.ts`]: ROUTE, "app/latest.xml/route.ts": `import { GET } from "../../${name}.js";` },
    ]),
  ])("has no verdict beside a route that is known by %s", async (_, files) => {
    expect(await resultBeside(files)).toBe("error");
  });

  test.each([
    ["a request to another server", app('await api.get("/news.xml", { timeout });')],
    ["the settings of a script", app('const config = { path: "/tmp/news.xml" };')],
    ["a route in a comment", app('// app.get("/news.xml", GET);')],
    ["an admin page", app('app.get("/admin/news-sitemap", form);')],
    [
      "a job that writes the file",
      { "server.js": `app.get("/api/news-sitemap", () => writeFile(path, \`${template("${", "}")}\`));` },
    ],
    [
      "a page that shows a route's code",
      { ...using("next"), "pages/how-to.tsx": `${ROUTE}getServerSideProps; <pre>{code}</pre>` },
    ],
    ["a page of another framework that does", { "app/routes/how-to.tsx": `${ROUTE}<CodeBlock text={code} />` }],
    ["minified code", app(`${"var a=1;function b(){return a}".repeat(50)}app.get("/news.xml",GET);`)],
    ["a function's helper", { "functions/lib/xml.js": `module.exports = \`${template("${", "}")}\`;` }],
    ["a feed's route", app('app.get("/rss.xml", feed);')],
    ["a script's own server", { "scripts/preview.js": `${ROUTE}app.get("/news.xml", GET);` }],
    ["a view with no URL", django('path("sitemap.xml", views.pages)')],
    ["another package's route table", { ...django('path("news.xml", a)'), "site/manage.py": "" }],
    ["a template", { "source/news.xml.twig": HUGO }],
    ["a job with a sitemap's name", thin("api/ping-news-sitemap")],
    ["a job that imports the generator", thin("api/rebuild", IMPORT)],
    ["a route that imports only its types", thin("latest.xml", 'import type { Entry } from "@/lib/maps";')],
    ["a feed that imports it", thin("feed.xml", IMPORT)],
  ])("passes beside %s", async (_, files) => {
    expect(await resultBeside(files)).toBe("pass");
  });
});

describe("a package that git tracks", () => {
  const manifest = (scripts) => JSON.stringify({ scripts, dependencies: { next: "1" } });
  const app = (home, scripts = { build: "next build", start: "next start" }) => ({
    [`${home}/package.json`]: manifest(scripts),
    [`${home}/app/news.xml/route.ts`]: ROUTE,
  });
  const check = (files) => gate(checkoutWith({ "package.json": "{}", ...files }));

  test.each(["old/web", "backup/web", "out/web", "apps/out/web", "build/sites/web", "docs/sites/web"])(
    "in %s does not pass with a leftover file",
    async (home) => {
      const { error } = await check({ ...app(home), [`${home}/public/news.xml`]: single() });
      expect(error).toContain(`cd ${home} && npm start`);
    },
  );

  test.each(["apps/web", "apps/out/web", "build"])("in %s has sources that its build replaces", async (home) => {
    const robots = `Sitemap: ${SITE}/news.xml`;
    const report = await check({
      ".gitignore": "public",
      [`${home}/package.json`]: manifest({ build: "make" }),
      [`${home}/source/robots.txt`]: `${robots}\nSitemap: ${SITE}/news-old.xml`,
      [`${home}/public/index.html`]: "",
      [`${home}/public/robots.txt`]: robots,
      [`${home}/public/news.xml`]: single(),
    });
    expect([report.result, report.rules]).toEqual(["pass", []]);
  });

  test("needs no build script", async () => {
    const { error } = await check({ ...app("out/web", { start: "next start" }), "out/web/public/news.xml": single() });
    expect(error).toContain("cd out/web && npm start");
  });

  test.each(["test/sites/web", "e2e/web", "spec/dummy", "__fixtures__/web", "old", "old/web", "backup/2025"])(
    "in %s is not the site, if the news is elsewhere",
    async (home) => {
      expect((await check({ ...app(home), "public/news.xml": single() })).result).toBe("pass");
    },
  );

  test("in old/ does not pass with a leftover file beside another site", async () => {
    const files = { ...app("old/web"), "old/web/public/news.xml": single(), "public/news.xml": single() };
    expect((await check(files)).error).toContain("cd old/web && npm start");
  });

  test.each([
    ["apps/web/", "dist/apps/web/"],
    ["", "dist/"],
  ])("in '%s' has one sitemap, though its build writes a manifest to %s", async (home, output) => {
    const { sitemaps } = await check({
      [`${home}package.json`]: manifest({ build: "make" }),
      [`${home}public/news.xml`]: single(),
      [`${output}package.json`]: manifest({ start: "node server.js" }),
      [`${output}public/news.xml`]: single(),
    });
    expect(sitemaps).toMatchObject([{ source: `${home}public/news.xml` }]);
  });

  test("is not found again in a build's copy", async () => {
    const files = { "apps/web/package.json": app("x")["x/package.json"], "apps/web/public/news.xml": single() };
    expect((await check({ ...files, ...app("dist/apps/web") })).result).toBe("pass");
  });
});

test("a build outside the workspace is still a build, so a placeholder in its robots.txt is a fault", async () => {
  const outside = folderWith({
    "dist/client/news.xml": single(),
    "dist/client/robots.txt": "Sitemap: ${SITE}/news.xml",
  });
  expect((await gate({}, { sitemaps: `${outside}/dist/client` })).rules).toContain("robots-invalid");
});

describe("output", () => {
  const astro = (url, home = "") => ({ [`${home}package.json`]: "{}", [`${home}src/pages/${url}.ts`]: ROUTE });
  const ignoring = (folder) => ({ ".gitignore": folder, [`${folder}/news.xml`]: single() });
  const nx = (name) => ({ [`apps/${name}/project.json`]: "{}", [`apps/${name}/src/pages/news.xml.ts`]: ROUTE });
  const [PLAIN, GERMAN, BUILT] = [astro("news.xml"), astro("de/news.xml"), ignoring("dist")];

  test.each([
    ["in docs/, which git ignores", { ...PLAIN, ...ignoring("docs") }],
    ["in public/, which git ignores", { ...PLAIN, ...ignoring("public") }],
    ["committed in out/", { ...PLAIN, "out/news.xml": single(), "out/package.json": "{}" }],
    [
      "in Nx's common folder",
      { ...nx("a"), ...nx("b"), "dist/apps/a/news.xml": single(), "dist/apps/b/news.xml": many(2) },
    ],
    [
      "in a common folder, by name",
      { ...nx("a"), ...nx("b"), "dist/a/news.xml": single(), "dist/b/news.xml": many(2) },
    ],
    ["of two editions", { ...PLAIN, ...GERMAN, ...BUILT, "dist/de/news.xml": many(2) }],
    ["with and without a parameter", { ...PLAIN, ...astro("[lang]/news.xml"), ...BUILT, "dist/de/news.xml": many(2) }],
    [
      "of a language with its own route",
      { ...astro("[lang]/news.xml"), ...GERMAN, "dist/de/news.xml": single(), "dist/fr/news.xml": many(2) },
    ],
    [
      "of a route that a wider one also fits",
      { ...astro("[...lang]/news.xml"), ...PLAIN, ...BUILT, "dist/de/news.xml": many(2) },
    ],
    [
      "of two editions in Nx",
      {
        ...nx("a"),
        "apps/a/src/pages/uk/news.xml.ts": ROUTE,
        "dist/apps/a/news.xml": single(),
        "dist/apps/a/uk/news.xml": many(2),
      },
    ],
    ["that is an index", { ...astro("all.xml"), ...BUILT, "dist/all.xml": indexOf(`${SITE}/news.xml`) }],
    [
      "beside another sitemap from the same module",
      { ...thin("news.xml", IMPORT), "app/pages.xml/route.ts": IMPORT, ...BUILT },
    ],
    [
      "in Next.js's distDir",
      {
        ...NEXT,
        ".gitignore": "made",
        "made/BUILD_ID": "",
        "made/server/app/news.xml.body": single(),
        "made/standalone/made/server/app/news.xml.body": "",
        "public/robots.txt": `Sitemap: ${SITE}/news.xml`,
      },
    ],
    [
      "of a Next.js export that was moved",
      {
        ...NEXT,
        ...ignoring("public"),
        ".next/export-detail.json": "{}",
        ".next/server/app/news.xml.body": single(),
      },
    ],
    [
      "of Next.js beside an adapter's static files",
      {
        ...NEXT,
        ".next/server/app/news.xml.body": single(),
        ".vercel/output/static/robots.txt": `Sitemap: ${SITE}/news.xml`,
      },
    ],
    [
      "that is as empty as another package's",
      {
        ...NEXT,
        ...astro("news.xml", "sport/"),
        ".next/server/app/news.xml.body": urlset(),
        "sport/dist/news.xml": urlset(),
      },
    ],
    ["of a route whose URL is a guess", { "app/routes/_seo.news[.]xml.ts": ROUTE, ...BUILT }],
    ["without its optional parameter", { ...astro("[...lang]/news.xml"), ...BUILT }],
    ["in a folder that is not ASCII", { ...astro("é/news.xml"), "dist/é/news.xml": single() }],
    ["as long as an old static file", { ...PLAIN, ...BUILT, "static/news.xml": single().replace("part 1", "part 2") }],
  ])("%s accounts for its routes", async (_, files) => {
    expect(await gate(checkoutWith(files))).toMatchObject({ result: "pass" });
  });

  test.each([
    ["committed in docs/", { ...PLAIN, "docs/news.xml": single() }],
    ["of another edition", { ...PLAIN, ...GERMAN, "dist/de/news.xml": single() }],
    ["of a sibling package", { ...astro("news.xml", "a/"), "b/package.json": "{}", "b/dist/news.xml": single() }],
    ["of a sibling in Nx", { ...nx("a"), "apps/b/project.json": "{}", "dist/apps/b/news.xml": single() }],
    ["that lacks a parameter", { ...astro("[lang]/news.xml"), ...BUILT }],
    ["copied from public/", { ...PLAIN, ...BUILT, ".gitignore": "dist\npublic", "public/news.xml": single() }],
    [
      "that git ignores among the files of public/",
      { ...PLAIN, ".gitignore": "news.xml", "public/logo.svg": "", "public/news.xml": single() },
    ],
    ["copied from static/", { ...PLAIN, ...BUILT, ".gitignore": "dist\nstatic", "static/news.xml": single() }],
    ["of a route on request", { ...BUILT, "src/pages/news.xml.ts": `export const prerender = false;\n${ROUTE}` }],
    [
      "of Astro's server, in TypeScript",
      { ...PLAIN, ...BUILT, "astro.config.mts": 'export default { output: "server" };' },
    ],
    ["of Astro's server", { ...PLAIN, ...BUILT, "astro.config.mjs": 'export default { output: "server" };' }],
    [
      "of a route that is never cached",
      { ...NEXT, ...BUILT, "app/news.xml/route.ts": `export const revalidate = 0;\n${ROUTE}` },
    ],
    ["beside a function", { ...BUILT, "functions/news.xml.js": ROUTE }],
  ])("%s does not", async (_, files) => {
    expect((await gate(checkoutWith(files))).error).toContain("A route's news sitemap was not checked");
  });

  test.each([
    ["dist", "pass"],
    ["www", "error"],
  ])("without git, in %s/, gives %s", async (folder, result) => {
    expect((await gate({ ...PLAIN, [`${folder}/news.xml`]: single() })).result).toBe(result);
  });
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

  const route = (url) => ({
    [`src/pages/${url}.ts`]: ROUTE,
    [`dist/${url}`]: ordinary.replace(/xmlns:news="[^"]*"/, ""),
  });
  test.each([
    ["a route with another name", route("sitemap-posts.xml")],
    [
      "a route that imports its XML",
      { ...route("sitemap.xml"), "src/lib/maps.ts": ROUTE, "src/pages/sitemap.xml.ts": 'export * from "../lib/maps";' },
    ],
    [
      "a route beside one that has articles",
      { ...route("sitemap.xml"), ...route("news.xml"), "dist/news.xml": single() },
    ],
    [
      "a script that writes a feed too",
      { "scripts/maps.mjs": `${ROUTE}write("dist/sitemap.xml"); write("dist/rss.xml");`, "dist/sitemap.xml": ordinary },
    ],
  ])("the sitemap of %s passes with its other pages", async (_, files) => {
    expect((await gate(checkoutWith(files))).result).toBe("pass");
  });

  test("it does not stand in while another generator has a file of its own", async () => {
    const files = { "next-sitemap.config.js": SETTING, "layouts/home.news.xml": HUGO, "public/sitemap.xml": ordinary };
    expect((await gate(files)).result).toBe("error");
  });

  test("of two ordinary sitemaps, the one that declares the namespace is checked", async () => {
    const bare = ordinary.replace(/xmlns:news="[^"]*"/, "");
    const files = { "next-sitemap.config.js": SETTING, "public/sitemap-0.xml": bare, "public/sitemap-1.xml": ordinary };
    expect((await gate(files)).sources).toEqual(["public/sitemap-1.xml"]);
  });

  test("a route's empty output counts under any name, beside a busy edition too", async () => {
    const routes = { "src/pages/latest.xml.ts": ROUTE, "src/pages/news.xml.ts": ROUTE };
    expect(await gate({ ...routes, "dist/latest.xml": urlset(), "dist/news.xml": single() })).toMatchObject({
      result: "pass",
      sources: ["dist/latest.xml", "dist/news.xml"],
    });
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
    expect([code, stdout]).toEqual([0, expect.stringContaining("No errors or warnings, in 1 sitemap with 1 article")]);
  });

  test("finds a registered path that ends in a slash", async () => {
    const handler = `({ url }, out) => out.writeHead(url === "/news-sitemap/" ? 200 : 404).end(${JSON.stringify(single())})`;
    const files = { ...django('path("news-sitemap/", views.news)'), ...serving(handler) };
    expect((await command(files, start)).code).toBe(0);
  });

  test("the advice for one app of a monorepo keeps the others checked", async () => {
    const handler = `({ url }, out) => out.writeHead(url === "/news.xml" ? 200 : 404).end(${JSON.stringify(single())})`;
    const files = checkoutWith({
      "sport/package.json": JSON.stringify({ scripts: { start: "node server.cjs" } }),
      "sport/server.cjs": serving(handler)["server.cjs"],
      "sport/app/news.xml/route.ts": ROUTE,
      "weather/package.json": "{}",
      "weather/app/maps/route.ts": ROUTE,
      "daily/package.json": "{}",
      "daily/dist/news.xml": many(2),
    });
    const { error } = await gate(files);
    expect(error).toContain('a step of its own: "weather/"');
    const advised = (name) => new RegExp(`"${name}: ([^"]+)"`).exec(error)[1];
    const { stdout } = await command(files, ["--start", advised("start"), advised("sitemaps"), "--format", "json"]);
    expect(JSON.parse(stdout)).toMatchObject({ result: "pass", counts: { articles: 3 } });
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
