// The job summary and the pull request comment.
import type { Cause, Report, SitemapRow } from "../model/report.js";
import { HOMEPAGE } from "../shared/package.static.js";
import { digits, plural } from "../shared/text.js";
import { code, codeBlock, codeInCell, toMarkdown } from "./escape.js";
import { GOOGLE_COLUMNS, googleCells } from "./google.js";
import { describeExtent, headingOf, summaryOf } from "./headings.js";
import {
  ageOf,
  changesOf,
  describeCounts,
  firstFew,
  headline,
  inBaseline,
  newCauses,
  renderFirst,
  leftOut,
  skippedLines,
} from "./phrases.js";
import { describeSelection, type EditPlace, editPlacesOf, locationOf, MOST_NAMES, samplesOf } from "./places.js";
import { withServerPaths } from "./server-paths.js";

export interface Links {
  rulesPage?: string | undefined;
  /** The URL of the commit's files, without a slash at its end. */
  files?: string | undefined;
}

interface MarkdownOptions extends Links {
  /** The most UTF-8 bytes to write. */
  budget?: number;
  commit?: string | undefined;
}

/** None until the package names its real home. */
const RULES_PAGE = HOMEPAGE.includes("/OWNER/") ? undefined : `${HOMEPAGE}/blob/main/docs/rules.md`;
const ICONS = { pass: "✅", fail: "❌", error: "❌", warning: "⚠️", notice: "ℹ️" };
/** How many places of a cause are shown in full. The others are named, with their fix. */
const FULL_PLACES = 3;
const RENDERED_BY_GITHUB = /\.(?:md|mdx|markdown|rst|adoc|org)$/i;

const ruleLink = (rule: string, { rulesPage }: Links): string =>
  rulesPage ? `[${rule}](${rulesPage}#${rule})` : code(rule);

