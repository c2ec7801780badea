import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { GENERATED } from "../scripts/generated.js";
import { command } from "./support/gate.js";
import { NOW, SITE } from "./support/sitemaps.js";

test.each(Object.keys(GENERATED))("%s agrees with the table of options (npm run docs)", (path) => {
  expect(readFileSync(path, "utf8")).toBe(GENERATED[path]);
});

const ASTRO = "examples/astro";

/** Stands in for `astro build`: it runs the route on the example's articles, and writes a page for each. */
async function buildWith(route) {
  const articles = readdirSync(`${ASTRO}/src/content/articles`).map((name) => {
    const { title, date } = parse(readFileSync(`${ASTRO}/src/content/articles/${name}`, "utf8").split("---")[1]);
    return { id: basename(name, ".md"), data: { title, date: new Date(date) } };
  });
  const { code } = transformSync(route, { loader: "ts", format: "cjs" });
  const module = {};
  const require = () => ({ getCollection: (_, isWanted) => articles.filter(isWanted) });
  runInNewContext(code, { module, require, URL, Response, process: { env: { SITE_NOW: NOW } } });
  const pages = articles.map(({ id, data }) => {
    const jsonLd = JSON.stringify({ "@type": "NewsArticle", headline: data.title, datePublished: data.date });
    return [`dist/articles/${id}/index.html`, `<html><script type="application/ld+json">${jsonLd}</script></html>`];
  });
  const answer = await module.exports.GET({ site: SITE });
  return { ...Object.fromEntries(pages), "dist/news-sitemap.xml": await answer.text() };
}

test("the README shows the comment for the Astro example with wrong URLs", async () => {
  const path = "src/pages/news-sitemap.xml.ts";
  const route = readFileSync(`${ASTRO}/${path}`, "utf8").replace("/articles/", "/article/");
  const { stdout } = await command({ [path]: route, ...(await buildWith(route)) }, ["--format", "markdown"]);
  const quoted = stdout
    .trim()
    .replace(/\[([\w-]+)\]\(.*?\)/g, "`$1`")
    .replace(/^/gm, "> ")
    .replace(/ $/gm, "");
  expect(readFileSync("README.md", "utf8")).toContain(quoted);
});

const PAGES = ["README.md", "CHANGELOG.md", ...readdirSync("docs").map((name) => `docs/${name}`)];
const proseOf = (page) => readFileSync(page, "utf8").replace(/^```[^]*?^```$/gm, "");

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every relative link leads to a file, and to a heading in it", () => {
  const broken = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
