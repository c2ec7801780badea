// The tags that Google defined in 2011 and later retired. They never block.
import { childOf, type Element, type ParsedSitemap } from "../model/sitemap.js";
import { type Message, quote, say } from "../shared/message.js";
import { alternatives, misspellingOf, tag } from "../shared/text.js";
import { RETIRED } from "../sitemap/schema/faults.js";
import type { Rule } from "./support/rule.js";

const ACCESS = ["Subscription", "Registration"];
const GENRES = ["PressRelease", "Satire", "Blog", "OpEd", "Opinion", "UserGenerated"];
const MOST_TICKERS = 5;

const itemsOf = (list: string): string[] => list.split(",", 100).map((item) => item.trim());

/** What the old definition asked for, and the corrected value, when the value breaks it. */
function checkOldDefinition({ name, text }: Element): [expected: Message, suggestion?: string | undefined] | undefined {
  if (name === "news:access" && !ACCESS.includes(text)) return [alternatives(ACCESS), misspellingOf(text, ACCESS)];
  if (name === "news:genres" && !itemsOf(text).every((genre) => GENRES.includes(genre))) {
    const meant = itemsOf(text).map((genre) => misspellingOf(genre, GENRES));
    return [`a comma list of ${alternatives(GENRES)}`, meant.includes(undefined) ? undefined : meant.join(", ")];
  }
  if (name === "news:stock_tickers") {
    const tickers = itemsOf(text);
    if (tickers.length > MOST_TICKERS || !tickers.every((ticker) => /^[^\s:]+:[^\s:]+$/.test(ticker)))
      return [say`at most five of the form "EXCHANGE:SYMBOL"`];
  }
  return undefined;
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
      const [expected, suggestion] = (element.text && !element.refused ? checkOldDefinition(element) : undefined) ?? [];
      if (expected)
        report({
          at: element,
          message: say`${tag(element.tag)} is ${quote(element.text, 60)}. While Google read it, it had to be ${expected}.`,
          suggestion,
        });
    });
  },
};

export const RETIRED_TAG_RULES: Rule[] = [newsDeprecatedTag, newsLegacyValue];
