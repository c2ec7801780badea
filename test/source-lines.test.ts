// A finding leads to the line that a person must edit, or to none.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMIT, runAction, startGitHub } from "./support/action.js";
import { checkoutWith, command, folderWith, gate } from "./support/gate.js";
import { builtSite } from "./support/pages.js";
import { entry, hoursAgo, many, range, SITE, urlset } from "./support/sitemaps.js";
import { HUGO, ROUTE, SETTING, using } from "./support/sources.js";

const LAYOUT = "layouts/home.news.xml";
const OUT = "dist/news.xml";
const badDates = many(3, { date: "soon" });
const second = (fields) =>
  urlset(range(3).map((id) => entry(id, { loc: `${SITE}/2026/story-${id}/`, ...(id === 2 && fields) })));
const lineOf = (text, needle, nth = 0) =>
  text.split("\n").flatMap((line, index) => (line.includes(needle) ? index + 1 : []))[nth];

async function pointer(files, options = {}) {
  const { findings } = await gate(checkoutWith(files), { sitemaps: OUT, ...options });
  expect(findings).not.toEqual([]);
  return findings[0].writtenAt && `${findings[0].writtenAt.source}:${findings[0].writtenAt.line}`;
}

test.each([
  [
    "the time of an edit leads to the generator",
    hoursAgo(1.25),
    `${LAYOUT}:${lineOf(HUGO, "<news:publication_date>")}`,
  ],
  ["another time leads nowhere, as the page may be wrong", hoursAgo(9), undefined],
])("a date that is %s", async (_, modified, expected) => {
  const head = `<meta property="article:modified_time" content="${modified}">`;
  const files = builtSite(many(3), 3, (id) => (id === 1 ? { date: hoursAgo(20), head } : {}));
  expect(await pointer({ ...files, [LAYOUT]: HUGO })).toBe(expected);
});

