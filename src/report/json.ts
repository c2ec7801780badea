import type { Report } from "../model/report.js";
import { plainText } from "../shared/message.js";
import { asEscape, INVISIBLE } from "./escape.js";

/** Escapes more than JSON asks for, so that it can be printed to a log. It parses to the same values. */
export function printableJson(value: object): string {
  const text = JSON.stringify(value, undefined, 2);
  return `${text.replace(new RegExp(`(?!\n)${INVISIBLE.source}|#(?=#\\[)`, "gu"), asEscape)}\n`;
}

export const renderJson = ({ causes, ...report }: Report): string =>
  printableJson({
    ...report,
    error: report.error && plainText(report.error),
    checks: report.checks.map(plainText),
    notes: report.notes.map(plainText),
    skipped: report.skipped.map(({ source, reason }) => ({ source, reason: plainText(reason) })),
    causes: causes.map((cause) => ({ ...cause, findings: undefined })),
    findings: causes
      .flatMap(({ findings }) => findings)
      .map((finding) => ({ ...finding, message: plainText(finding.message) })),
  });
