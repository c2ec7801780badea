// Recent articles that the site has, and its news sitemaps do not.
import { countArticles, type Edition } from "../model/page.js";
import { HOUR } from "../shared/dates.js";
import { quote, say } from "../shared/message.js";
import { digits, duration, plural } from "../shared/text.js";
import { cacheAgeOf, type Cause, gapOf } from "./support/gaps.js";
import { rootOf, type Rule } from "./support/rule.js";

const describeCache = (edition: Edition): string =>
  `The sitemap came from a cache, where it has been for ${duration(cacheAgeOf(edition))}.`;

const articleNotListed: Rule = {
  id: "article-not-listed",
  severity: "warning",
  writtenIn: "query",
  title: "A recent article is in no news sitemap",
  pages({ editions }, report, { settings }) {
    for (const edition of editions) {
      const [file] = edition.files;
      const { due, delayed } = gapOf(edition, settings.now);
      for (const article of [...due, ...delayed]) {
        const { url, date, shownIn } = article;
        let why = say`If that is on purpose, name it in "ignore".`;
        if (edition.uncovered.includes(article)) why = say`No sitemap is for its language or its folder. ${why}`;
        if (delayed.includes(article)) why = describeCache(edition);
        const message = say`An article of ${quote(date)} is ${shownIn}, and in no news sitemap. ${why}`;
        report({ in: file, at: rootOf(file), article: url, message, hides: [{ rules: ["sitemap-empty"] }] });
      }
    }
  },
};

function describeCause(cause: Cause, edition: Edition): string {
  const stale = cacheAgeOf(edition) > HOUR ? describeCache(edition) : "Is the file stale, or kept in a cache?";
  return {
    query: "Does the generator's query fail?",
    limit: `The list stops after the newest ${digits(edition.listed.length)}. Does the query have a limit, or a default page size?`,
    stale: `The missing ones are the newest. ${stale}`,
    section: "Does the generator's query leave out a section or a type?",
  }[cause];
}

const newsArticlesMissing: Rule = {
  id: "news-articles-missing",
  severity: "error",
  writtenIn: "query",
  title: "Recent articles are missing from the news sitemap",
  pages({ editions }, report, { settings }) {
    for (const edition of editions) {
      const { fault } = gapOf(edition, settings.now);
      if (!fault) continue;
      const { files, recentCount } = edition;
      const count = countArticles(fault.articles);
      const amount = `${count > fault.articles.length ? "About " : ""}${plural(count, "recent article")}`;
      const listed = recentCount ? `${digits(recentCount)} ${recentCount > 1 ? "are" : "is"}` : "none is";
      const message = say`${amount} are missing, and ${listed} listed. ${describeCause(fault.cause, edition)} If a section is left out on purpose, name it in "ignore", as in "news-articles-missing /sport/**".`;
      report({
        in: files[0],
        at: rootOf(files[0]),
        article: null,
        articles: fault.articles.map(({ url }) => url),
        message,
        shortfall: count,
        hides: [{ rules: [articleNotListed.id, "sitemap-empty"], in: files }],
      });
    }
  },
};

export const MISSING_ARTICLE_RULES: Rule[] = [newsArticlesMissing, articleNotListed];