/** `plain=1` makes GitHub show the lines of a Markdown file. */
function lineLink(label: string, path: string | undefined, line: number | undefined, { files }: Links): string {
  if (!files || !path || path.startsWith("../")) return code(label);
  const escaped = path
    .split("/")
    .map((name) => encodeURIComponent(name).replace(/[()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`));
  const query = RENDERED_BY_GITHUB.test(path) ? "?plain=1" : "";
  return `[${code(label)}](${files}/${escaped.join("/")}${query}${line ? `#L${line}` : ""})`;
}

/** Where to go, which is the first thing that an author needs. */
function describePlace(place: EditPlace, links: Links): string {
  const [{ writtenAt, selectedBy, path }] = place.findings;
  const output = firstFew(place.sightings, MOST_NAMES, (at) =>
    lineLink(locationOf(at), at.path, at.wholeFile ? 0 : at.line, links),
  );
  if (!writtenAt) return `${path && !selectedBy ? "Change" : "In"} ${output}`;
  const source = lineLink(`${writtenAt.path}:${writtenAt.line}`, writtenAt.path, writtenAt.line, links);
  return writtenAt.kind === "content"
    ? `Edit the article ${source}, listed in ${output}`
    : `Change ${source}, which writes ${output}`;
}

function causeBlock(cause: Cause, all: Cause[], most: number, links: Links): string {
  const heading = [
    `${ICONS[cause.severity]} **${toMarkdown(headingOf(cause, all))}**`,
    describeExtent(cause, all),
    ruleLink(cause.rule, links),
  ];
  const places = editPlacesOf(cause);
  const full = places.slice(0, Math.min(FULL_PLACES, most)).map((place, index) => {
    const [{ message }] = place.findings;
    const why =
      index === 0 || toMarkdown(message) !== toMarkdown(cause.findings[0].message) ? ` ${toMarkdown(message)}` : "";
    const selection = describeSelection(place.selectedBy, ({ path }) => lineLink(path, path, undefined, links));
    const samples = samplesOf(place).map(([label, value]) => `${label.padEnd(7)} ${value}`);
    return [
      `${describePlace(place, links)}.${why}${selection && ` ${selection}`}`,
      ...(samples.length ? [codeBlock("text", samples)] : []),
    ].join("\n");
  });
  const named = places.slice(full.length, most).map((place) => {
    const fixes = place.examples.flatMap(({ fix }) => (fix ? code(fix) : []));
    return `${describePlace(place, links)}${fixes.length ? `: ${fixes.join(", ")}` : ""}.`;
  });
  const others = [...named, ...leftOut(places.length - most, "place")].join("\\\n");
  return `${heading.filter(Boolean).join(" · ")}\\\n${[...full, others].filter(Boolean).join("\n\n")}`;
}

const tableRow = (cells: string[]): string => `| ${cells.map((cell) => cell || "–").join(" | ")} |`;

function sitemapCells({ source, read, articles, baseline, newest, oldest }: SitemapRow, now: string): string[] {
  const amount = (read ? digits(articles) : "not readable") + inBaseline(baseline);
  return [codeInCell(source), amount, ageOf(newest, now), ageOf(oldest, now)];
}

const collapsed = (summary: string, blocks: string[]): string[] =>
  blocks.length ? [`<details><summary>${summary}</summary>`, ...blocks, "</details>"] : [];

function render(report: Report, most: number, { commit, rulesPage = RULES_PAGE, files }: MarkdownOptions): string {
  const links = { rulesPage, files };
  const { result, error, notes, sitemaps, skipped, now, baseline } = report;
  const causes = newCauses(report.causes);
  const firstItems = <T>(items: T[], noun: string, each: (item: T) => string): string[] =>
    renderFirst(items, most, noun, each);
  const blocks = (group: Cause[]): string[] =>
    firstItems(group, "cause", (cause) => causeBlock(cause, report.causes, most, links));
  const notices = causes.filter(({ severity }) => severity === "notice");
  const table = <T>(columns: string[], items: T[], cellsOf: (item: T) => string[]): string[] => {
    const rows = items.slice(0, Math.ceil(most / 2)).map((item) => tableRow(cellsOf(item)));
    return [
      ...(rows.length ? [[tableRow(columns), `${"|---".repeat(columns.length)}|`, ...rows].join("\n")] : []),
      ...leftOut(items.length - rows.length, "sitemap"),
    ];
  };
  const errorsAndWarnings = blocks(causes.filter(({ severity }) => severity !== "notice"));
  const fixed = firstItems(
    baseline?.fixed ?? [],
    "fixed cause",
    (cause) => `${ICONS.pass} **Fixed:** ${toMarkdown(summaryOf(cause))} · ${ruleLink(cause.rule, links)}`,
  );

  return `${[
    `### ${ICONS[result]} ${headline(report)}`,
    error === undefined ? describeCounts(report) : toMarkdown(error),
    ...(report.checks.length ? [report.checks.map((check) => `- ${toMarkdown(check)}`).join("\n")] : []),
    ...firstItems(notes, "note", (note) => `> ${toMarkdown(note)}`),
    ...firstItems(changesOf(report), "change", (change) => `- ${toMarkdown(change)}`),
    ...errorsAndWarnings,
    ...fixed,
    ...table(["Sitemap", "Articles", "Newest", "Oldest"], sitemaps, (row) => sitemapCells(row, now)),
    ...table(["In Search Console", ...GOOGLE_COLUMNS], report.searchConsole ?? [], (row) => [
      codeInCell(row.source),
      ...googleCells(row, now),
    ]),
    ...collapsed(
      `${plural(baseline?.known ?? 0, "known fault")}, which the baseline has too`,
      blocks(report.causes.filter(({ known }) => known)),
    ),
    ...collapsed(plural(report.counts.notices, "notice"), blocks(notices)),
    ...collapsed(
      `${digits(skipped.length)} skipped`,
      firstItems(skippedLines(report, toMarkdown), "reason", (line) => `- ${line}`),
    ),
    ...(commit ? [`<sub>news-sitemap-gate checked commit ${code(commit.slice(0, 7))}</sub>`] : []),
  ].join("\n\n")}\n`;
}

/** Shows fewer items of each list until the whole fits, so that nothing is ever cut in the middle. */
export function renderMarkdown(given: Report, options: MarkdownOptions = {}): string {
  const report = withServerPaths(given);
  for (let most = 40; ; most = Math.floor(most / 2)) {
    const markdown = render(report, most, options);
    if (!most || Buffer.byteLength(markdown) <= (options.budget ?? Infinity)) return markdown;
  }
}
