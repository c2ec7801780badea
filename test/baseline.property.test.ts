import fc from "fast-check";
import { expect, test } from "vitest";
import { articles, BLOCKING, runs, sitemapOf } from "./support/arbitrary.js";
import { gate } from "./support/gate.js";

const judge = (before, after, options = {}) =>
  gate({ "base/news.xml": before, "news.xml": after }, { baseline: "base", ...options });

test("a parsable sitemap compared with itself never blocks", async () => {
  const defect = fc.constantFrom(
    (xml) => xml,
    (xml) => `\n${xml}`,
    (xml) => xml.replace("http://www.google", "https://www.google"),
    (xml) => xml.replace("UTF-8", "latin1"),
  );
  await fc.assert(
    fc.asyncProperty(articles, defect, async (list, spoil) => {
      const xml = spoil(sitemapOf(list));
      const { result, findings, baseline } = await judge(xml, xml, { "fail-on": "warning", "min-articles": 4 });
      expect([result, findings.filter(({ known }) => !known), baseline.fixed]).toEqual(["pass", [], []]);
    }),
    runs(30),
  );
});

test("one new fault always blocks", async () => {
  await fc.assert(
    fc.asyncProperty(articles, fc.nat(), fc.constantFrom(...BLOCKING), async (list, pick, fault) => {
      const at = pick % (list.length + 1);
      const withArticle = (fields) => sitemapOf(list.toSpliced(at, 0, fields));
      expect((await judge(withArticle({}), withArticle(fault))).result).toBe("fail");
    }),
    runs(30),
  );
});
