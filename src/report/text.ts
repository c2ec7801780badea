// The report for a terminal or a job's log. No line starts with foreign text: see `printable`.
import type { Cause, GoogleRow, Report, SitemapRow } from "../model/report.js";
import type { Message } from "../shared/message.js";
import { plural, shorten } from "../shared/text.js";
import { printable } from "./escape.js";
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
  skippedLines,
} from "./phrases.js";
import { describeSelection, type EditPlace, editPlacesOf, locationOf, MOST_NAMES, samplesOf } from "./places.js";
import { withServerPaths } from "./server-paths.js";

/** Colours a text for a terminal. */
export type Paint = (style: "bold" | "dim" | "green" | "red" | "yellow" | "cyan", text: string) => string;

const NO_PAINT: Paint = (_, text) => text;
const COLORS = { error: "red", warning: "yellow", notice: "cyan" } as const;

const MOST_ROWS = 20;
const MOST_CAUSES = 30;
const MOST_PLACES = 5;

const shown = (text: string): string => printable(shorten(text, 240));

function placeLines(place: EditPlace, isFirst: boolean): [label: string, value: Message][] {
  const [first] = place.findings;
  const { writtenAt } = first;
  return [
    ["change", writtenAt ? shown(`${writtenAt.source}:${writtenAt.line}`) : ""],
    ["why", isFirst || first.wholeFile || writtenAt?.kind === "content" ? first.message : ""],
    ["code", describeSelection(place.selectedBy, ({ source }) => shown(source))],
    ["where", firstFew(place.sightings, MOST_NAMES, (at) => shown(locationOf(at)))],
    ...samplesOf(place, true),
  ];
}

export function causeBlock(cause: Cause, all: Cause[], paint = NO_PAINT): string {
  const { severity, rule } = cause;
  const times = describeExtent(cause, all);
  const places = editPlacesOf(cause);
  const blocks = renderFirst(places, MOST_PLACES, "place", (place) =>
    placeLines(place, place === places[0])
      .filter(([, value]) => value)
      .map(
        ([label, value]) =>
          `  ${paint("dim", label.padEnd(7))} ${(label === "fix" ? paint : NO_PAINT)("green", printable(value))}`,
      )
      .join("\n"),
  );
  return `${paint("bold", paint(COLORS[severity], severity))} ${paint("bold", printable(headingOf(cause, all)))}${times && `, ${times}`} ${paint("dim", `[${rule}]`)}\n${blocks.join("\n\n")}`;
}

function sitemapLine({ source, read, articles, baseline, newest, oldest }: SitemapRow, now: string): string {
  const ages = newest ? `, newest ${ageOf(newest, now)}, oldest ${ageOf(oldest, now)}` : "";
  return `sitemap ${shown(source)}: ${read ? plural(articles, "article") + inBaseline(baseline) + ages : "not readable"}`;
}

function googleLine(row: GoogleRow, now: string): string {
  const cells = googleCells(row, now);
  const facts = GOOGLE_COLUMNS.flatMap((name, at) => (cells[at] ? `${name.toLowerCase()}: ${cells[at]}` : []));
  return `Search Console on ${shown(row.source)}: ${facts.join(", ")}`;
}

export function renderText(given: Report, paint = NO_PAINT): string {
  const report = withServerPaths(given);
  const { result, error, sitemaps, causes, notes, now, baseline } = report;
  const verdict = paint("bold", paint(result === "pass" ? "green" : "red", `${headline(report)}.`));
  const blocks = [
    changesOf(report).map(printable).join("\n"),
    ...renderFirst(newCauses(causes), MOST_CAUSES, "cause", (cause) => causeBlock(cause, causes, paint)),
    [
      ...renderFirst(
        baseline?.fixed ?? [],
        MOST_CAUSES,
        "fixed cause",
        (cause) => `${paint("green", "fixed")} ${printable(summaryOf(cause))} [${cause.rule}]`,
      ),
      ...renderFirst(
        causes.filter(({ known }) => known),
        MOST_CAUSES,
        "known cause",
        (cause) => paint("dim", `known ${printable(summaryOf(cause))} [${cause.rule}]`),
      ),
    ].join("\n"),
    [
      ...renderFirst(sitemaps, MOST_ROWS, "sitemap", (row) => sitemapLine(row, now)),
      ...renderFirst(report.searchConsole ?? [], MOST_ROWS, "sitemap", (row) => googleLine(row, now)),
      ...renderFirst(skippedLines(report, printable), MOST_ROWS, "reason", (line) => `skipped ${line}`),
      ...(causes[0] ? [paint("dim", `More on a rule: news-sitemap-gate --explain ${causes[0].rule}`)] : []),
    ].join("\n"),
    [
      `${verdict} ${error === undefined ? describeCounts(report) : printable(error)}`,
      ...report.checks.map(printable),
      ...renderFirst(notes, MOST_ROWS, "note", (note) => `Note: ${printable(note)}`),
    ].join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

export const renderServerLog = (lines: string[]): string =>
  ["The end of the command's log:", ...lines.map((line) => `  | ${printable(shorten(line, 400))}`), "\n"].join("\n");
