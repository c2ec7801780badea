// What a reviewer reads, beyond the golden files.
import { expect, test } from "vitest";
import { checkoutWith, command } from "./support/gate.js";
import { many, single, urlset } from "./support/sitemaps.js";

const FORMATS = ["text", "markdown"];
const shown = async (files, format, ...args) =>
  (await command(checkoutWith(files), ["--format", format, ...args])).stdout;

test.each(FORMATS)("%s names ten of a cause's articles", async (format) => {
  const output = await shown({ "public/news.xml": many(14, { language: "english" }) }, format);
  expect(output.match(/\/story\/\d+/g)).toHaveLength(10);
  expect(output).toContain("and 4 more");
});

test.each(FORMATS)("%s gives no position or excerpt for a whole file", async (format) => {
  const output = await shown({ "public/news.xml": urlset(), "public/news-2.xml.gz": "" }, format);
  expect(output).toContain("sitemap-empty");
  expect(output).not.toMatch(/(?:xml|gz):\d|<urlset xmlns/);
});

test.each(FORMATS)("%s shows the root element where that is at fault", async (format) => {
  const output = await shown({ "public/news.xml": single().replace("sitemap-news/0.9", "sitemap-news/1.0") }, format);
  expect(output).toMatch(/news\.xml:2:\d/);
});

test.each(FORMATS)("%s shows one line to change, and one reason to skip, once", async (format) => {
  const edition = many(2, { date: "10.03.2026" });
  const template = single({ loc: "{{ url }}", date: "{{ date }}", title: "{{ title }}" });
  const editions = { "public/en/news.xml": edition, "public/fr/news.xml": edition };
  const output = await shown({ ...editions, "layouts/news.xml": template }, format);
  expect(output.match(/layouts\/news\.xml:\d+/g)).toHaveLength(1);
  expect(output).toMatch(/en\/news\.xml:\d.*fr\/news\.xml:\d/);
  const templates = { "layouts/news.xml": template, "layouts/sport/news.xml": template };
  expect((await shown({ ...editions, ...templates }, format)).match(/unrendered template/g)).toHaveLength(1);
});

test.each(FORMATS)("%s shows a started server's URLs as paths", async (format) => {
  const xml = JSON.stringify(many(2, { origin: "http://OWN", language: "english" }));
  const server = `require("node:http").createServer(({ url, headers }, response) =>
    response.writeHead(url === "/news-sitemap.xml" ? 200 : 404).end(${xml}.replaceAll("OWN", headers.host)),
  ).listen(process.env.PORT, "127.0.0.1");`;
  const output = await shown({ "server.cjs": server }, format, "--start", `"${process.execPath}" server.cjs`);
  expect(output).toMatch(/\/news-sitemap\.xml:\d[^]* \/story\/2/);
  expect(output).not.toContain("127.0.0.1");
});
