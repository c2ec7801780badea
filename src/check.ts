// The whole product: find, read, validate, report.
import { GateError, messageOf } from "./errors.js";
import type { Parsed, Settings } from "./options.js";
import { buildReport, errorReport } from "./report/build.js";
import { saveReport } from "./report-file.js";
import type { Report } from "./report/model.js";
import { loadEngine } from "./sitemap/schema/engine.js";
import { survey } from "./survey.js";
import { quote } from "./text.js";

async function judge(settings: Settings, workspace: string): Promise<Report> {
  const engine = await loadEngine();
  const targets = settings.sitemaps.length ? settings.sitemaps : ["."];
  const current = await survey({ targets, exclude: settings.exclude, workspace }, { settings, engine });
  return buildReport(current, settings, engine.name);
}

const reasonFor = (error: unknown): string =>
  error instanceof GateError
    ? error.message
    : `The gate itself failed with ${quote(messageOf(error), 300)}. Please report this.`;

/** Never throws: whatever stands in the way of a verdict is a report whose result is `error`. */
export async function check({ settings, refusal }: Parsed, workspace: string): Promise<Report> {
  const toReport = (error: unknown): Report => errorReport(reasonFor(error), settings);
  const report = refusal ? toReport(refusal) : await judge(settings, workspace).catch(toReport);
  try {
    if (settings["report-file"]) saveReport(report, workspace, settings["report-file"]);
    return report;
  } catch (error) {
    return { ...report, result: "error", error: reasonFor(error) };
  }
}
