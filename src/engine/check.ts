// The whole product: find, read, validate, compare, report.
import { GateError, messageOf } from "../shared/errors.js";
import type { Parsed, Settings } from "../config/options.js";
import { buildReport, errorReport } from "./build-report.js";
import { saveReport } from "./report-file.js";
import type { Report } from "../model/report.js";
import type { Run } from "../sources/run.js";
import { mask, maskAll, secretsOf } from "../shared/secrets.js";
import { loadEngine } from "../sitemap/schema/engine.js";
import { survey, withPages } from "./survey.js";
import { quote } from "../shared/text.js";

async function judge(settings: Settings, workspace: string, onRequest: Run["onRequest"]): Promise<Report> {
  const run: Run = { settings, engine: await loadEngine(), onRequest, cleanUps: [] };
  try {
    const { sitemaps, exclude, baseline } = settings;
    const scope = { targets: sitemaps.length ? sitemaps : ["."], exclude, workspace, apart: baseline };
    const current = await withPages(await survey(scope, run), settings["check-articles"], settings);
    const judged =
      baseline === undefined
        ? undefined
        : await (await import("./baseline.js")).judgeAgainst(baseline, current, scope, run);
    return buildReport(current, judged, settings, run.engine.name);
  } finally {
    await Promise.all(run.cleanUps.map((cleanUp) => cleanUp()));
  }
}

const reasonFor = (error: unknown): string =>
  error instanceof GateError
    ? error.message
    : `The gate itself failed with ${quote(messageOf(error), 300)}. Please report this.`;

/** Never throws: whatever stands in the way of a verdict is a report whose result is `error`. */
export async function check(
  { settings, refusal }: Parsed,
  workspace: string,
  onRequest?: (url: string) => void,
): Promise<Report> {
  const secrets = secretsOf(settings);
  const toReport = (error: unknown): Report => errorReport(reasonFor(error), settings);
  const unmasked = refusal
    ? toReport(refusal)
    : await judge(settings, workspace, (url) => onRequest?.(mask(url, secrets))).catch(toReport);
  const report = maskAll(unmasked, secrets);
  try {
    if (settings["report-file"]) saveReport(report, workspace, settings["report-file"]);
    return report;
  } catch (error) {
    return { ...report, result: "error", error: reasonFor(error) };
  }
}
