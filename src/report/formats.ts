// The formats of a report. All but the text are loaded only when they are asked for.
import type { Settings } from "../config/options.js";
import type { Report } from "../model/report.js";
import { type Paint, renderText } from "./text.js";

type Format = Settings["format"];

const BY_ENDING: Record<string, Format> = { ".sarif": "sarif", ".xml": "junit" };

export const formatOfFile = (path: string): Format =>
  Object.entries(BY_ENDING).find(([ending]) => path.toLowerCase().endsWith(ending))?.[1] ?? "json";

export async function render(format: Format, report: Report, paint?: Paint): Promise<string> {
  if (format === "json") return (await import("./json.js")).renderJson(report);
  if (format === "markdown") return (await import("./markdown.js")).renderMarkdown(report);
  if (format === "junit") return (await import("./junit.js")).renderJunit(report);
  return format === "sarif" ? (await import("./sarif.js")).renderSarif(report) : renderText(report, paint);
}
