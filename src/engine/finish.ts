// What follows every run, with or without a verdict: its clean-up, and the report's way out.
import type { Run } from "../config/run.js";
import type { Report } from "../model/report.js";
import { formatOfFile, render } from "../report/formats.js";
import { ruleOf } from "../rules/index.js";
import { DamageError, GateError, messageOf } from "../shared/errors.js";
import { maskAll, secretsOf } from "../shared/secrets.js";
import { type Message, quote, say } from "../shared/message.js";
import { errorReport } from "./build-report.js";

export const reasonFor = (error: unknown): Message =>
  error instanceof GateError
    ? error.reason
    : say`The gate itself failed with ${quote(messageOf(error), 300)}. Please report this.`;

/** Whether the log of the user's command may explain the result. */
export const mayBeInLog = ({ result, causes }: Report): boolean =>
  result === "error" || causes.some(({ rule }) => ruleOf(rule).explainsUnread ?? ruleOf(rule).pages);

/** Returns the report, with a note for each clean-up that failed. */
export async function cleanUp(given: Report, cleanUps: Run["cleanUps"], settings: Run["settings"]): Promise<Report> {
  let report = given;
  const notes = [];
  // Connections first, or a server would wait for them to close.
  for (const step of cleanUps.toReversed())
    try {
      await step();
    } catch (error) {
      if (error instanceof DamageError) report = errorReport(error.reason, settings);
      else notes.push(reasonFor(error));
    }
  return { ...report, notes: [...report.notes, ...notes] };
}

/** A protected site may sign the links to its sitemaps, so those are searched for secrets too. */
export function maskReport(report: Report, secrets: string[]): Report {
  const urls = [...report.indexes, ...report.sitemaps.map(({ source }) => source)];
  return maskAll(report, [...secrets, ...secretsOf({ headers: [], urls, tokens: [] })]);
}

/** Returns the report, which has no verdict if a file cannot be written. */
export async function writeReportFiles(report: Report, files: string[], workspace: string): Promise<Report> {
  try {
    for (const file of files)
      (await import("./report-file.js")).writeReportFile(workspace, file, await render(formatOfFile(file), report));
    return report;
  } catch (error) {
    return { ...report, result: "error", error: reasonFor(error) };
  }
}
