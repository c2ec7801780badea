// How many articles there are.
import { testArticleIn } from "../model/rehearsal.js";
import { articlesOf, wasRead } from "../model/site.js";
import type { Entry } from "../model/sitemap.js";
import { HOUR } from "../shared/dates.js";
import { LIMITS } from "../shared/limits.js";
import { fileNameOf, mentionsNews } from "../shared/paths.js";
import { quote, quotePath, say } from "../shared/message.js";
import { digits, duration, plural } from "../shared/text.js";
import { isCutOff } from "./support/pushed-out.js";
import { type Context, rootOf, type Rule } from "./support/rule.js";
import { CLOCK_DRIFT } from "./unlikely-dates.js";

/** Test articles are not counted. */
const countOwn = (articles: Entry[], { settings }: Context): number =>
  articles.length - (settings.isRehearsal ? articles.filter(testArticleIn).length : 0);

const newsTooMany: Rule = {
  id: "news-too-many",
  severity: "error",
  writtenIn: "query",
  title: "The file has too many articles",
  file({ articles, offset }, report, context) {
    const count = countOwn(articles, context);
    if (count <= LIMITS.articles) return;
    const message = `The file has ${digits(count)} articles, and Google allows ${digits(LIMITS.articles)}. Split it, and list the parts in an index.`;
    report({ at: { offset }, message });
  },
};

const newsTooFew: Rule = {
  id: "news-too-few",
  severity: "error",
  writtenIn: "query",
  title: "There are too few articles",
  run({ sitemaps }, report, { settings }) {
    const [first] = sitemaps;
    const count = sitemaps.reduce((sum, sitemap) => sum + articlesOf(sitemap).length, 0);
    // A file that could not be read has an unknown number, and its own finding.
    if (!first || count >= settings["min-articles"] || !sitemaps.every(wasRead) || isCutOff(sitemaps)) return;
    const message = say`Found ${plural(count, "article")} in ${plural(sitemaps.length, "sitemap")}, and "min-articles" asks for ${digits(settings["min-articles"])}.`;
    report({ in: first, at: rootOf(first), message, shortfall: settings["min-articles"] - count });
  },
};

const newsFrozen: Rule = {
  id: "news-frozen",
  severity: "error",
  writtenIn: "query",
  title: "No article is recent enough",
  run({ sitemaps }, report, { settings: { now, "max-age": hours } }) {
    const [first] = sitemaps;
    if (hours === undefined || !first || !sitemaps.every(wasRead) || isCutOff(sitemaps)) return;
    const articles = sitemaps.flatMap(articlesOf);
    const dates = articles.flatMap(({ published }) => published ?? []);
    // Dates that cannot be read have their own findings.
    if (articles.length && !dates.length) return;
    const age = dates
      .filter(({ earliest }) => earliest <= now + CLOCK_DRIFT)
      .reduce((least, { latest }) => Math.min(least, now - latest), Infinity);
    const shortfall = age - hours * HOUR;
    if (shortfall <= 0) return;
    const none = articles.length ? "Every article is dated in the future" : "There is no article";
    const state = age === Infinity ? none : `The newest article is ${duration(age)} old`;
    const message = say`${state}, and "max-age" asks for one from the last ${plural(hours, "hour")}. Check the job that writes the sitemap, and any cache in front of it.`;
    report({ in: first, at: rootOf(first), message, shortfall });
  },
};

const sitemapEmpty: Rule = {
  id: "sitemap-empty",
  severity: "notice",
  title: "The sitemap is empty",
  file({ kind, isEmpty, offset }, report) {
    if (kind !== "urlset" || !isEmpty) return;
    report({
      at: { offset },
      message: "The sitemap lists no URL. That is harmless on a quiet day, though Search Console may complain.",
    });
  },
};

const newsNearLimit: Rule = {
  id: "news-near-limit",
  severity: "warning",
  title: "The file is nearly full",
  file({ articles, offset }, report, context) {
    const length = countOwn(articles, context);
    if (length < 0.9 * LIMITS.articles || length > LIMITS.articles) return;
    const risk =
      length === LIMITS.articles
        ? "exactly Google's limit, which suggests that the rest were cut off"
        : `and a busy day would pass Google's limit of ${digits(LIMITS.articles)}`;
    report({
      at: { offset },
      message: `The file has ${digits(length)} articles, ${risk}. Split it, and list the parts in an index.`,
    });
  },
};

const newsNone: Rule = {
  id: "news-none",
  severity: "warning",
  writtenIn: "generator",
  title: "The news sitemap has no articles",
  site({ sitemaps }, report) {
    // On a quiet day, a real one is empty or only declares the namespace.
    const real = sitemaps.filter((file) => wasRead(file) && (file.content?.declaresNews || !file.content?.hasEntries));
    for (const file of sitemaps) {
      const { content, path } = file;
      // A misplaced or misspelt news element has its own finding.
      if (!wasRead(file) || !content?.hasEntries || content.hasNews) continue;
      // An ordinary sitemap has news only on busy days.
      if (file.isKnownAsNews && !mentionsNews(fileNameOf(path))) continue;
      // Beside a real one of another name, it is the ordinary sitemap of a section called news.
      if (real.length && !content.declaresNews && real.every((other) => fileNameOf(other.path) !== fileNameOf(path)))
        continue;
      const message =
        "The file lists URLs, but none has <news:news>, so Google News sees no article. That is right only if none was published in the last two days.";
      report({ in: file, at: rootOf(file), message });
    }
  },
};

export const newsUnchecked: Rule = {
  id: "news-unchecked",
  severity: "warning",
  title: "The generator changed, and no article tried it",
  untried(changes, report, { sitemaps }) {
    const gap = sitemaps.some((file) => articlesOf(file).length)
      ? say`no headline has "&" or "<" today, so a fault in its escaping would not show.`
      : "the sitemap has no article today, so a fault in it would not show.";
    for (const { generator, changed } of changes) {
      const role = changed === generator.source ? "" : say`, which ${quotePath(generator.source)} imports`;
      const { build } = generator;
      const advice = build
        ? say`add ${quote(`rehearse: ${build}`, 240)} under the Action's ${quote("with:")}`
        : say`set ${quote("rehearse")} to a command that builds the site, or that loads the articles at ${quote("$NEWS_SITEMAP_ARTICLES")} into a test database`;
      report({
        in: { source: changed },
        message: say`The pull request changes ${quotePath(changed)}${role}, but ${gap} To try it with test articles, ${advice}.`,
      });
    }
  },
};

export const COUNT_RULES: Rule[] = [
  newsTooMany,
  newsTooFew,
  newsFrozen,
  newsNearLimit,
  newsNone,
  newsUnchecked,
  sitemapEmpty,
];
