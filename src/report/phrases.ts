// Wording that the terminal, Markdown and annotations share.
import type { Cause, Finding, Report, SourceFile } from "../model/report.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { DAY } from "../shared/dates.js";
import { HOMEPAGE } from "../shared/package.static.js";
import { type Message, quote, quotePath, say } from "../shared/message.js";
import { digits, duration, plural, shorten } from "../shared/text.js";

/** None until the package names its real home. */
export const RULES_PAGE = HOMEPAGE.includes("/OWNER/") ? undefined : `${HOMEPAGE}/blob/main/docs/rules.md`;

/** How many findings of a cause are shown. */
const EXAMPLES = 3;
/** How many changed files are named for one. */
const CHANGED_FILES = 5;

/** Long, because a fix is there to be copied. */
export const FIX_LENGTH = 500;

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

export const locationOf = ({ source, line, column }: Finding<Message>): string =>
  line ? `${source}:${line}:${column ?? 1}` : source;

/** The article's URL, unless the excerpt is that. */
const articleUnlessInExcerpt = ({ article = "", excerpt }: Finding<Message>): string =>
  excerpt?.includes(`>${article.slice(0, 120)}`) ? "" : shorten(article, 240);

/** Two causes of one rule differ by their element. */
export function headingOf({ title, element, known }: Cause, all: Cause[]): Message {
  const isShared = all.some((other) => other.title === title && other.element !== element);
  return say`${title}${isShared && element ? say`: ${quote(element)}` : ""}${known ? ", as in the baseline" : ""}`;
}

/** The findings of a cause that one edit corrects: those of one file that lead to one line. */
export interface EditPlace {
  findings: [Finding<Message>, ...Finding<Message>[]];
  /** One for each different fix, or else the first alone. */
  examples: Finding<Message>[];
}

export function editPlacesOf({ findings }: Cause): EditPlace[] {
  const groups = groupBy(findings, ({ source, writtenAt }) => [source, writtenAt?.source, writtenAt?.line].join("\n"));
  return [...groups.values()].map((findings) => {
    const different = uniqueBy(findings, ({ fix = "" }) => fix);
    // Where a template gives each article its own wrong value, one shows what is wrong with all.
    const isPattern = findings[0].writtenAt !== undefined && different.length === findings.length;
    return { findings, examples: different.slice(0, isPattern ? 1 : EXAMPLES) };
  });
}

/** Where to look if the wrong articles are listed. Blank for any other fault. `show` must make a file's name safe. */
export function describeSelection({ selectedBy }: Finding<Message>, show: (file: SourceFile) => string): string {
  if (!selectedBy) return "";
  const { generator, changed } = selectedBy;
  const rest = changed.length - CHANGED_FILES;
  const files = changed.slice(0, CHANGED_FILES).map(show).join(", ") + (rest > 0 ? ` and ${digits(rest)} more` : "");
  return `Check the code that selects the articles for ${show(generator)}.${files && ` Of that code, the pull request changes ${files}.`}`;
}

/** The other findings of a place that no example shows, by line alone. */
export function furtherPlaces({ findings, examples }: EditPlace): string {
  const others = findings.filter((finding) => !examples.includes(finding));
  const isOneLine = new Set(findings.map(({ line }) => line)).size < findings.length;
  const places = others
    .slice(0, EXAMPLES - 1)
    .flatMap(({ line, column = 1 }) => (line ? `line ${line}${isOneLine ? ` column ${column}` : ""}` : []));
  const rest = others.length - places.length;
  return [places.join(", "), rest > 0 && `${digits(rest)} more`].filter(Boolean).join(" and ");
}

/** The lines that show a place: the source, and what it made. */
export function samplesOf({ examples }: EditPlace, isForLog = false): [label: string, value: string][] {
  const writtenAt = examples[0]?.writtenAt;
  const lines: [string, string | undefined][] = [
    ["source", /\w/.test(writtenAt?.excerpt ?? "") ? writtenAt?.excerpt : undefined],
    ...examples.flatMap((finding): typeof lines => [
      [writtenAt ? "output" : "found", finding.excerpt ?? (isForLog ? finding.printed : undefined)],
      ["fix", finding.fix && shorten(finding.fix, FIX_LENGTH)],
      ["article", articleUnlessInExcerpt(finding)],
    ]),
  ];
  return lines.flatMap(([label, value]) => (value ? [[label, value]] : []));
}

/** One line for each change that `--fix` made. */
export const changesOf = ({ repairs = [] }: Report): Message[] =>
  repairs.flatMap(({ source, changes }) =>
    changes.map(
      ({ from, to }) =>
        say`In ${quotePath(source)}, ${quotePath(from)} ${to === undefined ? "was pruned" : say`became ${quotePath(to)}`}.`,
    ),
  );

export function ageOf(date: string | undefined, now: string): string {
  if (date === undefined) return "";
  const age = Date.parse(now) - Date.parse(date);
  if (!date.includes("T") && age < 4 * DAY) return date;
  return age < 0 ? `in ${duration(-age)}` : `${duration(age)} ago`;
}
