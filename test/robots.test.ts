// robots.txt, read as Google's parser reads it.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readRobotsTxt } from "../src/robots/read.js";
import { gate } from "./support/gate.js";
import { html, serve } from "./support/server.js";
import { many, range, single, SITE } from "./support/sitemaps.js";

const read = (content) => readRobotsTxt(Buffer.from(content));
const bytes = (text) => Buffer.from(text, "latin1");
const forAll = (...lines) => ["User-agent: *", ...lines].join("\n");

describe("the line that blocks a path", () => {
  test.each([
    ["no colon", "User-agent *\nDisallow\t/desk", "/desk/1", 2],
    ["no colon and three words", forAll("Disallow /desk too"), "/desk", undefined],
    ...["Dissallow", "dissalow", "DISALOW", "Diasllow", "Disallaw", "Disallowed"].map((key) => [
      key,
      forAll(`${key}: /desk`),
      "/desk",
      2,
    ]),
    ["a misspelling that is not forgiven", forAll("Disallow: /", "Alow: /desk"), "/desk", 2],
    ...["User agent", "Useragent"].map((key) => [
      key,
      forAll("Allow: /a", `${key}: Other`, "Disallow: /"),
      "/desk",
      undefined,
    ]),
    ...["\xef", "\xef\xbb", "\xef\xbb\xbf"].map((mark) => [
      `${mark.length} bytes of a mark`,
      bytes(mark + forAll("Disallow: /")),
      "/",
      2,
    ]),
    ["a byte-order mark further down", forAll("\ufeffDisallow: /"), "/", undefined],
    ["every kind of line end", "User-agent: *\r\r\n\nDisallow: /desk # why", "/desk", 4],
    ["a rule before any agent", "Disallow: /\nUser-agent: *", "/", undefined],
    ["an empty rule", forAll("Disallow:"), "/", undefined],
    ["the folder of an allowed index.html", forAll("Disallow: /", "Allow: /desk/index.html"), "/desk/", undefined],
    ["the rest of that folder", forAll("Disallow: /", "Allow: /desk/index.html"), "/desk/1", 2],
    ["the folder of a disallowed index.html", forAll("Disallow: /desk/index.html"), "/desk/", undefined],
    ["a digit after the name", "User-agent: googlebot2\nDisallow: /", "/", 2],
    ["a longer name", "User-agent: Googlebot-Image\nDisallow: /", "/", undefined],
    ["a star that starts a name", "User-agent: *bot\nDisallow: /", "/", undefined],
    ["agents parted by other lines", forAll("Crawl-delay: 1", "Sitemap: /a", "User-agent: b", "Disallow: /"), "/", 5],
    ["two groups for one agent", forAll("Disallow: /a", "User-agent: *", "Disallow: /b"), "/b", 4],
    ["brackets and a bar", forAll("Disallow: /*?tag[]=a|b"), "/desk?tag[]=a|b", 2],
    ["brackets are no class", forAll("Disallow: /[ab]|/a"), "/a", undefined],
    ...["/a^b", "/a%5Eb"].map((path) => [path, forAll("Disallow: /a^b"), path, 2]),
    ["a letter that ends in the byte A0", forAll("Disallow: /città$", "Allow: /città"), "/citt%C3%A0", 2],
    ["escapes in either case", forAll("Disallow: /%c3%A9"), "/%C3%a9", 2],
    ["bytes that are not UTF-8", bytes(forAll("Disallow: /caf\xe9")), "/caf%E9", 2],
    ["an escaped letter is not the letter", forAll("Disallow: /%64esk"), "/desk", undefined],
    ["length after escaping", forAll("Allow: /*/abc", "Disallow: /é/"), "/%C3%A9/abc", 3],
    ["a tie", forAll("Disallow: /desk", "Allow: /des*"), "/desk", undefined],
    ["the end of a long line", forAll(`Disallow: /desk${" ".repeat(16_648)}x`), "/desk", 2],
    ["a line just short enough", forAll(`Disallow: /desk${" ".repeat(16_647)}x`), "/desk", undefined],
    ["a pattern made to backtrack", forAll(`Disallow: /${"*a".repeat(200)}b`), `/${"a".repeat(1900)}`, undefined],
  ])("%s", (_, content, path, line) => {
    expect(read(content).blockOf(path, "Googlebot")?.line).toBe(line);
  });

  test.each([
    [["*", "Googlebot", "Googlebot-News"], 6],
    [["*", "Googlebot"], 4],
    [["*", "Other"], 2],
  ])("for Googlebot-News among %j", (agents, line) => {
    const robots = read(agents.map((agent) => `User-agent: ${agent}\nDisallow: /\n`).join(""));
    expect(robots.blockOf("/", "Googlebot-News").line).toBe(line);
  });

  test("a last group without rules allows everything, for its crawler alone", () => {
    const { blockOf } = read(forAll("Disallow: /", "User-agent: Googlebot-News"));
    expect([blockOf("/", "Googlebot-News"), blockOf("/", "Googlebot").line]).toEqual([undefined, 2]);
  });

  test("among thousands", () => {
    const { blockOf } = read(forAll(...range(15_000).map((_, n) => `Disallow: /*/story-${n}$`)));
    expect(blockOf("/desk/story-14000", "Googlebot").line).toBe(14_002);
  });

  test("is the one that trying each pattern in turn gives", () => {
    const word = fc.string({ unit: fc.constantFrom(..."ab/*$"), maxLength: 6 }).map((rest) => `/${rest}`);
    const expression = (pattern) => new RegExp(`^${pattern.replace(/\$(?!$)/g, "\\$").replaceAll("*", ".*")}`);
    const property = fc.property(fc.array(fc.tuple(fc.boolean(), word)), word, (rules, path) => {
      const weights = rules.map(([allows, pattern]) =>
        expression(pattern).test(path) ? pattern.length * 2 + allows : 0,
      );
      const most = Math.max(0, ...weights);
      const robots = read(forAll(...rules.map(([allows, pattern]) => `${allows ? "Allow" : "Disallow"}: ${pattern}`)));
      expect(robots.blockOf(path, "Googlebot")?.line).toBe(
        most && most % 2 === 0 ? weights.indexOf(most) + 2 : undefined,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 2_000 });
  });
});

test("places count characters, and values are shown as written", () => {
  const robots = read("\ufeff# é\nSite-map: /é.xml\nSITEMAP /b.xml\nSitemap:\nUser-agent: *\nDisallow: /é");
  const at = (words) => robots.content.text.indexOf(words);
  expect(robots.sitemapLines).toEqual([
    { url: "/é.xml", offset: at("Site-map") },
    { url: "/b.xml", offset: at("SITEMAP") },
  ]);
  expect(robots.blockOf("/é", "Googlebot")).toEqual({ line: 6, offset: at("Disallow"), pattern: "/é" });
});

test.each([
  ["just within", 500 * 1024, ["robots-blocks-sitemap"]],
  ["past", 501 * 1024, []],
])("a rule %s 500 KiB", async (_, size, expected) => {
  const head = `Sitemap: ${SITE}/news.xml\nUser-agent: *\n`;
  const rule = "\nDisallow: /*.xml$";
  const robots = head.padEnd(size - rule.length, "#") + rule;
  expect((await gate({ "news.xml": single(), "robots.txt": robots })).rules).toEqual(expected);
});

describe("a robots.txt that is HTML", () => {
  const visit = async (path, bodyFor) => {
    const site = await serve((origin) => ({
      "/robots.txt": html(`<!doctype html><html><body><pre>\n${bodyFor(origin)}\n</pre></body></html>`),
      "/odd.xml": many(2, { origin }),
    }));
    return gate({}, { sitemaps: site.origin + path });
  };

  test("has its rules obeyed", async () => {
    expect((await visit("/odd.xml", () => forAll("Disallow: /odd"))).rules).toContain("robots-blocks-sitemap");
  });

  test("has its Sitemap lines followed", async () => {
    expect((await visit("", (origin) => `Sitemap: ${origin}/odd.xml`)).sources).toEqual([
      expect.stringMatching(/odd\.xml$/),
    ]);
  });

  test("is none when it is only a page", async () => {
    expect(
      (await visit("/odd.xml", () => "Allow cookies\nSitemap page\nsitemap: true,\nuserAgent: ua,")).rules,
    ).toEqual([]);
  });
});
