// Recent articles that the site has, and its news sitemaps do not.
import type { UnlistedArticle } from "../model/page.js";
import { articlesOf, type SiteFile } from "../model/site.js";
import { NEWS_WINDOW } from "../shared/dates.js";
import { type Message, quote, quotePath, say } from "../shared/message.js";
import { digits } from "../shared/text.js";
import { rootOf, type Rule } from "./support/rule.js";

const FEWEST_MISSING = 3;

const guessCause = ({ listedAs }: UnlistedArticle, question: string): Message =>
  listedAs ? say`Its headline is listed with ${quotePath(listedAs)}. Does the generator write a wrong URL?` : question;

const articleNotListed: Rule = {
  id: "article-not-listed",
  severity: "warning",
  basis: "Ours",
  writtenIn: "query",
  title: "A recent article is in no news sitemap",
  hides: ["sitemap-empty"],
  pages({ unlisted }, report) {
    for (const article of unlisted) {
      const { site, url, date, foundIn } = article;
      const file = site.sitemaps[0] as SiteFile;
      const message = say`This article of ${quote(date)} is in ${foundIn}, and its page is there, but no news sitemap lists it. ${guessCause(article, "Does the generator's query leave out a section or a type?")}`;
      report({ in: file, at: rootOf(file), article: url, message });
    }
  },
};

const newsArticlesMissing: Rule = {
  id: "news-articles-missing",
  severity: "error",
  basis: "Ours",
  writtenIn: "query",
  title: "Most recent articles are in no news sitemap",
  hides: [articleNotListed.id, "sitemap-empty"],
  pages({ unlisted }, report, { settings: { now } }) {
    for (const site of new Set(unlisted.map((article) => article.site))) {
      const missing = unlisted.filter((article) => article.site === site);
      const wrongUrls = new Set(missing.flatMap(({ listedAs }) => listedAs ?? []));
      const fresh = site.sitemaps
        .flatMap(articlesOf)
        .filter(({ label = "" }) => !wrongUrls.has(label))
        .filter(({ published }) => !published || now - published.latest < NEWS_WINDOW).length;
      const [example] = missing;
      if (!example || missing.length < FEWEST_MISSING || missing.length <= fresh) continue;
      const file = site.sitemaps[0] as SiteFile;
      const message = say`At least ${digits(missing.length)} articles of the last two days are in no news sitemap, and ${fresh ? `only ${digits(fresh)}` : "none"} ${fresh > 1 ? "are" : "is"} listed. One is ${quotePath(example.url)}, of ${quote(example.date)}, which is in ${example.foundIn}. ${guessCause(example, "Does the generator's query fail, or leave them out?")} If a section is left out on purpose, name it in ${quote("ignore")}, as in ${quote("news-articles-missing /sport/**")}.`;
      const covers = { in: [...site.sitemaps], element: "" };
      report({ in: file, at: rootOf(file), article: null, message, shortfall: missing.length, covers });
    }
  },
};

export const MISSING_ARTICLE_RULES: Rule[] = [newsArticlesMissing, articleNotListed];