describe("a fault in which articles are listed", () => {
  const old = second({ date: hoursAgo(300) });
  const route = "src/pages/news.xml.ts";
  const run = (files, changed, options) =>
    gate(checkoutWith({ [OUT]: old, ...files }), { sitemaps: OUT, ...options }, { changedFiles: async () => changed });

  test.each([
    [
      "JavaScript",
      route,
      'import a from "../lib/a.js";\nimport url from "url";',
      { "src/lib/a.ts": 'export * from "@/db";', "src/db/index.ts": 'import "$lib/a";' },
      "src/url.ts",
    ],
    [
      "Python",
      "news/views.py",
      "from . import a\nfrom shop.b import (\n  c,\n)",
      { "news/a.py": "", "shop/b.py": "" },
      "shop/a.py",
    ],
    [
      "PHP",
      "web/news.php",
      "<?php use App\\Models\\Post; require __DIR__ . '/../db.php'; ?>",
      { "db.php": "", "app/Models/Post.php": "" },
      "app/Post.php",
    ],
    ["Hugo", LAYOUT, '{{ partial "recent" . }}', { "layouts/partials/recent.html": "" }, "layouts/partials/menu.html"],
    ["Liquid", "news.xml", "{% include recent.html %}", { "_includes/recent.html": "" }, "_includes/menu.html"],
    [
      "Nunjucks",
      "src/news.njk",
      '{% from "recent.njk" import recent %}',
      { "src/_includes/recent.njk": "" },
      "src/_includes/menu.njk",
    ],
    [
      "Jinja",
      "templates/news.xml",
      "{% extends 'maps/base.xml' %}",
      { "templates/maps/base.xml": "" },
      "templates/base.xml",
    ],
    [
      "Twig",
      "templates/maps/news.xml.twig",
      "{{ include('maps/recent.twig') }}",
      { "templates/maps/recent.twig": "" },
      "templates/recent.twig",
    ],
  ])("leads to the changed files that a generator imports in %s", async (_, generator, imports, imported, other) => {
    const files = { [generator]: `${imports}\n${HUGO}`, ...imported, [other]: "" };
    const [{ writtenAt, selectedBy }] = (await run(files, Object.keys(files))).findings;
    expect([writtenAt, selectedBy.generator.path]).toEqual([undefined, generator]);
    expect(selectedBy.changed.map(({ path }) => path)).toEqual(Object.keys(imported));
  });

  test("leads to the query of a route that calls the generator", async () => {
    const files = {
      "package.json": JSON.stringify({ dependencies: { astro: "1" } }),
      [route]: 'import xml from "../lib/xml";\nimport posts from "../lib/posts";\nexport const GET = () => xml(posts);',
      "src/lib/xml.ts": `export default () => \`${HUGO}\`;`,
      "src/lib/posts.ts": "",
    };
    const [{ selectedBy }] = (await run(files, ["src/lib/posts.ts"])).findings;
    expect([selectedBy.generator.path, selectedBy.changed[0].path]).toEqual(["src/lib/xml.ts", "src/lib/posts.ts"]);
  });

  test.each([
    ["one of five has no page", [1, 2, 3, 4], "", { selectedBy: { generator: { path: LAYOUT } } }],
    ["most have no page, which is a wrong URL", [1], "", { writtenAt: { line: lineOf(HUGO, "<loc>") } }],
    ["most are noindex, which the pages say", [1, 2, 3, 4, 5], '<meta name="robots" content="noindex">', {}],
  ])("is told from others where %s", async (_, built, head, expected) => {
    const pages = built.map((id) => [`dist/story/${id}.html`, `<html><head>${head}</head><body></body></html>`]);
    const files = { [LAYOUT]: HUGO, [OUT]: many(5), "dist/index.html": "<html></html>", ...Object.fromEntries(pages) };
    const [{ writtenAt, selectedBy }] = (await run(files, [])).findings;
    expect({ writtenAt, selectedBy }).toMatchObject({ writtenAt: undefined, selectedBy: undefined, ...expected });
  });

  test("names the generator if only the baseline shows it", async () => {
    const files = { [LAYOUT]: HUGO, [OUT]: many(1), "base/news.xml": many(9) };
    const { findings } = await run(files, [], { baseline: "base/news.xml" });
    expect(findings).toMatchObject([
      { rule: "baseline-articles-dropped", selectedBy: { generator: { path: LAYOUT } } },
    ]);
  });

  test.each([
    [
      "is named in the comment, with no annotation on the generator",
      old,
      /Check the code that selects the articles for .*news\.xml\.ts.* changes .*posts\.ts/,
      1,
    ],
    ["cannot show on a quiet day, and the comment says so", urlset(), /news-unchecked[^]*posts\.ts/, 1],
    ["costs no request where a headline tries the escaping", second({ title: "Fog &amp; frost" }), /^$/, 0],
  ])("%s", async (_, output, comment, requests) => {
    const asked = [];
    const github = await startGitHub(({ url }) => void asked.push(url));
    github.changed.push("src/lib/posts.ts");
    const files = { [route]: `import "../lib/posts";\n${HUGO}`, "src/lib/posts.ts": "", [OUT]: output };
    const { annotations } = await runAction(github, checkoutWith(files), { sitemaps: OUT });
    expect(github.comments[0]?.body ?? "").toMatch(comment);
    expect(annotations("").join()).not.toContain(`file=${route}`);
    expect(asked.filter((url) => url.includes("/files"))).toHaveLength(requests);
  });
});

