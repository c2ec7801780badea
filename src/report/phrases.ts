// Wording that the terminal, Markdown and annotations share.
import type { Cause, Report } from "../model/report.js";
import { groupBy } from "../shared/collections.js";
import { DAY } from "../shared/dates.js";
import { type Message, plainText, quotePath, say } from "../shared/message.js";
import { digits, duration, plural } from "../shared/text.js";

const SKIPPED_NAMES = 3;

const VERDICTS = { pass: "passed", fail: "failed", error: "could not finish" } as const;

/** An empty sitemap proves nothing about its template, and the first line says so. */
export const headline = ({ result, counts, sitemaps, rehearsal }: Report): string =>
  `News sitemap check ${VERDICTS[result]}${result === "pass" && !counts.articles && !rehearsal && sitemaps.length ? ", but no article could be checked" : ""}`;

/** The causes that people are asked to act on. */
export const newCauses = (causes: Cause[]): Cause[] => causes.filter(({ known, partOf }) => !known && !partOf);

/** The files that have a finding which fails the check. */
export const blockedSources = (causes: Cause[]): Set<string> =>
  new Set(causes.filter(({ blocks }) => blocks).flatMap(({ findings }) => findings.map(({ source }) => source)));

export function describeCounts({ counts, sitemaps, causes, baseline, rehearsal, ignored }: Report): string {
  const { articles, errors, warnings, notices } = counts;
  const age = baseline ? "new " : "";
  const found = Object.entries({ error: errors, warning: warnings, notice: notices }).filter(([, count]) => count);
  const fresh = newCauses(causes);
  const from = fresh.length < errors + warnings + notices ? `, from ${plural(fresh.length, "cause")}` : "";
  const faults = found.length
    ? found.map(([noun, count]) => plural(count, age + noun)).join(", ") + from
    : `No ${age}errors or warnings`;
  const fixed = baseline?.fixed.reduce((sum, { count }) => sum + count, 0) ?? 0;
  const unread = sitemaps.filter(({ read }) => !read).length;
  const holding =
    unread === sitemaps.length
      ? "that could not be read"
      : `with ${plural(articles, rehearsal ? "real article" : "article")}`;
  return [
    `${faults}, in ${plural(sitemaps.length, "sitemap")} ${holding}.`,
    unread > 0 && unread < sitemaps.length && `${digits(unread)} could not be read.`,
    baseline && `Against the baseline: ${digits(fixed)} fixed, ${digits(baseline.known)} known.`,
    ignored && `${plural(ignored, "finding")} ${ignored === 1 ? "was" : "were"} ignored.`,
    rehearsal && rehearsal.listed > 0 && `The rehearsal also listed ${plural(rehearsal.listed, "test article")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The first few of a list, and how many more there are. */
export const firstFew = <T>(items: T[], most: number, show: (item: T) => string): string =>
  items.slice(0, most).map(show).join(", ") + (items.length > most ? ` and ${digits(items.length - most)} more` : "");

export const leftOut = (count: number, noun: string): string[] =>
  count > 0 ? [`And ${plural(count, `more ${noun}`)}, which the JSON report lists.`] : [];

/** The first items of a list, and a line for the rest. */
export const renderFirst = <T>(items: T[], most: number, noun: string, render: (item: T) => string): string[] => [
  ...items.slice(0, most).map(render),
  ...leftOut(items.length - most, noun),
];

/** One line for all that were skipped for one reason. `show` must make a name safe. */
export const skippedLines = ({ skipped }: Report, show: (text: Message) => string): string[] =>
  [...groupBy(skipped, ({ reason }) => plainText(reason)).values()].map(
    (group) => `${firstFew(group, SKIPPED_NAMES, ({ source }) => show(quotePath(source)))}: ${show(group[0].reason)}`,
  );

/** One line for each change that `--fix` made, however often it made it in a file. */
export const changesOf = ({ repairs = [] }: Report): Message[] =>
  repairs.flatMap(({ source, changes }) =>
    [...groupBy(changes, (change) => JSON.stringify(change)).values()].map(
      ([{ from, to }, ...same]) =>
        say`In ${quotePath(source)}, ${quotePath(from)} ${to === undefined ? "was pruned" : say`became ${quotePath(to)}`}${same.length ? `, ${plural(same.length + 1, "time")}` : ""}.`,
    ),
  );

export const inBaseline = (count: number | undefined): string =>
  count === undefined ? "" : ` (${digits(count)} in the baseline)`;

export function ageOf(date: string | undefined, now: string): string {
  if (date === undefined) return "";
  const age = Date.parse(now) - Date.parse(date);
  if (!date.includes("T") && age < 4 * DAY) return date;
  return age < 0 ? `in ${duration(-age)}` : `${duration(age)} ago`;
}
