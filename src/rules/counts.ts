// How many articles there are.
import { LIMITS } from "../shared/limits.js";
import { articlesOf, wasRead } from "../model/site.js";
import { FOREIGN } from "../model/sitemap.js";
import { digits, plural } from "../shared/text.js";
import { originOf, type Rule } from "./support/rule.js";

const newsTooMany: Rule = {
  id: "news-too-many",
  severity: "error",
  basis: "Google",
  title: "The file has too many articles",
  file({ articles, offset }, flag) {
    if (articles.length <= LIMITS.articles) return;
    const message = `The file has ${digits(articles.length)} articles, and Google allows ${digits(LIMITS.articles)}. Split it, and list the parts in an index.`;
    flag({ element: "", offset, message });
  },
};

const newsTooFew: Rule = {
  id: "news-too-few",
  severity: "error",
  basis: "Option",
  title: "There are too few articles",
  run(sitemaps, flag, { settings }) {
    const [first] = sitemaps;
    const count = sitemaps.reduce((sum, sitemap) => sum + articlesOf(sitemap).length, 0);
    // A file that could not be read has an unknown number, and its own finding.
    if (!first || count >= settings["min-articles"] || !sitemaps.every(wasRead)) return;
    const message = `Found ${plural(count, "article")} in ${plural(sitemaps.length, "sitemap")}, and "min-articles" asks for ${digits(settings["min-articles"])}.`;
    flag(originOf(first), { element: "", offset: first.sitemap?.offset, message });
  },
};

const sitemapEmpty: Rule = {
  id: "sitemap-empty",
  severity: "notice",
  basis: "Google",
  title: "The sitemap is empty",
  file({ kind, entries, violations, offset }, flag) {
    if (kind !== "urlset" || entries.length || violations.some((violation) => violation.kind === "unexpected")) return;
    flag({
      element: "",
      offset,
      message: "The sitemap lists no URL. That is harmless on a quiet day, though Search Console may complain.",
    });
  },
};

const newsNearLimit: Rule = {
  id: "news-near-limit",
  severity: "warning",
  basis: "Ours",
  title: "The file is nearly full",
  file({ articles: { length }, offset }, flag) {
    if (length < 0.9 * LIMITS.articles || length > LIMITS.articles) return;
    const risk =
      length === LIMITS.articles
        ? "exactly Google's limit, which suggests that the rest were cut off"
        : `and a busy day would pass Google's limit of ${digits(LIMITS.articles)}`;
    flag({
      element: "",
      offset,
      message: `The file has ${digits(length)} articles, ${risk}. Split it, and list the parts in an index.`,
    });
  },
};

const newsNone: Rule = {
  id: "news-none",
  severity: "warning",
  basis: "Ours",
  title: "The news sitemap has no articles",
  file({ kind, entries, articles, violations, offset }, flag) {
    // A misplaced or misspelt news element has its own finding.
    if (
      kind !== "urlset" ||
      !entries.length ||
      articles.length ||
      violations.some(({ element }) => /news/i.test(element.name) || element.name === FOREIGN)
    )
      return;
    const message = `The file lists ${plural(entries.length, "URL")}, but none has <news:news>, so Google News sees no article. That is right only if none was published in the last two days.`;
    flag({ element: "", offset, message });
  },
};

export const COUNT_RULES: Rule[] = [newsTooMany, newsTooFew, newsNearLimit, newsNone, sitemapEmpty];
