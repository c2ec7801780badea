// The report for a terminal or a job's log. No line starts with foreign text: see `printable`.
import picocolors from "picocolors";
import type { Cause, GoogleRow, Report, SitemapRow } from "../model/report.js";
import type { Message } from "../shared/message.js";
import { plural, shorten } from "../shared/text.js";
import { printable } from "./escape.js";
import { GOOGLE_COLUMNS, googleCells } from "./google.js";
import {
  ageOf,
  changesOf,
  describeExtent,
  describeSelection,
  furtherPlaces,
  headingOf,
  headline,
  locationOf,
  newCauses,
  samplesOf,
  type EditPlace,
  editPlacesOf,
  summaryOf,
  describeCounts,
} from "./phrases.js";

type Colors = ReturnType<typeof picocolors.createColors>;

const MOST_ROWS = 20;
const MOST_CAUSES = 30;
const MOST_PLACES = 5;

const shown = (text: string): string => printable(shorten(text, 240));

function renderFirst<T>(items: T[], most: number, noun: string, render: (item: T) => string): string[] {
  const rest = items.length - most;
  return [
    ...items.slice(0, most).map(render),
    ...(rest > 0 ? [`… and ${plural(rest, `more ${noun}`)}, which the JSON report lists`] : []),
  ];
}

function placeLines(place: EditPlace, isFirst: boolean): [label: string, value: Message][] {
  const [first] = place.findings;
  const { writtenAt } = first;
  return [
    ["change", writtenAt ? shown(`${writtenAt.source}:${writtenAt.line}`) : ""],
    ["why", isFirst || writtenAt?.kind === "content" ? first.message : ""],
    ["code", describeSelection(first, ({ source }) => shown(source))],
    ["where", shown(locationOf(first))],
    ...samplesOf(place, true),
    ["also", furtherPlaces(place)],
  ];
}

function causeBlock(cause: Cause, all: Cause[], { bold, dim, green, red, yellow, cyan }: Colors): string {
  const { severity, rule } = cause;
  const paint = { error: red, warning: yellow, notice: cyan }[severity];
  const times = describeExtent(cause, all);
  const places = editPlacesOf(cause);
  const blocks = renderFirst(places, MOST_PLACES, "place", (place) =>
    placeLines(place, place === places[0])
      .filter(([, value]) => value)
      .map(([label, value]) => `  ${dim(label.padEnd(7))} ${(label === "fix" ? green : String)(printable(value))}`)
      .join("\n"),
  );
  return `${bold(paint(severity))} ${bold(printable(headingOf(cause, all)))}${times && `, ${times}`} ${dim(`[${rule}]`)}\n${blocks.join("\n\n")}`;
}

export const plainCause = (cause: Cause, all: Cause[]): string =>
  causeBlock(cause, all, picocolors.createColors(false));

function sitemapLine({ source, read, articles, newest, oldest }: SitemapRow, now: string): string {
  const ages = newest ? `, newest ${ageOf(newest, now)}, oldest ${ageOf(oldest, now)}` : "";
  return `sitemap ${shown(source)}: ${read ? plural(articles, "article") + ages : "not readable"}`;
}

function googleLine(row: GoogleRow, now: string): string {
  const cells = googleCells(row, now);
  const facts = GOOGLE_COLUMNS.flatMap((name, at) => (cells[at] ? `${name.toLowerCase()}: ${cells[at]}` : []));
  return `Search Console on ${shown(row.source)}: ${facts.join(", ")}`;
}

export function renderText(report: Report, useColor: boolean): string {
  const colors = picocolors.createColors(useColor);
  const { result, error, sitemaps, skipped, causes, notes, now, baseline } = report;
  const verdict = colors.bold((result === "pass" ? colors.green : colors.red)(`${headline(report)}.`));
  const blocks = [
    changesOf(report).map(printable).join("\n"),
    ...renderFirst(newCauses(causes), MOST_CAUSES, "cause", (cause) => causeBlock(cause, causes, colors)),
    [
      ...renderFirst(
        baseline?.fixed ?? [],
        MOST_CAUSES,
        "fixed cause",
        (cause) => `${colors.green("fixed")} ${printable(summaryOf(cause))} [${cause.rule}]`,
      ),
      ...renderFirst(
        causes.filter(({ known }) => known),
        MOST_CAUSES,
        "known cause",
        (cause) => colors.dim(`known ${printable(summaryOf(cause))} [${cause.rule}]`),
      ),
    ].join("\n"),
    [
      ...renderFirst(sitemaps, MOST_ROWS, "sitemap", (row) => sitemapLine(row, now)),
      ...renderFirst(report.searchConsole ?? [], MOST_ROWS, "sitemap", (row) => googleLine(row, now)),
      ...renderFirst(
        skipped,
        MOST_ROWS,
        "skipped file",
        ({ source, reason }) => `skipped ${shown(source)}: ${printable(reason)}`,
      ),
      ...(causes[0] ? [colors.dim(`More on a rule: news-sitemap-gate --explain ${causes[0].rule}`)] : []),
    ].join("\n"),
    [
      `${verdict} ${error === undefined ? describeCounts(report) : printable(error)}`,
      ...renderFirst(notes, MOST_ROWS, "note", (note) => `Note: ${printable(note)}`),
    ].join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

export const renderServerLog = (lines: string[]): string =>
  ["The end of the command's log:", ...lines.map((line) => `  | ${printable(shorten(line, 400))}`), "\n"].join("\n");
