// The whole product: locate, judge, compare, report.
import { realpathSync } from "node:fs";
import { type Given, type Parsed, parseOptions, type Settings } from "../config/options.js";
import type { Report } from "../model/report.js";
import { renderJson } from "../report/json.js";
import { RULES } from "../rules/index.js";
import { GateError, messageOf } from "../shared/errors.js";
import { mask, maskAll, secretsOf } from "../shared/secrets.js";
import { quote } from "../shared/text.js";
import { findBaseline, scopesOf } from "../sources/baseline.js";
import { findSites } from "../sources/find.js";
import { Budget, type Run } from "../sources/run.js";
import { buildReport, errorReport } from "./build-report.js";
import { judge } from "./judge.js";
import { withPages } from "./pages.js";
import { writeReportFile } from "./report-file.js";

async function flow(run: Run): Promise<Report> {
  const { settings, workspace } = run;
  const { sitemaps, exclude, baseline } = settings;
  const targets = sitemaps.length ? sitemaps : ["."];
  const scopes = baseline === undefined ? undefined : scopesOf(baseline, targets, { workspace, exclude });

  const found = await findSites(targets, scopes?.change ?? { workspace, exclude }, run);
  const survey = await withPages(await judge(found, run), settings["check-articles"], settings);
  const before = baseline !== undefined && scopes && (await findBaseline(baseline, scopes, run));
  const compared = before
    ? await (await import("./baseline.js")).compareWith(baseline, before, survey, run)
    : undefined;
  return buildReport(survey, compared, settings);
}

const reasonFor = (error: unknown): string =>
  error instanceof GateError
    ? error.message
    : `The gate itself failed with ${quote(messageOf(error), 300)}. Please report this.`;

export const readOptions = (given: Given): Parsed =>
  parseOptions(given, { ruleIds: RULES.map(({ id }) => id), now: Date.now() });

export const secretsIn = ({ headers, sitemaps, baseline = "" }: Settings): string[] =>
  secretsOf({ headers, urls: [...sitemaps, baseline], tokens: [] });

/** Never throws: whatever stands in the way of a verdict is a report whose result is `error`. */
export async function check(
  { settings, refusal }: Parsed,
  workspace: string,
  onRequest?: (url: string) => void,
): Promise<Report> {
  const secrets = secretsIn(settings);
  const cleanUps: Run["cleanUps"] = [];
  let report: Report;
  try {
    if (refusal) throw refusal;
    report = await flow({
      settings,
      workspace: realpathSync.native(workspace),
      budget: new Budget(),
      onRequest: (url) => onRequest?.(mask(url, secrets)),
      cleanUps,
    });
  } catch (error) {
    report = errorReport(reasonFor(error), settings);
  }
  for (const cleanUp of cleanUps) await cleanUp();
  // A protected site may sign the links to its sitemaps.
  const urls = [...report.indexes, ...report.sitemaps.map(({ source }) => source)];
  report = maskAll(report, [...secrets, ...secretsOf({ headers: [], urls, tokens: [] })]);
  try {
    if (settings["report-file"]) writeReportFile(workspace, settings["report-file"], renderJson(report));
    return report;
  } catch (error) {
    return { ...report, result: "error", error: reasonFor(error) };
  }
}
