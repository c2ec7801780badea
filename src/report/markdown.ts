// The job summary and the pull request comment.
import { LIMITS } from "../shared/limits.js";
import { digits, plural, shorten } from "../shared/text.js";
import { code, codeBlock, codeInCell, prose } from "./escape.js";
import type { Cause, Report, SitemapRow } from "../model/report.js";
import {
  ageOf,
  articleBeside,
  extent,
  FIX_LENGTH,
  furtherPlaces,
  locationOf,
  RULES_PAGE,
  summaryOf,
  tally,
  headline,
} from "./phrases.js";

export interface MarkdownOptions {
  /** The most UTF-8 bytes to write. */
  budget?: number;
  commit?: string | undefined;
  rulesPage?: string | undefined;
}

const ICONS = { pass: "✅", fail: "❌", error: "❌", warning: "⚠️", notice: "ℹ️" };
const BAR_LENGTH = 10;

const linkTo = (rule: string, rulesPage: string): string => `[${rule}](${rulesPage}#${rule})`;

function causeBlock(cause: Cause, rulesPage: string): string {
  const {
    rule,
    severity,
    title,
    findings: [first],
  } = cause;
  const { message, excerpt, fix } = first;
  const heading = [`${ICONS[severity]} **${title}**`, extent(cause), linkTo(rule, rulesPage)]
    .filter(Boolean)
    .join(" · ");
  const fields = { found: excerpt, fix: fix && shorten(fix, FIX_LENGTH), article: articleBeside(first) };
  const sample = Object.entries(fields).flatMap(([label, value]) => (value ? `${label.padEnd(7)} ${value}` : []));
  const further = furtherPlaces(cause, code);
  const where = `At ${code(locationOf(first))}${further && `; also ${further}`}.`;
  return [`${heading}\\\n${prose(message)} ${where}`, ...(sample.length ? [codeBlock("text", sample)] : [])].join("\n");
}

function tableRow({ source, read, articles, newest, oldest }: SitemapRow, now: string): string {
  const filled = Math.min(BAR_LENGTH, Math.ceil((articles / LIMITS.articles) * BAR_LENGTH));
  const amount = read
    ? `${"▰".repeat(filled).padEnd(BAR_LENGTH, "▱")} ${digits(articles)} of ${digits(LIMITS.articles)}`
    : "not readable";
  return `| ${codeInCell(source)} | ${amount} | ${ageOf(newest, now) || "–"} | ${ageOf(oldest, now) || "–"} |`;
}

const folded = (summary: string, blocks: string[]): string[] =>
  blocks.length ? [`<details><summary>${summary}</summary>`, ...blocks, "</details>"] : [];

function render(report: Report, most: number, { commit, rulesPage = RULES_PAGE }: MarkdownOptions): string {
  const { result, error, notes, sitemaps, skipped, now, baseline } = report;
  const causes = report.causes.filter(({ known }) => !known);
  const leftOut = (count: number, noun: string): string[] =>
    count > 0 ? [`Left out for length: ${plural(count, `more ${noun}`)}. The JSON report lists all.`] : [];
  const some = <T>(items: T[], noun: string, each: (item: T) => string): string[] => [
    ...items.slice(0, most).map(each),
    ...leftOut(items.length - most, noun),
  ];
  const blocks = (group: Cause[]): string[] => some(group, "cause", (cause) => causeBlock(cause, rulesPage));
  const notices = causes.filter(({ severity }) => severity === "notice");
  const rows = sitemaps.slice(0, Math.ceil(most / 2)).map((row) => tableRow(row, now));
  const table = [
    ...(rows.length ? [["| Sitemap | Articles | Newest | Oldest |", "|---|---|---|---|", ...rows].join("\n")] : []),
    ...leftOut(sitemaps.length - rows.length, "sitemap"),
  ];
  const loud = blocks(causes.filter(({ severity }) => severity !== "notice"));
  const fixed = some(
    baseline?.fixed ?? [],
    "fixed cause",
    (cause) => `${ICONS.pass} **Fixed:** ${prose(summaryOf(cause))} · ${linkTo(cause.rule, rulesPage)}`,
  );
  const forWhom = result === "fail" ? " Please pass this to whoever maintains the code that writes the sitemap." : "";

  return `${[
    `### ${ICONS[result]} ${headline(report)}`,
    error === undefined ? tally(report) + forWhom : prose(error),
    ...some(notes, "note", (note) => `> ${prose(note)}`),
    // Against a baseline, what the change did comes before the state of things.
    ...(baseline ? [...loud, ...fixed, ...table] : [...table, ...loud]),
    ...folded(
      `${plural(baseline?.known ?? 0, "known fault")}, which the baseline has too`,
      blocks(report.causes.filter(({ known }) => known)),
    ),
    ...folded(plural(report.counts.notices, "notice"), blocks(notices)),
    ...folded(
      `${digits(skipped.length)} skipped`,
      some(skipped, "skipped file", ({ source, reason }) => `- ${code(source)}: ${prose(reason)}`),
    ),
    ...(commit ? [`<sub>news-sitemap-gate checked commit ${code(commit.slice(0, 7))}</sub>`] : []),
  ].join("\n\n")}\n`;
}

/** Shows fewer items of each list until the whole fits, so that nothing is ever cut in the middle. */
export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  for (let most = 40; ; most = Math.floor(most / 2)) {
    const markdown = render(report, most, options);
    if (!most || Buffer.byteLength(markdown) <= (options.budget ?? Infinity)) return markdown;
  }
}
