// The whole product: prepare, discover, judge, compare, trace, report.
import { realpathSync } from "node:fs";
import type { Parsed } from "../config/parse.js";
import { Budget, type Run } from "../config/run.js";
import type { Report } from "../model/report.js";
import { mask } from "../shared/secrets.js";
import { buildReport, errorReport } from "./build-report.js";
import { cleanUp, maskReport, mayBeInLog, reasonFor, writeReportFiles } from "./finish.js";
import { checkSearchConsole } from "./google.js";
import { secretsIn } from "./options.js";
import { checkPages } from "./pages.js";
import { prepare } from "./prepare.js";
import { type GetContent, judgeTargets } from "./targets.js";
import { markTestFaults } from "./test-articles.js";
import { traceToSources } from "./trace.js";

/** What the command, the Action or the library has to offer a run. */
export interface Host extends Pick<Run, "changedFiles"> {
  workspace: string;
  content?: GetContent | undefined;
  onRequest?: (url: string) => void;
  /** Given the end of the last command's log, when that may explain the result. It is in no report. */
  onServerLog?: (lines: string[]) => void;
}

async function runSteps(given: Run, { workspace, content }: Host): Promise<Report> {
  const run = await prepare(given, workspace);
  const { settings, scopes, ignorer, changedFiles } = run;
  const comparing = scopes && (await import("./baseline.js"));

  // Discover and judge. The baseline may be fetched while the targets are.
  const judging = judgeTargets(run, content);
  const baseline = scopes && (await comparing?.judgeBaseline(scopes, judging, run));
  let survey = await checkSearchConsole(await checkPages(await judging, { baseline }, run), run);
  if (settings.isRehearsal) survey = markTestFaults(survey);
  survey = { ...survey, faults: ignorer.withoutIgnored(survey.faults) };

  if (comparing && baseline) survey = await comparing.compareWith(baseline, survey, run);
  // A sitemap in memory has no sources.
  if (!content) survey = await traceToSources(survey, run);
  if (changedFiles && !settings.isRehearsal) survey = await (await import("./untried.js")).addUntried(survey, run);
  return buildReport(survey, run);
}

/** Never throws: whatever stands in the way of a verdict is a report whose result is `error`. */
export async function check({ settings, refusal }: Parsed, host: Host): Promise<Report> {
  const secrets = secretsIn(settings);
  const cleanUps: Run["cleanUps"] = [];
  let readLog = (): string[] => [];
  let report: Report;
  try {
    if (refusal) throw refusal;
    const run: Run = {
      settings,
      workspace: realpathSync.native(host.workspace),
      budget: new Budget(),
      changedFiles: host.changedFiles,
      cleanUps,
      onRequest: (url) => host.onRequest?.(mask(url, secrets)),
      onLog: (tail) => (readLog = tail),
    };
    report = await runSteps(run, host);
  } catch (error) {
    report = errorReport(reasonFor(error), settings);
  }
  const log = mayBeInLog(report) ? readLog() : [];
  if (log.length) host.onServerLog?.(log.map((line) => mask(line, secrets)));
  report = await cleanUp(report, cleanUps, settings);
  return writeReportFiles(maskReport(report, secrets), settings["report-file"], host.workspace);
}
