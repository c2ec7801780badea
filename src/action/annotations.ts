import { error as annotateError, warning } from "@actions/core";
import type { Cause, Report } from "../model/report.js";
import { printable } from "../report/escape.js";
import { describeExtent, headingOf } from "../report/headings.js";
import { firstFew, newCauses } from "../report/phrases.js";
import {
  articleUrlsOf,
  describeSelection,
  editPlacesOf,
  FIX_LENGTH,
  locationOf,
  MOST_NAMES,
} from "../report/places.js";
import { withServerPaths } from "../report/server-paths.js";
import { plural, shorten } from "../shared/text.js";

/** GitHub shows ten annotations of each severity per step. Two warnings stay free, for a failed summary and comment. */
const MAX_ANNOTATIONS = { error: 10, warning: 8 };
const WRITERS = { error: annotateError, warning };
const MAX_MESSAGE_LENGTH = 4000;

/** GitHub can attach an annotation only to a file inside the workspace. */
const isAnnotatable = (source: string): boolean =>
  !/^(?:https?:\/\/|\.\.\/|\/|[a-z]:)/i.test(source) && printable(source) === source;

/** Annotates the line to change, in the generator if that is known, so that it shows in the pull request's diff. */
function annotateCause(cause: Cause, all: Cause[]): void {
  const [first] = cause.findings;
  const { message, fix, writtenAt, selectedBy } = first;
  const { source, path = source, line, column } = writtenAt ? { ...writtenAt, column: undefined } : first;
  const inline = line !== undefined && isAnnotatable(path);
  const elsewhere = editPlacesOf(cause)
    .flatMap(({ sightings }) => sightings)
    .slice(1);
  const further = firstFew(elsewhere, 3, (each) => shorten(locationOf(each), 240));
  const articles = articleUrlsOf(cause.findings);
  const urls = firstFew([...articles], MOST_NAMES, (url) => shorten(url, 240));
  const heading = [printable(headingOf(cause, all)), describeExtent(cause, all)].filter(Boolean).join(", ");
  const lines = [
    message,
    describeSelection(selectedBy, (file) => shorten(file.path, 240)),
    fix && `Fix: ${shorten(fix, FIX_LENGTH)}`,
    (!inline || writtenAt) && `At ${locationOf(first)}`,
    further && `Also at ${further}`,
    urls && `${articles.size > 1 ? "Articles" : "Article"}: ${urls}`,
  ];
  const text = lines.flatMap((each) => (each ? printable(each) : [])).join("\n");
  WRITERS[cause.severity === "error" ? "error" : "warning"](shorten(text, MAX_MESSAGE_LENGTH), {
    title: printable(`${heading} (${cause.rule})`),
    ...(inline && { file: path, startLine: line, startColumn: column }),
  });
}

/** A notice asks for no change, so it is left to the summary. */
export function annotate(report: Report): void {
  const { error, causes } = withServerPaths(report);
  if (error)
    annotateError(shorten(printable(error), MAX_MESSAGE_LENGTH), { title: "News sitemap check could not finish" });
  for (const severity of ["error", "warning"] as const) {
    const room = MAX_ANNOTATIONS[severity] - (error && severity === "error" ? 1 : 0);
    const own = newCauses(causes).filter((cause) => cause.severity === severity);
    const shown = own.length > room ? own.slice(0, room - 1) : own;
    for (const cause of shown) annotateCause(cause, causes);
    if (shown !== own) WRITERS[severity](`The job summary has ${plural(own.length - shown.length, "more cause")}.`);
  }
}