describe("a fault of the template", () => {
  test.each([
    ["a date", badDates, "<news:publication_date>"],
    ["a host", many(3, { origin: "http://localhost" }), "<loc>"],
    ["an unescaped headline", second({ title: "Fog & frost" }), "<news:title>"],
    ["a namespace", many(3).replace("sitemap-news/0.9", "sitemap-news/0.8"), "<urlset"],
    ["blank space at the start", `\n${many(3)}`, "<?xml"],
  ])("in %s", async (_, output, needle) => {
    const content = { "content/story-2.md": `---\ntitle: Fog & frost\ndate: ${hoursAgo(300)}\n---\n` };
    expect(await pointer({ [LAYOUT]: HUGO, [OUT]: output, ...content })).toBe(`${LAYOUT}:${lineOf(HUGO, needle)}`);
  });

  test.each([
    ["web/public/news.xml", true],
    ["public/news.xml", true],
    ["news.xml", true],
    ["archive/news.xml", false],
    ["blog/public/news.xml", false],
  ])("is behind a committed %s only if that is of its project", async (sitemaps, isBehind) => {
    const files = { "web/hugo.toml": "", [`web/${LAYOUT}`]: HUGO, [sitemaps]: badDates };
    const line = `web/${LAYOUT}:${lineOf(HUGO, "<news:publication_date>")}`;
    expect(await pointer(files, { sitemaps })).toBe(isBehind ? line : undefined);
  });

  test.each([
    ["feeds/news.xml", "scripts/sitemap.py"],
    ["archive/news.xml", undefined],
  ])("in a script is behind a committed %s only if it names the folder", async (sitemaps, script) => {
    const code = `open("feeds/news.xml", "w").write(f"""${HUGO}""")`;
    const found = await pointer({ "scripts/sitemap.py": code, [sitemaps]: badDates }, { sitemaps });
    expect(found?.split(":")[0]).toBe(script);
  });

  test("that lacks an element is at its parent", async () => {
    const layout = HUGO.replace(/.*<news:language>.*\n/, "");
    expect(await pointer({ [LAYOUT]: layout, [OUT]: many(3, { language: null }) })).toBe(
      `${LAYOUT}:${lineOf(layout, "<news:publication>")}`,
    );
  });

  test.each([
    ["<!--", "-->"],
    ["{{/*", "*/}}"],
    ["{% comment %}", "{% endcomment %}"],
    ["{#", "#}"],
    ["{{--", "--}}"],
    ["<%#", "%>"],
    ["@*", "*@"],
  ])("is not between %s and %s", async (open, close) => {
    const layout = HUGO.replace(/.*<news:publication_date>.*\n/, `${open}\n$&${close}$&`);
    expect(await pointer({ [LAYOUT]: layout, [OUT]: badDates })).toBe(
      `${LAYOUT}:${lineOf(layout, "<news:publication_date>", 1)}`,
    );
  });

  test("is in a wrapped call, and not in a comment after code", async () => {
    const code = `add("news:news"); // not "news:publication_date" yet\nadd("news:publication");\nadd(\n  "news:publication_date",\n  date,\n);`;
    expect(await pointer({ "lib/a.js": code, [OUT]: badDates })).toBe("lib/a.js:4");
  });

  test("is not at a key of another object", async () => {
    const code = "image = {\n  loc: src,\n};\nadd(path, {\n  news: { publicationName: name },\n});";
    expect(await pointer({ "lib/a.js": code, [OUT]: many(3, { origin: "http://localhost" }) })).toBeUndefined();
  });

  test("is in neither of two branches", async () => {
    const layout = HUGO.replace(/.*<news:publication_date>.*\n/, "{{ if .A }}\n$&{{ else }}\n$&{{ end }}\n");
    expect(await pointer({ [LAYOUT]: layout, [OUT]: badDates })).toBeUndefined();
  });

  test("that only a fallback is free of is in the articles' block", async () => {
    const route = `${ROUTE.replace(/.*<news:language>.*\n/, "")}const fallback = \`${entry(1)}\`;`;
    expect(await pointer({ "lib/a.ts": route, [OUT]: many(3, { language: null }) })).toBe(
      `lib/a.ts:${lineOf(route, "<news:publication>")}`,
    );
  });

  test.each([
    [LAYOUT, { [`themes/plain/${LAYOUT}`]: HUGO }, OUT],
    ["lib/a.ts", { "lib/b.ts": `export default \`${badDates}\`;` }, OUT],
    ["de/news.xml", { "en/news.xml": HUGO }, "dist/de/news.xml"],
  ])("is in %s, not in its rival", async (path, rival, sitemaps) => {
    expect(await pointer({ [path]: HUGO, ...rival, [sitemaps]: badDates }, { sitemaps })).toBe(
      `${path}:${lineOf(HUGO, "<news:publication_date>")}`,
    );
  });

  test("is not in an error's fallback", async () => {
    const route = `const fallback = \`${entry(1, { date: "${now}" })}\`;\n${ROUTE}`;
    expect(await pointer({ "lib/a.ts": route, [OUT]: badDates })).toBe(
      `lib/a.ts:${lineOf(route, "<news:publication_date>", 1)}`,
    );
  });

  test.each([
    ["a library's key", { "next-sitemap.config.js": SETTING }, `next-sitemap.config.js:${lineOf(SETTING, "date:")}`],
    [
      "the module of the route that serves it",
      {
        ...using("astro"),
        "src/pages/news.xml.ts": 'import "../b.js";',
        "src/pages/news-sitemap.xml.ts": ROUTE,
        "src/b.ts": ROUTE,
      },
      `src/b.ts:${lineOf(ROUTE, "<news:publication_date>")}`,
    ],
    ["neither of two alike", { "lib/a.ts": ROUTE, "lib/b.ts": ROUTE }, undefined],
    ["no route of another path", { "src/pages/sport.xml.ts": ROUTE }, undefined],
  ])("is in %s", async (_, files, expected) => {
    expect(await pointer({ ...files, [OUT]: badDates })).toBe(expected);
  });

  test("in a committed file is in the script that writes it, and in no dead module", async () => {
    const options = { sitemaps: "public/news.xml" };
    expect(await pointer({ "scripts/a.js": ROUTE, "public/news.xml": badDates }, options)).toMatch(/^scripts\/a\.js:/);
    expect(
      await pointer({ ...using("next"), "lib/a.js": ROUTE, "public/news.xml": badDates }, options),
    ).toBeUndefined();
  });
});

