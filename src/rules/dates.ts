import type { FaultDetails } from "../model/fault.js";
import type { Element, Entry } from "../model/sitemap.js";
import { daysMeantBy, lacksZone, toW3cDate } from "../shared/date-forms.js";
import { HOUR, middleOf, type Moment, momentOf, NEWS_WINDOW } from "../shared/dates.js";
import { type Message, quote, say } from "../shared/message.js";
import { duration } from "../shared/text.js";
import { describeRefused } from "../sitemap/schema/faults.js";
import type { Rule } from "./support/rule.js";

const PRUNING_MARGIN = 72 * HOUR;
const FORM = say`Write a day as "YYYY-MM-DD" and a time as "YYYY-MM-DDThh:mm:ss+hh:mm".`;

const isPublicationDate = ({ name }: Element): boolean => name === "news:publication_date";

const subject = (date: Element): Message =>
  say`The ${isPublicationDate(date) ? "publication" : "modification"} date ${quote(date.text, 60)}`;

const isTooEarly = (date: Element, text: string): boolean => text < (isPublicationDate(date) ? "1971" : "1970");

function describeForm(date: Element): FaultDetails {
  const { text } = date;
  const repair = toW3cDate(text);
  let problem = say`is not in a form that Google reads. ${FORM}`;
  if (lacksZone(text)) problem = say`has a time but no time zone offset. ${FORM}`;
  else if (daysMeantBy(text).length > 1) problem = say`could be either of two days. ${FORM}`;
  else if (!repair && /^\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/.test(text))
    problem = "is not a possible date or time.";
  return {
    at: date,
    message: say`${subject(date)} ${problem}`,
    repair: repair && !isTooEarly(date, repair) ? repair : undefined,
  };
}

function describeValue(date: Element): Message {
  if (!isTooEarly(date, date.text)) return say`${subject(date)} is not a day on the calendar.`;
  return /^(?:000[01]|1753|1899|1900|1969|1970)/.test(date.text)
    ? say`${subject(date)} is what an empty or zero timestamp turns into. The real date is not reaching the sitemap.`
    : say`${subject(date)} is too early to be true. Google reads the Gregorian calendar only.`;
}

const dateInvalid: Rule = {
  id: "date-invalid",
  severity: "error",
  writtenIn: "content",
  title: "Google cannot read a date",
  file({ refusedValues, entries }, report) {
    for (const element of refusedValues) {
      if (!isPublicationDate(element) && element.name !== "lastmod") continue;
      // A date in the W3C form can only have broken some further facet of the schema.
      report(
        toW3cDate(element.text) === element.text
          ? { at: element, message: describeRefused(element) }
          : describeForm(element),
      );
    }
    for (const entry of entries) {
      const { date, lastmod } = entry;
      if (date && !entry.published) report({ at: date, message: describeValue(date) });
      if (lastmod && (isTooEarly(lastmod, lastmod.text) || !momentOf(lastmod.text)))
        report({ at: lastmod, message: describeValue(lastmod) });
    }
  },
};

const medianOf = (sorted: Moment[]): number => sorted[Math.floor((sorted.length - 1) / 2)]?.earliest ?? -Infinity;

/**
 * An article that is older than this was not pruned. It depends on the file's median article, not on the clock, so a file
 * that merely ages does not fail. Where most articles are scheduled, they are left out, so that the others do not seem old.
 */
function pruningCutoff(articles: Entry[], now: number): number {
  const moments = articles.flatMap(({ published }) => published ?? []).sort((a, b) => middleOf(a) - middleOf(b));
  const median = medianOf(moments);
  return (median > now ? medianOf(moments.filter(({ earliest }) => earliest <= now)) : median) - PRUNING_MARGIN;
}

const isStale = ({ latest }: Moment, now: number): boolean => now - latest > NEWS_WINDOW;

const newsNotPruned: Rule = {
  id: "news-not-pruned",
  severity: "error",
  writtenIn: "query",
  title: "Old articles are not being removed",
  isAboutAge: true,
  file({ articles }, report, { file, settings: { now } }) {
    if (!articles.some(({ published }) => published && isStale(published, now))) return;
    const cutoff = pruningCutoff(articles, now);
    const hides = [{ rules: ["news-stale"] }, { rules: ["news-near-limit"], in: [file] }];
    for (const { date, published } of articles) {
      if (!date || !published || !isStale(published, now) || published.latest >= cutoff) continue;
      const message = say`The article of ${quote(date.text)} is more than three days older than most of the file. Google wants only the last two days: select articles by their date of publication.`;
      report({ at: date, message, hides });
    }
  },
};

const newsStale: Rule = {
  id: "news-stale",
  severity: "warning",
  title: "An article is more than two days old",
  isAboutAge: true,
  writtenIn: "query",
  file({ articles }, report, { settings: { now } }) {
    const newest = Math.min(
      now,
      articles.reduce((most, { published }) => Math.max(most, published?.earliest ?? 0), 0),
    );
    for (const { date, published } of articles) {
      if (!date || !published || !isStale(published, now)) continue;
      // The file was written after its newest article, so time alone does not explain one that was too old by then.
      const remedy =
        newest - published.latest > NEWS_WINDOW
          ? ", and it was that old when the file was written: select articles by date"
          : ": select articles by date, and write the file at least once a day";
      const message = say`The article of ${quote(date.text)} is over ${duration(now - published.latest)} old. Google wants only those of the last two days${remedy}.`;
      report({ at: date, message });
    }
  },
};

export const DATE_RULES: Rule[] = [dateInvalid, newsNotPruned, newsStale];
