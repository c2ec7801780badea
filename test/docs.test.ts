import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GENERATED } from "../scripts/generated.js";
import { command } from "./support/gate.js";
import { many } from "./support/sitemaps.js";

test.each(Object.keys(GENERATED))("%s agrees with the table of options (npm run docs)", (path) => {
  expect(readFileSync(path, "utf8")).toBe(GENERATED[path]);
});

test("the README shows the comment that a broken template gets", async () => {
  const route = "src/pages/news-sitemap.xml.ts";
  const files = {
    [route]: readFileSync(`examples/astro/${route}`, "utf8").replace("toISOString", "toUTCString"),
    "dist/news-sitemap.xml": many(3, { date: "Tue, 10 Mar 2026 08:30:00 GMT" }),
  };
  const { stdout } = await command(files, ["--format", "markdown"]);
  const quoted = stdout
    .trim()
    .replace(/\[([\w-]+)\]\(.*?\)/g, "`$1`")
    .replace(/^/gm, "> ")
    .replace(/ $/gm, "");
  expect(readFileSync("README.md", "utf8")).toContain(quoted);
});