test.each([
  ["content/story-2/index.md", '+++\ndate = "soon"\n+++', { date: "soon" }, 2],
  ["content/story-2.md", "\uFEFF---\r\ntitle: A\r\nlang: en-GB\r\n---", { language: "en-GB" }, 3],
  ["content/story-2.md", "---\ndate: 2026-03-10\n---", { title: "" }, 1],
  ["content/story-2.md", '---\ndate: 2026-03-10\ntitle: ""\n---', { title: "" }, 3],
  ["content/story-2.md", "---\ntitle: A\npubDate: 2026-03-20 09:00\n---", { date: "2026-03-20T09:00:00Z" }, 3],
  ["content/other.md", "---\nslug: story-2\ndate: soon\n---", { date: "soon" }, 3],
  ["content/other.md", "---\ndate: soon\ntitle: Ferry timetable changes, part 2\n---", { date: "soon" }, 2],
  ["content/Story 2.md", "Date: 2026-03-10\n\nText", { title: "" }, 1],
  ["content/story-2.md", '---\ntitle: "" # later\n---', { title: "" }, 2],
  ["content/story-2.md", "---\ncreated: soon\n---", { date: "soon" }, 2],
  ["content/story-2.json", '{\n  "title": "A",\n  "date": "soon"\n}', { date: "soon" }, 3],
  ["content/story-2.yml", "title: A\ndate: 'soon' # ask\n", { date: "soon" }, 2],
  ["content/story-2.adoc", "= A\n:date: soon\n\nText", { date: "soon" }, 2],
  ["content/story-2.org", "#+TITLE: A\n#+DATE: soon\n\nText", { date: "soon" }, 2],
  // The file is in order, so the template lost or spoilt the value.
  ["content/story-2.md", "---\ntitle: A\n---", { title: "" }, undefined],
  ["content/story-2.md", "---\ntitle: Fog & frost\n---", { title: "Fog &amp;amp; frost" }, undefined],
])("a fault of one article, in %s (%#)", async (path, text, fields, line) => {
  const expected = line ? `${path}:${line}` : `${LAYOUT}:${lineOf(HUGO, "<news:title>")}`;
  expect(await pointer({ [LAYOUT]: HUGO, [path]: text, [OUT]: second(fields) })).toBe(expected);
});

test.each([
  ["another slug", "---\nslug: other\ndate: soon\n---", "soon"],
  ["another headline", "---\ntitle: Unrelated\n---", ""],
])("a file with %s is not the article's", async (_, text, date) => {
  expect(await pointer({ [LAYOUT]: HUGO, "content/story-2.md": text, [OUT]: second({ date }) })).toContain(LAYOUT);
});

test.each([
  ["a date that is far from the listed one", "---\ndate: 2026-03-01\n---", { date: "2026-03-20T09:00:00Z" }],
  ["two dates", "---\ndate: 2026-03-20 09:00\npublished: true\n---", { date: "2026-03-20T09:00:00Z" }],
  ["a headline on the next line", "---\ntitle:\n  Fog\n---", { title: "" }],
])("an article's file with %s is not blamed", async (_, text, fields) => {
  expect(await pointer({ [LAYOUT]: HUGO, "content/story-2.md": text, [OUT]: second(fields) })).toContain(LAYOUT);
});

