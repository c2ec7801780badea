// Wording that the terminal, Markdown and annotations share.
import type { Cause, Finding, Report } from "../model/report.js";
import { groupBy } from "../shared/collections.js";
import { DAY } from "../shared/dates.js";
import { HOMEPAGE } from "../shared/package.static.js";
import { type Message, plainText, quote, quotePath, say } from "../shared/message.js";
import { digits, duration, plural } from "../shared/text.js";

/** None until the package names its real home. */
export const RULES_PAGE = HOMEPAGE.includes("/OWNER/") ? undefined : `${HOMEPAGE}/blob/main/docs/rules.md`;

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

export function describeCounts({
  counts: { articles, errors, warnings, notices },
  sitemaps,
  causes,
  baseline,
  rehearsal,
  ignored,
}: Report): string {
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

/** One line for a cause whose findings are not shown. */
export const summaryOf = ({ title, element, count }: Pick<Cause, "title" | "element" | "count">): Message =>
  say`${title}${element && say`, for ${quote(element)}`}${count > 1 ? `, ${digits(count)} times` : ""}`;

/** Empty for a single occurrence. */
export function describeExtent({ rule, known, count, sources }: Cause, all: Cause[]): string {
  const part = all.find((other) => other.partOf === rule && other.known === known);
  const more = part ? `, and ${digits(part.count)} more as ${part.rule}` : "";
  return count > 1 || part
    ? `${plural(count, "time")}${sources > 1 ? ` in ${plural(sources, "file")}` : ""}${more}`
    : "";
}

export const locationOf = ({ source, line, column, wholeFile }: Finding<Message>): string =>
  line && !wholeFile ? `${source}:${line}:${column ?? 1}` : source;

/** The first few of a list, and how many more there are. */
export const firstFew = (items: string[], most: number): string =>
  items.slice(0, most).join(", ") + (items.length > most ? ` and ${digits(items.length - most)} more` : "");

/** One line for all that were skipped for one reason. `show` must make a name safe. */
export const skippedLines = ({ skipped }: Report, show: (text: Message) => string): string[] =>
  [...groupBy(skipped, ({ reason }) => plainText(reason)).values()].map(
    (group) =>
      `${firstFew(
        group.map(({ source }) => show(quotePath(source))),
        SKIPPED_NAMES,
      )}: ${show(group[0].reason)}`,
  );

/** Two causes of one rule differ by their element. */
export function headingOf({ title, element, known }: Cause, all: Cause[]): Message {
  const isShared = all.some((other) => other.title === title && other.element !== element);
  return say`${title}${isShared && element ? say`: ${quote(element)}` : ""}${known ? ", as in the baseline" : ""}`;
}

/** One line for each change that `--fix` made. */
export const changesOf = ({ repairs = [] }: Report): Message[] =>
  repairs.flatMap(({ source, changes }) =>
    changes.map(
      ({ from, to }) =>
        say`In ${quotePath(source)}, ${quotePath(from)} ${to === undefined ? "was pruned" : say`became ${quotePath(to)}`}.`,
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
