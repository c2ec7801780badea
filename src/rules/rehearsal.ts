// Compares the test articles in the sitemap with those that the rehearsal gave to the build.
import type { Settings } from "../config/options.js";
import { testArticleIn, testArticlesAt } from "../model/rehearsal.js";
import type { TestArticle } from "../model/report.js";
import { allArticlesOf, type SiteFile, testArticlesOf, wasRead } from "../model/site.js";
import type { Entry } from "../model/sitemap.js";
import { gapBetween, hasTime, isMidnight, type Moment, momentOf, NEWS_WINDOW, WIDEST_OFFSET } from "../shared/dates.js";
import { quote, say } from "../shared/message.js";
import { duration, plural } from "../shared/text.js";
import { isCutOff } from "./support/pushed-out.js";
import { type ReportFaultIn, rootOf, type Rule } from "./support/rule.js";

/** A test article as it went in, and its entry. */
interface Listed {
  readonly given: TestArticle;
  readonly file: SiteFile;
  readonly entry: Entry;
}

/** Letter case, typographic quotes and spaces, and another way to compose a letter change no headline. */
const withPlainSigns = (title: string): string =>
  title
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/ ?["«»“”„″] ?/g, '"')
    .replace(/[‘’‚′]/g, "'");

const gapTo = (published: Moment | undefined, time: string): number =>
  published ? gapBetween(published, { earliest: Date.parse(time), latest: Date.parse(time) }) : 0;

const dayOf = (date = ""): string => date.slice(0, 10);

const isOld = ({ published }: TestArticle, now: number): boolean => now - Date.parse(published) > NEWS_WINDOW;

const sinceMidnight = ({ given, entry }: Listed): number =>
  (entry.published?.earliest ?? NaN) - Date.parse(dayOf(given.published));

/** Whether the entry gives only the right day. A generator may add a time to that, which is then the same for several. */
function givesDay(listed: Listed, all: readonly Listed[]): boolean {
  const { given, entry } = listed;
  const text = entry.date?.text ?? "";
  if (!text.includes("T") || isMidnight(text)) return !gapTo(momentOf(dayOf(text)), given.published);
  const alike = new Set(
    all.filter((other) => sinceMidnight(other) === sinceMidnight(listed)).map((other) => other.given),
  );
  return alike.size > 2 && (dayOf(text) === dayOf(given.published) || Math.abs(sinceMidnight(listed)) <= WIDEST_OFFSET);
}

const shiftOf = ({ given, entry }: Listed): number => (entry.published?.earliest ?? NaN) - Date.parse(given.published);

/** Another time zone moves several articles by the same time. */
const isInOtherZone = (listed: Listed, all: readonly Listed[]): boolean =>
  Math.abs(shiftOf(listed)) <= WIDEST_OFFSET &&
  all.some((other) => other.given !== listed.given && shiftOf(other) === shiftOf(listed));

function compare(
  listed: Listed,
  all: readonly Listed[],
  { now, modelsLackZone }: Settings,
  report: ReportFaultIn,
): void {
  const { given, file, entry } = listed;
  const { title, date, published, label } = entry;
  const where = { in: file, article: label ?? null, hides: [{ rules: ["news-not-pruned", "news-stale"] }] };
  const gap =
    givesDay(listed, all) || (modelsLackZone && isInOtherZone(listed, all)) ? 0 : gapTo(published, given.published);
  if (date && gap) {
    // A time with no zone moves the edit as far as it moves the other articles.
    const others = modelsLackZone ? all.filter((other) => isInOtherZone(other, all)) : [];
    const edits = [0, ...others.map(shiftOf)].map((shift) => new Date(Date.parse(given.modified) + shift));
    const hasEditTime = published && hasTime(published) && edits.some((edit) => !gapTo(published, edit.toISOString()));
    const why = hasEditTime
      ? "That is when it was last edited."
      : `That is ${duration(gap)} off. Is the time zone right?`;
    const message = say`It was published at ${quote(given.published)}, and the sitemap says ${quote(date.text)}. ${why}`;
    report({ ...where, at: date, message });
  } else if (isOld(given, now)) {
    const message = say`It is ten days old, and is listed. Google wants only the last two days, by the time of publication and not by the last edit.`;
    report({ ...where, at: { offset: (date ?? entry).offset }, message });
  }
  // A site may put words around a headline, such as the name of its section.
  if (title && !withPlainSigns(title.text).includes(withPlainSigns(given.title))) {
    const message = say`Its headline is ${quote(given.title)}, and the sitemap says ${quote(title.text)}.`;
    report({ ...where, at: title, message });
  }
}

/** On a site that knows only days, a limit may cut anywhere within one, and today may not have begun yet. */
function isSkipped({ published }: TestArticle, fresh: readonly Listed[]): boolean {
  const exact = fresh.filter((listed) => !givesDay(listed, fresh));
  const days = fresh.map(({ given }) => dayOf(given.published));
  return (
    exact.some(({ given }) => given.published < published) ||
    (days.includes(dayOf(published)) && days.some((day) => day < dayOf(published)))
  );
}

const rehearsalDiffers: Rule = {
  id: "rehearsal-differs",
  severity: "error",
  title: "A test article did not come out as it went in",
  // A fault of no element is an article that is listed and should not be, or the other way round.
  writtenIn: ({ element }) => (element ? "generator" : "query"),
  inBaseline: "never-known",
  run({ sitemaps }, report, { settings }) {
    const { now, isRehearsal } = settings;
    const articles = isRehearsal ? testArticlesAt(now) : [];
    const all = sitemaps.flatMap((file) =>
      testArticlesOf(file).flatMap((entry) => {
        const given = articles[(testArticleIn(entry) ?? 0) - 1];
        return given ? { given, file, entry } : [];
      }),
    );
    for (const listed of all) compare(listed, all, settings, report);

    const fresh = all.filter(({ given }) => !isOld(given, now));
    const file = sitemaps.every(wasRead) ? fresh[0]?.file : undefined;
    for (const missing of articles.filter((article) => !fresh.some(({ given }) => given === article))) {
      if (!file || !isSkipped(missing, fresh)) continue;
      const message = say`The test article ${quote(missing.title)}, of ${quote(missing.published)}, is not listed, though an older one is. Does the generator drop such a headline, or so recent an article?`;
      report({ in: file, at: rootOf(file), article: null, message });
    }
  },
};

const rehearsalCutOff: Rule = {
  id: "rehearsal-cut-off",
  severity: "warning",
  title: "A busy day does not fit in the sitemap",
  writtenIn: "query",
  run({ sitemaps }, report) {
    const file = sitemaps.find((each) => testArticlesOf(each).length);
    if (!file || !sitemaps.every(wasRead) || !isCutOff(sitemaps)) return;
    const message = `The list stops after ${plural(allArticlesOf(file).length, "article")}, before the oldest test articles of the last 24 hours. Does the query have a limit, or a default page size? Google takes 1,000. Until that is mended, a missing date filter would not show.`;
    report({ in: file, at: rootOf(file), article: null, message });
  },
};

export const REHEARSAL_RULES: Rule[] = [rehearsalDiffers, rehearsalCutOff];