const BAD_DATE = "---\ndate: soon\n---";
const TITLED = "---\ndate: soon\ntitle: Ferry timetable changes, part 2\n---";

test.each([
  ["neither of two alike", { "a/story-2.md": BAD_DATE, "b/story-2.md": BAD_DATE }, undefined],
  ["the one with its headline", { "2026/story-2.md": BAD_DATE, "b/story-2.md": TITLED }, "b/story-2.md:2"],
  ["no page without front matter", { "a/story-2.html": "<p>Text</p>", "b/ferry.md": TITLED }, "b/ferry.md:2"],
])("an article's file is %s", async (_, files, expected) => {
  expect(await pointer({ ...files, [OUT]: second({ date: "soon" }) })).toBe(expected);
});

test("a fault that most articles have is the template's, though each article's file has the value", async () => {
  const posts = Object.fromEntries(range(3).map((id) => [`content/story-${id}.md`, BAD_DATE]));
  const output = urlset(range(3).map((id) => entry(id, { loc: `${SITE}/story-${id}/`, date: "soon" })));
  expect(await pointer({ [LAYOUT]: HUGO, ...posts, [OUT]: output })).toContain(LAYOUT);
});

test("a URL without a language leads to the original, not to a translation", async () => {
  const post = "---\ndate: soon\n---";
  const files = { "content/story-2.md": post, "content/story-2.de.md": post, [OUT]: second({ date: "soon" }) };
  expect(await pointer(files)).toBe("content/story-2.md:2");
});

test("of two files with one slug, the URL picks the article's", async () => {
  const post = "---\ndate: soon\n---";
  const files = {
    [LAYOUT]: HUGO,
    "content/2025/story-2.md": post,
    "content/2026/story-2.md": post,
    [OUT]: second({ date: "soon" }),
  };
  expect(await pointer(files)).toBe("content/2026/story-2.md:2");
});

test.each([
  ["public/robots.txt", "User-agent: *\nAllow: /news\nDisallow: /news.xml\n", 3],
  ["app/robots.ts", 'export default () => ({\n  allow: "/",\n  disallow: ["/a", "/news.xml"],\n});', 3],
])("a fault in robots.txt leads to %s", async (path, text, line) => {
  const files = { [path]: text, [OUT]: many(3), "dist/robots.txt": "User-agent: *\nDisallow: /news.xml\n" };
  expect(await pointer(files)).toBe(`${path}:${line}`);
});

test("GitHub gets paths relative to the sitemap's own checkout", async () => {
  const workspace = folderWith({
    [`head/${LAYOUT}`]: HUGO,
    [`head/${OUT}`]: badDates,
    [`base/${LAYOUT}`]: `\n${HUGO}`,
  });
  for (const args of [
    ["init", "-q"],
    ["add", "layouts"],
  ])
    execFileSync("git", args, { cwd: join(workspace, "head") });
  const env = { GITHUB_SERVER_URL: "https://git.example.org" };
  const run = await runAction(await startGitHub(), workspace, { sitemaps: "head/dist" }, undefined, env);
  const line = lineOf(HUGO, "<news:publication_date>");
  expect(run.annotations("error")).toEqual([expect.stringContaining(`file=${LAYOUT},line=${line}::`)]);
  expect(run.summary.match(/\]\([^)]*/g)).toEqual([
    `](https://git.example.org/gazette/site/blob/${COMMIT}/${LAYOUT}#L${line}`,
  ]);
});

test("two causes have two headings, and every file of a cause is named with its fix", async () => {
  const languages = ["en-GB", "de-AT", "fr-CA", "pt-BR", "es-MX"];
  const files = Object.fromEntries(
    languages.map((language, id) => [`dist/${id}/news.xml`, many(id ? 2 : 1000, { language })]),
  );
  const { stdout } = await command({ ...files, "dist/news.xml": many(2, { title: null, name: null }) }, [
    "--format",
    "markdown",
  ]);
  expect(new Set(stdout.match(/\*\*Required information.*?\*\*/g)).size).toBe(2);
  languages.forEach((language, id) =>
    expect(stdout).toMatch(new RegExp(`dist/${id}/news\\.xml:[^]*?(fix +|\`)${language.slice(0, 2)}\\b`)),
  );
});
