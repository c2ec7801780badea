// Wording that the terminal, Markdown and annotations share.
import { HOMEPAGE } from "../shared/package.static.js";
import { DAY } from "../shared/dates.js";
import { digits, duration, plural, quote, shorten } from "../shared/text.js";
import type { Cause, Finding, Report } from "../model/report.js";

export const RULES_PAGE = `${HOMEPAGE}/blob/main/docs/rules.md`;

/** How many findings of a cause are shown. */
const EXAMPLES = 3;

/** Generous, because a fix is there to be copied. */
export const FIX_LENGTH = 500;

const VERDICTS = { pass: "passed", fail: "failed", error: "could not finish" } as const;

/** An empty sitemap proves nothing about its template, and the first line says so. */
export const headline = ({ result, counts, sitemaps }: Report): string =>
  `News sitemap check ${VERDICTS[result]}${result === "pass" && !counts.articles && sitemaps.length ? ", but no article could be checked" : ""}`;

export function tally({
  counts: { articles, errors, warnings, notices },
  sitemaps,
  causes,
  baseline,
  pages,
}: Report): string {
  const age = baseline ? "new " : "";
  const found = Object.entries({ error: errors, warning: warnings, notice: notices }).filter(([, count]) => count);
  const fresh = causes.filter(({ known }) => !known);
  const from = fresh.length < errors + warnings + notices ? `, from ${plural(fresh.length, "cause")}` : "";
  const faults = found.length
    ? found.map(([noun, count]) => plural(count, age + noun)).join(", ") + from
    : `No ${age}faults`;
  const fixed = baseline?.fixed.reduce((sum, { count }) => sum + count, 0) ?? 0;
  return [
    `${faults}, in ${plural(sitemaps.length, "sitemap")} with ${plural(articles, "article")}.`,
    baseline && `Against the baseline: ${digits(fixed)} fixed, ${digits(baseline.known)} known.`,
    pages && `Compared ${plural(pages.compared, "article page")} and skipped ${digits(pages.skipped)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** One line for a cause whose findings are not shown. */
export const summaryOf = ({ title, element, count }: Pick<Cause, "title" | "element" | "count">): string =>
  `${title}${element && `, for ${quote(element)}`}${count > 1 ? `, ${digits(count)} times` : ""}`;

/** Empty for a single occurrence. */
export function extent({ count, sources }: Cause): string {
  return count > 1 ? `${digits(count)} times${sources > 1 ? ` in ${plural(sources, "file")}` : ""}` : "";
}

export const locationOf = ({ source, line, column }: Finding): string =>
  line ? `${source}:${line}:${column ?? 1}` : source;

/** The article's URL, unless the excerpt is that. */
export const articleBeside = ({ article = "", excerpt }: Finding): string =>
  excerpt?.includes(`>${article.slice(0, 120)}`) ? "" : shorten(article, 240);

/** Further places of a cause, by line alone where the file is the same. */
export function furtherPlaces(
  { findings: [first, ...others], count }: Cause,
  show: (location: string) => string,
): string {
  const lines = new Set([first, ...others].map(({ source, line }) => `${source}:${line ?? 0}`));
  const places = others.slice(0, EXAMPLES - 1).map((finding) => {
    if (finding.source !== first.source || !finding.line) return show(locationOf(finding));
    return lines.size > others.length ? `line ${finding.line}` : `line ${finding.line} column ${finding.column ?? 1}`;
  });
  return places.length ? `${places.join(", ")}${count > EXAMPLES ? ` and ${digits(count - EXAMPLES)} more` : ""}` : "";
}

export function ageOf(date: string | undefined, now: string): string {
  if (date === undefined) return "";
  const age = Date.parse(now) - Date.parse(date);
  if (!date.includes("T") && age < 4 * DAY) return date;
  return age < 0 ? `in ${duration(-age)}` : `${duration(age)} ago`;
}
