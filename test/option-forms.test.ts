// The forms that an option's value takes in the library and in the file.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { readConfigFile } from "../src/config/file.js";
import { valuesOf } from "../src/config/parse.js";
import { check, checkSitemap } from "../src/index.js";
import { many } from "./support/sitemaps.js";

const fromFile = (text) => readConfigFile({ source: "a.yml", text }, ["news-stale"], () => true);

test.each([
  ["site", new Set([new URL("https://a.example")]), ["https://a.example/"]],
  ["sitemaps", pathToFileURL("a b.xml"), [resolve("a b.xml")]],
  ["rules", new Map([["news-stale", "off"]]), ["news-stale: off"]],
  ["headers", new Headers({ a: "b" }), ["a: b"]],
  ["min-articles", 9n, ["9"]],
])("%s is read from any usual type", (name, value, items) => {
  expect(valuesOf(name, value)).toEqual(items);
});

test.each([
  ["sitemaps", Promise.resolve("news.xml")],
  ["exclude", /old/],
  ["site", () => "https://a.example"],
  ["headers", { "x-bypass": undefined }],
  ["ignore", "news-stale !news.xml"],
])("an unusable %s gives no verdict", async (name, value) => {
  expect(await check({ [name]: value })).toMatchObject({
    result: "error",
    error: expect.stringContaining(`"${name}"`),
  });
});

test("a sitemap may be an ArrayBuffer, and the options null", async () => {
  expect((await checkSitemap(new TextEncoder().encode(many(2)).buffer, null)).counts.articles).toBe(2);
});

test("YAML's null means the default, unless it is quoted", () => {
  expect(fromFile("~")).toEqual({});
  expect(fromFile('site: ~\nmax-age: null\npublication-name: "null"')).toEqual({
    site: [],
    "max-age": [],
    "publication-name": ["null"],
  });
});

test("the file is refused in silence for a template, and for a list where one value goes", () => {
  const warn = vi.spyOn(process, "emitWarning");
  expect(() => fromFile("site: {{ x }}")).toThrow("a.yml:1");
  expect(() => fromFile("fail-on: [error, never]")).toThrow("one value");
  expect(warn).not.toHaveBeenCalled();
});
