import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { GENERATED } from "../scripts/generated.js";
import { command } from "./support/gate.js";
import { NOW } from "./support/sitemaps.js";

test.each(Object.keys(GENERATED))("%s agrees with the table of options (npm run docs)", (path) => {
  expect(readFileSync(path, "utf8")).toBe(GENERATED[path]);
});

/** Stands in for `astro build`: it gives the test articles to the route, and writes its answer. */
const buildWith = (route) => `
  import fs from "node:fs";
  const getCollection = (name, isWanted) =>
    JSON.parse(fs.readFileSync(process.env.NEWS_SITEMAP_ARTICLES))
      .map(({ slug, title, published }) => ({ id: slug, data: { title, date: new Date(published) } }))
      .filter(isWanted);
  ${transformSync(route, { loader: "ts" }).code.replace(/^import .*/, "")}
  fs.mkdirSync("dist");
  fs.writeFileSync("dist/news-sitemap.xml", await (await GET({ site: "https://news.example.org" })).text());`;

test("the README shows the comment that a rehearsal gives for a missing escape", async () => {
  const path = "src/pages/news-sitemap.xml.ts";
  const route = readFileSync(`examples/astro/${path}`, "utf8").replace("escapeXml(data.title)", "data.title");
  const files = { [path]: route, "node_modules/astro/build.mjs": buildWith(route) };
  const args = ["--rehearse", "node node_modules/astro/build.mjs", "--format", "markdown"];
  const { stdout } = await command(files, args, { SITE_NOW: NOW });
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
