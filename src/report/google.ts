// Search Console's part of the report, and its wording.
import { type GoogleView, mayHaveBeenEmpty } from "../model/google.js";
import type { GoogleRow } from "../model/report.js";
import type { Survey } from "../model/survey.js";
import { hasTime, MINUTE } from "../shared/dates.js";
import { type Message, quotePath, say } from "../shared/message.js";
import { duration, plural } from "../shared/text.js";
import { ageOf } from "./phrases.js";

export const googleRows = ({ sitemaps, inspections }: GoogleView): GoogleRow[] =>
  sitemaps.map(({ file, property, submission }) => {
    const own = inspections.filter((each) => each.file === file);
    const delays = own
      .map(({ article: { published }, lastCrawled = "" }) =>
        published && hasTime(published) ? Math.round((Date.parse(lastCrawled) - published.latest) / MINUTE) : NaN,
      )
      .filter((delay) => delay >= 0)
      .sort((a, b) => a - b);
    return {
      source: file.source,
      property,
      submitted: submission !== undefined,
      index: submission?.index,
      pending: submission?.isPending,
      errors: submission?.isShared ? undefined : submission?.errors,
      lastRead: submission?.lastDownloaded,
      inspected: own.length,
      indexed: own.filter(({ isIndexed }) => isIndexed).length,
      minutesToCrawl: delays[delays.length >> 1],
    };
  });

export function googleNotes({ sites, google }: Survey): Message[] {
  const notAsked = sites.flatMap(({ deployment: { kind, root } }) => {
    if (kind === "production") return [];
    return kind === "self"
      ? say`Search Console was not asked about ${quotePath(root)}, which may be a preview. If it is production, name it in "site".`
      : `Search Console was not asked about a ${kind === "folder" ? "folder" : "preview"}, since Google knows only production.`;
  });
  const unclearErrors = (google?.sitemaps ?? []).flatMap(({ file, submission }) => {
    if (!submission?.errors) return [];
    const found = `Google found ${plural(submission.errors, "error")}`;
    if (submission.isShared)
      return say`${found} in the index ${quotePath(submission.index ?? "")}, and does not say in which of its sitemaps. Submit the news sitemap by itself to find out.`;
    return mayHaveBeenEmpty(file, submission)
      ? say`${found} in ${quotePath(file.source)}, which is empty or may have been when Google read it. Search Console counts that as an error. Its Sitemaps report shows whether there is another.`
      : [];
  });
  return [...notAsked, ...unclearErrors];
}

export const GOOGLE_COLUMNS = ["Submitted", "Indexed", "Last read", "Publication to last crawl"];

/** One for each column, and empty where nothing is known. None holds foreign text. */
export const googleCells = (row: GoogleRow, now: string): string[] => [
  row.submitted ? `${row.index ? "in an index" : "yes"}${row.pending ? " (pending)" : ""}` : "no",
  row.inspected ? `${row.indexed} of ${row.inspected} inspected` : "",
  ageOf(row.lastRead, now),
  row.minutesToCrawl === undefined ? "" : duration(row.minutesToCrawl * MINUTE),
];
