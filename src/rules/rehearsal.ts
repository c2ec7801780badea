// What came out of a rehearsal, against what went in.
import type { Settings } from "../config/options.js";
import { type TestArticle, testArticleIn, testArticlesAt } from "../model/rehearsal.js";
import { allArticlesOf, type SiteFile, testArticlesOf, wasRead } from "../model/site.js";
import type { Entry } from "../model/sitemap.js";
import { gapBetween, hasTime, isMidnight, type Moment, momentOf, NEWS_WINDOW } from "../shared/dates.js";
import { quote, say } from "../shared/message.js";
import { duration } from "../shared/text.js";
import { type ReportIn, rootOf, type Rule } from "./support/rule.js";

/** Typographic quotes and spaces, and another way to compose a letter, change no headline. */
const withPlainSigns = (title: string): string =>
  title
    .normalize()
    .replace(/\s+/g, " ")
    .replace(/ ?["«»“”„″] ?/g, '"')
    .replace(/[‘’‚′]/g, "'");

const gapTo = (published: Moment | undefined, time: string): number =>
  published ? gapBetween(published, { earliest: Date.parse(time), latest: Date.parse(time) }) : 0;

const isOld = ({ published }: TestArticle, now: number): boolean => now - Date.parse(published) > NEWS_WINDOW;

/** No generator keeps fewer than this many of the newest articles. */
const SMALLEST_CAP = 5;

/** A generator that lists only so many of the newest articles has no room for an older one. */
function mayBeCutOff(given: TestArticle, file: SiteFile): boolean {
  const listed = allArticlesOf(file);
  const isNewer = ({ published }: Entry): boolean => (published?.latest ?? 0) >= Date.parse(given.published);
  return listed.length >= SMALLEST_CAP && listed.every(isNewer);
}

function compare(file: SiteFile, entry: Entry, given: TestArticle, settings: Settings, report: ReportIn): void {
  const { title, date, published, label } = entry;
  const where = { in: file, article: label ?? null };
  // A site that knows no time writes each day as its midnight.
  const day = settings.hasOnlyDays && date && isMidnight(date.text) ? momentOf(date.text.slice(0, 10)) : undefined;
  const gap = gapTo(day ?? published, given.published);
  if (date && gap) {
    const hasEditTime = published && hasTime(published) && !gapTo(published, given.modified);
    const why = hasEditTime
      ? "That is when it was last edited."
      : `That is ${duration(gap)} off. Is the time zone right?`;
    report({
      ...where,
      at: date,
      message: say`It was published at ${quote(given.published)}, and the sitemap says ${quote(date.text)}. ${why}`,
    });
  } else if (isOld(given, settings.now)) {
    const message = say`It is ten days old, and is listed. Google wants only the last two days, by the time of publication and not by the last edit.`;
    report({ ...where, at: { offset: entry.offset }, message });
  }
  if (title && withPlainSigns(title.text) !== withPlainSigns(given.title))
    report({
      ...where,
      at: title,
      message: say`Its headline is ${quote(given.title)}, and the sitemap says ${quote(title.text)}.`,
    });
}

export const rehearsalDiffers: Rule = {
  id: "rehearsal-differs",
  severity: "error",
  basis: "Ours",
  title: "A test article did not come out as it went in",
  // A fault of no element is an article that is listed and should not be, or the other way round.
  writtenIn: ({ element }) => (element ? "generator" : "query"),
  inBaseline: "never-known",
  run({ sitemaps }, report, { settings }) {
    const { now } = settings;
    const listed = sitemaps.flatMap((file) => testArticlesOf(file).map((entry) => ({ file, entry })));
    const file = listed[0]?.file;
    for (const [index, given] of testArticlesAt(now).entries()) {
      const own = listed.filter(({ entry }) => testArticleIn(entry) === index + 1);
      for (const each of own) compare(each.file, each.entry, given, settings, report);
      if (!file || own.length || isOld(given, now) || !sitemaps.every(wasRead) || mayBeCutOff(given, file)) continue;
      const message = say`The test article ${quote(given.title)}, of ${quote(given.published)}, is not listed, though another is. Does the generator drop such a headline, or so recent an article?`;
      report({ in: file, at: rootOf(file), article: null, message });
    }
  },
};
