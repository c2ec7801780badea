// Whether the listed URLs are the ones that the pages call their own.
import { isProduction } from "../model/deployment.js";
import type { Page } from "../model/page.js";
import { groupBy, mostCommon } from "../shared/collections.js";
import { isDevelopmentOrigin, isSameSite, isUrl } from "../shared/hosts.js";
import { quotePath, say } from "../shared/message.js";
import { pageKeyOf, pathOf, percentDecoded, slugOf } from "../shared/paths.js";
import { digits } from "../shared/text.js";
import type { Rule } from "./support/rule.js";

const FEWEST_FOR_A_PATTERN = 3;

/** Of `https://pr-1.host.app`, it is `host.app`. */
const parentDomainOf = (origin: string): string => origin.slice(origin.indexOf(".") + 1);

/** The canonical URL of a page, as the public site will write it. */
function canonicalOf({ facts, article: { loc, address }, place, deployment }: Page): URL | undefined {
  const named = facts?.canonical ? URL.parse(facts.canonical, loc.text) : null;
  if (!named || !isUrl(named.origin)) return undefined;
  if (!place.origin || isProduction(deployment)) return named;
  // A preview may write its own host into the sitemap or into its pages, and production's into the other.
  const isOnPreview =
    address.origin === place.origin
      ? slugOf(pathOf(named)) === slugOf(address.path)
      : isDevelopmentOrigin(named.origin) || parentDomainOf(named.origin) === parentDomainOf(place.origin);
  const origin = isOnPreview && !isSameSite(named.origin, address.origin) ? address.origin : named.origin;
  // It may also write its own base path.
  return new URL(
    origin + (named.origin === place.origin && pathOf(named) === place.path ? address.path : pathOf(named)),
  );
}

/** The canonical URL of a page, if that is not the listed one. */
function otherCanonicalOf(page: Page): URL | undefined {
  const { origin, path } = page.article.address;
  const canonical = canonicalOf(page);
  const isListed = canonical?.origin === origin && percentDecoded(pathOf(canonical)) === percentDecoded(path);
  return isListed ? undefined : canonical;
}

/** Pages may inherit the canonical URL of the home page or of their section, which is no URL to list. */
const suggestionFor = ({ article: { address } }: Page, own: URL): string | undefined =>
  pageKeyOf(pathOf(own)).includes(slugOf(address.path)) ? own.href : undefined;

const articleNotCanonical: Rule = {
  id: "article-not-canonical",
  severity: "warning",
  basis: "Google",
  title: "An article has another address than the one listed",
  pages({ listed }, report) {
    for (const page of listed) {
      const where = { in: page.file, at: page.article.loc };
      const canonical = otherCanonicalOf(page);
      if (page.redirect) {
        const message = say`The URL redirects to ${quotePath(page.redirect.to)}. List the address that Google should show.`;
        report({ ...where, message });
      } else if (canonical) {
        const message = say`The page names ${quotePath(canonical.href)} as its canonical URL. List that one, or correct the page.`;
        report({ ...where, message, suggestion: suggestionFor(page, canonical) });
      }
    }
  },
};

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
  basis: "Google",
  title: "Most listed URLs are not the articles' own",
  writtenIn: "generator",
  hides: [articleNotCanonical.id],
  pages({ listed }, report) {
    const read = listed.filter(({ facts, redirect }) => facts ?? redirect);
    for (const pages of groupBy(read, ({ file }) => file.source).values()) {
      const wrong = pages.flatMap((page) => {
        const own = page.redirect?.hasMoved ? new URL(page.redirect.to) : otherCanonicalOf(page);
        return own ? { page, own, difference: describeDifference(page, own) } : [];
      });
      const pattern = mostCommon(wrong.map(({ difference }) => difference));
      const example = wrong.find(({ difference }) => difference === pattern);
      if (!example || wrong.length < FEWEST_FOR_A_PATTERN || 2 * wrong.length <= pages.length) continue;
      const { page, own, difference } = example;
      const { file, article } = page;
      const does = page.redirect ? "redirects to" : "has the canonical URL";
      const message = say`The listed URLs ${difference}: ${quotePath(article.loc.text)} ${does} ${quotePath(own.href)}. That is so for ${digits(wrong.length)} of the ${digits(pages.length)} pages read. Google shows only canonical URLs, so the sitemap and the pages must agree.`;
      const covers = { in: [file], element: "loc" };
      report({ in: file, at: article.loc, article: null, message, suggestion: suggestionFor(page, own), covers });
    }
  },
};

export const CANONICAL_RULES: Rule[] = [newsNotCanonical, articleNotCanonical];
