// The tags that Google defined in 2011 and later retired. They never block.
import { childOf, type Element, type ParsedSitemap } from "../model/sitemap.js";
import { type Message, quote, say } from "../shared/message.js";
import { alternatives, tag } from "../shared/text.js";
import { RETIRED } from "../sitemap/schema/faults.js";
import type { Rule } from "./support/rule.js";

const ACCESS = ["Subscription", "Registration"];
const GENRES = ["PressRelease", "Satire", "Blog", "OpEd", "Opinion", "UserGenerated"];
const MOST_TICKERS = 5;

/** What the old definition asked for, if the value breaks it. */
function checkOldDefinition({ name, text }: Element): Message | undefined {
  const items = text.split(",", 100).map((item) => item.trim());
  if (name === "news:access" && !ACCESS.includes(text)) return alternatives(ACCESS);
  if (name === "news:genres" && !items.every((genre) => GENRES.includes(genre)))
    return `a comma list of ${alternatives(GENRES)}`;
  const areTickers = items.length <= MOST_TICKERS && items.every((item) => /^[^\s:]+:[^\s:]+$/.test(item));
  return name === "news:stock_tickers" && !areTickers ? say`at most five of the form "EXCHANGE:SYMBOL"` : undefined;
}

function forEachRetired({ entryElements }: ParsedSitemap, visit: (element: Element) => void): void {
  for (const entry of entryElements) {
    for (const element of childOf(entry, "news:news")?.children ?? [])
      if (RETIRED.includes(element.name)) visit(element);
  }
}

const newsDeprecatedTag: Rule = {
  id: "news-deprecated-tag",
  severity: "notice",
  writtenIn: "generator",
  title: "A tag is no longer used",
  file(sitemap, report) {
    forEachRetired(sitemap, (element) =>
      report({ at: element, message: `Google ignores ${tag(element.tag)}. It does no harm, and can be removed.` }),
    );
  },
};

const newsLegacyValue: Rule = {
  id: "news-legacy-value",
  severity: "notice",
  writtenIn: "generator",
  title: "A retired tag breaks its old definition",
  file(sitemap, report) {
    forEachRetired(sitemap, (element) => {
      const expected = element.text && !element.refused && checkOldDefinition(element);
      if (!expected) return;
      const message = say`${tag(element.tag)} is ${quote(element.text, 60)}. While Google read it, it had to be ${expected}.`;
      report({ at: element, message });
    });
  },
};

export const RETIRED_TAG_RULES: Rule[] = [newsDeprecatedTag, newsLegacyValue];
