import { asEscape, INVISIBLE } from "./escape.js";
import type { Report } from "../model/report.js";

/** Escapes more than JSON asks for, so that it can be printed to a log. It parses to the same values. */
export function renderJson({ causes, ...report }: Report): string {
  const json = {
    ...report,
    causes: causes.map((cause) => ({ ...cause, findings: undefined })),
    findings: causes.flatMap(({ findings }) => findings),
  };
  const text = JSON.stringify(json, undefined, 2);
  return `${text.replace(new RegExp(`(?!\n)${INVISIBLE.source}|#(?=#\\[)`, "gu"), asEscape)}\n`;
}
