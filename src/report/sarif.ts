// SARIF 2.1.0, within what GitHub's code scanning accepts. docs/reports.md gives the reasons.
import fnv1a from "@sindresorhus/fnv1a";
import type { Location, Log, Notification, ReportingDescriptor, Result } from "sarif";
import type { Cause, Finding, Report } from "../model/report.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { type Message, plainText, quote, quotePath, say } from "../shared/message.js";
import { VERSION } from "../shared/package.static.js";
import { digits, plural, shorten } from "../shared/text.js";
import { printable } from "./escape.js";
import { printableJson } from "./json.js";
import { describeSelection } from "./places.js";
import { RULE_ENTRIES } from "./rule-entries.static.js";

const LEVELS = { error: "error", warning: "warning", notice: "note" } as const;

/** Code scanning shows no more than this, and refuses a file with five times as many. */
const MOST_RESULTS = 5_000;

/** Code scanning takes 1,024 characters. */
const DESCRIPTION_LENGTH = 1_000;

interface FilePosition {
  file: string;
  line?: number | undefined;
  column?: number | undefined;
}

/** Code scanning refuses an upload with a URL as a location. The origin is dropped, since each preview has its own. */
const outputOf = ({ path, source, line, column }: Finding<Message>): FilePosition => ({
  file: path ?? source.replace(/^https?:\/\/[^/?#]*\/?([^?#]*).*/is, "(served)/$1"),
  line,
  column,
});

/** `key` tells a cause's places apart in one report. `anchor` knows a place again after its line has moved. */
function placeOf(finding: Finding<Message>): FilePosition & { key: string; anchor: string } {
  const { writtenAt, path, source, line = 1, column = 1, article, excerpt = "" } = finding;
  if (writtenAt) {
    const anchor = writtenAt.kind === "generator" ? writtenAt.excerpt : "";
    return { file: writtenAt.path, line: writtenAt.line, key: `${writtenAt.source}:${writtenAt.line}`, anchor };
  }
  if (path) return { ...outputOf(finding), key: `${source}:${line}:${column}`, anchor: article ?? excerpt };
  // Nobody edits output, and its articles change with each build, so all of it is one place.
  return { ...outputOf(finding), key: source, anchor: "" };
}

function locationOf({ file, line = 1, column = 1 }: FilePosition): Location {
  // The round trip replaces a lone surrogate, which cannot be percent-encoded.
  const uri = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  // Code scanning requires an end. A finding has only a start, so the region is one character.
  const region = { startLine: line, startColumn: column, endLine: line, endColumn: column + 1 };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** In a SARIF message, square brackets make a link and braces a placeholder. */
const sarifText = (text: Message): { text: string } => ({
  text: printable(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&"),
});

function describe({ count }: Cause, findings: Cause["findings"]): string {
  const [{ message, fix, article, source, line, path, writtenAt, selectedBy }] = findings;
  const total = count > findings.length ? `, of ${digits(count)} in all` : "";
  return [
    message,
    describeSelection(selectedBy, (file) => plainText(quotePath(file.path))),
    fix !== undefined && say`Fix: ${quote(fix, fix.length)}.`,
    article && say`Article: ${quotePath(article)}.`,
    (writtenAt ?? !path) && say`Seen in ${quotePath(source)}${line ? `, line ${line}` : ""}.`,
    count > 1 && `Found ${plural(findings.length, "time")} here${total}.`,
  ]
    .flatMap((sentence) => (sentence ? plainText(sentence) : []))
    .join(" ");
}

function resultsOf(cause: Cause): Result[] {
  const seen = new Map<string, number>();
  return [...groupBy(cause.findings, (finding) => placeOf(finding).key).values()].map((findings) => {
    const [first] = findings;
    const place = placeOf(first);
    const identity = JSON.stringify([cause.rule, cause.element, place.file, place.anchor]);
    const ordinal = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, ordinal);
    const hash = fnv1a(identity, { size: 64 }).toString(16);
    const { text } = sarifText(describe(cause, findings));
    return {
      ruleId: cause.rule,
      level: LEVELS[cause.severity],
      // Code scanning shows a related location only if the message links its id.
      message: { text: first.writtenAt ? `${text} See [the output](1).` : text },
      locations: [locationOf(place)],
      ...(first.writtenAt && {
        relatedLocations: [{ id: 1, ...locationOf(outputOf(first)), message: { text: "The output" } }],
      }),
      // The only fingerprint that code scanning reads.
      partialFingerprints: { primaryLocationLineHash: `${hash}:${ordinal}` },
    };
  });
}

function descriptorOf({ rule, title }: Cause): ReportingDescriptor {
  // Links between the pages of the docs lead nowhere from an alert.
  const entry = (RULE_ENTRIES[rule] ?? title).replace(/\[([^[\]]+)\]\((?!https:)[^()]*\)/g, "$1");
  const [, , description = title] = entry.split("\n\n");
  return {
    id: rule,
    shortDescription: { text: title },
    fullDescription: { text: shorten(description.replaceAll("\n", " "), DESCRIPTION_LENGTH) },
    help: { text: entry, markdown: entry },
  };
}

export function renderSarif({ error, notes, causes }: Report): string {
  // Code scanning reads neither `suppressions` nor `baselineState`, so a known finding would be an alert.
  const fresh = causes.filter(({ known }) => !known);
  const results = fresh.flatMap(resultsOf);
  const notifications = notes.map((note): Notification => ({ level: "note", message: sarifText(note) }));
  if (results.length > MOST_RESULTS) {
    const text = `Only the first ${digits(MOST_RESULTS)} of ${digits(results.length)} results are listed.`;
    notifications.unshift({ level: "warning", message: { text } });
  }
  const rules = uniqueBy(fresh, ({ rule }) => rule).map(descriptorOf);
  // Code scanning refuses a run that was not successful, so the lack of a verdict is an alert of its own.
  if (error) {
    rules.push({ id: "no-verdict", shortDescription: { text: "The news sitemap check could not finish" } });
    const locations = [locationOf({ file: "(workspace)" })];
    results.unshift({ ruleId: "no-verdict", level: "error", message: sarifText(error), locations });
  }
  return printableJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "news-sitemap-gate", semanticVersion: VERSION, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        columnKind: "utf16CodeUnits",
        results: results.slice(0, MOST_RESULTS),
      },
    ],
  } satisfies Log);
}
