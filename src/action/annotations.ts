import { error as annotateError, warning } from "@actions/core";
import type { Cause, Report } from "../model/report.js";
import { printable } from "../report/escape.js";
import {
  describeExtent,
  describeSelection,
  FIX_LENGTH,
  furtherPlaces,
  headingOf,
  locationOf,
  newCauses,
  type EditPlace,
  editPlacesOf,
} from "../report/phrases.js";
import { plural, shorten } from "../shared/text.js";

/** GitHub shows ten annotations of each severity per step. Two warnings stay free, for a failed summary and comment. */
const MAX_ANNOTATIONS = { error: 10, warning: 8 };
const WRITERS = { error: annotateError, warning };
const MAX_MESSAGE_LENGTH = 4000;

/** GitHub can attach an annotation only to a file inside the workspace. */
const isAnnotatable = (source: string): boolean =>
  !/^(?:https?:\/\/|\.\.\/|\/|[a-z]:)/i.test(source) && printable(source) === source;

/** Annotates the line to change, in the generator if that is known, so that it shows in the pull request's diff. */
function annotatePlace(cause: Cause, place: EditPlace, others: EditPlace[], heading: string): void {
  const [first] = place.findings;
  const { message, fix, article, writtenAt } = first;
  const { source, path = source, line, column } = writtenAt ? { ...writtenAt, column: undefined } : first;
  const inline = line !== undefined && isAnnotatable(path);
  const elsewhere = others.slice(0, 3).map(({ findings }) => shorten(locationOf(findings[0]), 240));
  const further = [furtherPlaces(place), ...elsewhere].filter(Boolean).join(", ");
  const lines = [
    message,
    describeSelection(first, (file) => shorten(file.path, 240)),
    fix && `Fix: ${shorten(fix, FIX_LENGTH)}`,
    article && `Article: ${shorten(article, 240)}`,
    (!inline || writtenAt) && `At ${locationOf(first)}`,
    further && `Also at ${further}`,
  ];
  const text = lines.flatMap((each) => (each ? printable(each) : [])).join("\n");
  WRITERS[cause.severity === "error" ? "error" : "warning"](shorten(text, MAX_MESSAGE_LENGTH), {
    title: printable(`${heading} (${cause.rule})`),
    ...(inline && { file: path, startLine: line, startColumn: column }),
  });
}

/** A notice asks for no change, so it is left to the summary. */
export function annotate({ error, causes }: Report): void {
  if (error)
    annotateError(shorten(printable(error), MAX_MESSAGE_LENGTH), { title: "News sitemap check could not finish" });
  for (const severity of ["error", "warning"] as const) {
    const room = MAX_ANNOTATIONS[severity] - (error && severity === "error" ? 1 : 0);
    const own = newCauses(causes).filter((cause) => cause.severity === severity);
    const shown = own.length > room ? own.slice(0, room - 1) : own;
    for (const cause of shown) {
      const [place, ...others] = editPlacesOf(cause);
      if (place)
        annotatePlace(
          cause,
          place,
          others,
          [printable(headingOf(cause, causes)), describeExtent(cause, causes)].filter(Boolean).join(", "),
        );
    }
    if (shown !== own) WRITERS[severity](`The job summary has ${plural(own.length - shown.length, "more cause")}.`);
  }
}
