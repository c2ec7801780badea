// Whether the listed URLs are the ones that the pages call their own.
import type { Page } from "../model/page.js";
import { groupBy, mostCommon } from "../shared/collections.js";
import { isSameSite } from "../shared/hosts.js";
import { quotePath, say } from "../shared/message.js";
import { pageKeyOf, pathOf, percentDecoded, slugOf } from "../shared/paths.js";
import { digits } from "../shared/text.js";
import type { Rule } from "./support/rule.js";

const FEWEST_FOR_A_PATTERN = 3;

/** Pages may inherit the canonical URL of the home page or of their section, which is no URL to list. */
const suggestionFor = ({ article: { address } }: Page, own: URL): string | undefined =>
  pageKeyOf(pathOf(own)).includes(slugOf(address.path)) ? own.href : undefined;

const articleNotCanonical: Rule = {
  id: "article-not-canonical",
  severity: "warning",
  title: "An article has another address than the one listed",
  pages({ listed }, report) {
    for (const page of listed) {
      if (page.state !== "moved") continue;
      const message = page.isRedirect
        ? say`The URL redirects to ${quotePath(page.to)}. List the address that Google should show.`
        : say`The page names ${quotePath(page.to)} as its canonical URL. List that one, or correct the page.`;
      const suggestion = page.isRedirect ? undefined : suggestionFor(page, new URL(page.to));
      report({ in: page.file, at: page.article.loc, message, suggestion });
    }
  },
};

const withoutIndex = (url: string): string => percentDecoded(url).replace(/\/index\.html?$/, "/");

/** Completes "The listed URLs …". */
function describeDifference(page: Page, own: URL): string {
  const { origin, path } = page.article.address;
  const [listed, meant] = [percentDecoded(path), percentDecoded(pathOf(own))];
  if (!suggestionFor(page, own)) return "lead to pages that name a quite different URL";
  if (origin !== own.origin) return origin.endsWith(`//${own.host}`) ? "have another scheme" : "have another host";
  if (`${listed}/` === meant) return "lack the slash at the end";
  if (listed === `${meant}/`) return "have a slash too many at the end";
  return pageKeyOf(listed) === pageKeyOf(meant) ? "have another ending" : "have another path";
}

const newsNotCanonical: Rule = {
  id: "news-not-canonical",
  severity: "error",
  title: "Most listed URLs are not the articles' own",
  writtenIn: "generator",
  fewestArticles: FEWEST_FOR_A_PATTERN,
  pages({ listed }, report) {
    const read = listed.filter(({ state }) => state === "article" || state === "moved");
    for (const pages of groupBy(read, ({ file }) => file.source).values()) {
      const hasOwnArticles = pages.some(({ state }) => state === "article");
      const wrong = pages.flatMap((page) => {
        if (page.state !== "moved" || page.isDisputed) return [];
        const own = new URL(page.to);
        const isWireCopy = hasOwnArticles && !page.isRedirect && !isSameSite(own.origin, page.article.address.origin);
        const isOtherSpelling = withoutIndex(own.href) === withoutIndex(page.article.loc.text);
        return isWireCopy || isOtherSpelling ? [] : { page, own, difference: describeDifference(page, own) };
      });
      const pattern = mostCommon(wrong.map(({ difference }) => difference));
      const example = wrong.find(({ difference }) => difference === pattern);
      if (!example || wrong.length < FEWEST_FOR_A_PATTERN || 2 * wrong.length <= pages.length) continue;
      const { page, own, difference } = example;
      const { file, article } = page;
      const does = page.isRedirect ? "redirects to" : "has the canonical URL";
      const message = say`The listed URLs ${difference}: ${quotePath(article.loc.text)} ${does} ${quotePath(own.href)}. That is so for ${digits(wrong.length)} of the ${digits(pages.length)} pages read. Google shows only canonical URLs, so the sitemap and the pages must agree.`;
      const hides = [{ rules: [articleNotCanonical.id], in: [file] }];
      report({ in: file, at: article.loc, article: null, message, suggestion: suggestionFor(page, own), hides });
    }
  },
};

export const CANONICAL_RULES: Rule[] = [newsNotCanonical, articleNotCanonical];
