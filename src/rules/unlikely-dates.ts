// Dates that are valid, but are probably not when the article was published.
import type { Element } from "../model/sitemap.js";
import { hasTime, isMidnight, MINUTE, type Moment, momentOf, WIDEST_OFFSET } from "../shared/dates.js";
import { fileNameOf, isDated } from "../shared/paths.js";
import { quote, say } from "../shared/message.js";
import { duration, plural } from "../shared/text.js";
import type { Rule } from "./support/rule.js";

export const CLOCK_DRIFT = 15 * MINUTE;
const FEWEST_ARTICLES = 5;

const dateFuture: Rule = {
  id: "date-future",
  severity: "warning",
  writtenIn: "content",
  title: "A date is in the future",
  file({ entries }, report, { settings: { now } }) {
    const check = (kind: string, date: Element | undefined, moment: Moment | undefined): void => {
      if (!date || !moment || moment.earliest - now <= CLOCK_DRIFT) return;
      const ahead = moment.earliest - now;
      const cause =
        hasTime(moment) && ahead <= WIDEST_OFFSET
          ? "A wrong time zone offset would explain it, such as local time marked as UTC."
          : "Is a scheduled article listed before its release?";
      report({ at: date, message: say`The ${kind} date ${quote(date.text)} is ${duration(ahead)} ahead. ${cause}` });
    };
    for (const { date, published, lastmod } of entries) {
      check("publication", date, published);
      // A copy of the publication date is the same mistake.
      if (lastmod && lastmod.text !== date?.text) check("modification", lastmod, momentOf(lastmod.text));
    }
  },
};

const newsDatesGenerated: Rule = {
  id: "news-dates-generated",
  severity: "warning",
  writtenIn: "generator",
  title: "All articles have the same time",
  fewestArticles: FEWEST_ARTICLES,
  file({ articles }, report) {
    const dated = articles.filter(({ published }) => published);
    const [first] = dated;
    if (!first?.date || dated.length < FEWEST_ARTICLES) return;
    const earliest = dated.reduce((time, { published }) => Math.min(time, published?.earliest ?? time), Infinity);
    const latest = dated.reduce((time, { published }) => Math.max(time, published?.latest ?? time), -Infinity);
    if (latest - earliest > MINUTE || (latest === earliest && isMidnight(first.date.text))) return;
    const message = say`All ${plural(dated.length, "article")} are dated within a minute of ${quote(first.date.text)}, which looks like the time of the build. Google wants the time when each was first published.`;
    report({ at: first.date, article: null, message });
  },
};

const sitemapDatedName: Rule = {
  id: "sitemap-dated-name",
  severity: "notice",
  title: "The file's name has a date in it",
  file({ kind, offset }, report, { file }) {
    const name = fileNameOf(file.path);
    if (kind !== "urlset" || !isDated(name)) return;
    report({
      at: { offset },
      message: say`${quote(name)} is named for a date. Google asks for one news sitemap that is kept up to date, not a new one each time.`,
    });
  },
};

export const UNLIKELY_DATE_RULES: Rule[] = [dateFuture, newsDatesGenerated, sitemapDatedName];
