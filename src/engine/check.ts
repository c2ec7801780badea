// The whole product: locate, judge, compare, trace, report.
import { realpathSync } from "node:fs";
import { type Given, type Parsed, parseOptions, type Settings } from "../config/options.js";
import type { Fault } from "../model/fault.js";
import type { Survey } from "../model/survey.js";
import type { Rule } from "../rules/support/rule.js";
import type { Scope } from "../sources/local/search.js";
import type { Report } from "../model/report.js";
import { formatOfFile, render } from "../report/formats.js";
import { ruleOf, RULES } from "../rules/index.js";
import { GateError, messageOf } from "../shared/errors.js";
import { mask, maskAll, secretsOf } from "../shared/secrets.js";
import { quote } from "../shared/text.js";
import { findBaseline, scopesOf } from "../sources/baseline.js";
import { findSites } from "../sources/find.js";
import { Budget, type Run } from "../sources/run.js";
import { buildReport, errorReport } from "./build-report.js";
import { withGoogle } from "./google.js";
import { judge } from "./judge.js";
import { withPages } from "./pages.js";
import { writeReportFile } from "./report-file.js";

/** What the command, the Action or the library has to offer a run. */
export interface Host extends Pick<Run, "changedFiles"> {
  workspace: string;
  onRequest?: (url: string) => void;
  /** Given the end of the started server's log, when that may explain the result. It is in no report. */
  onServerLog?: (lines: string[]) => void;
}

/** The sources are read only if some fault may lead to a line in them. */
async function pointAtSources({ faults, sites }: Survey, scope: Scope, run: Run): Promise<void> {
  const blameOf = ({ rule }: Fault): Rule["writtenIn"] => ruleOf(rule).writtenIn;
  if (faults.some((fault) => blameOf(fault) ?? (fault.at && ruleOf(fault.rule).site)))
    (await import("../sources/generators/trace.js")).trace(faults, sites, blameOf, scope, run);
}

async function flow(run: Run, onLog: (tail: () => string[]) => void): Promise<Report> {
  const { settings, workspace } = run;
  const { sitemaps, exclude, baseline, start } = settings;
  const named = sitemaps.length || start ? sitemaps : ["."];
  const scopes = baseline === undefined ? undefined : scopesOf(baseline, named, { workspace, exclude });
  const scope = scopes?.change ?? { workspace, exclude };

  const targets = start ? await (await import("../sources/serve.js")).serve(start, scope, run, onLog) : named;
  const look = async (): Promise<Survey> =>
    withPages(await judge(await findSites(targets, scope, run), run), settings["check-articles"], settings);
  const judged = settings.fix ? await (await import("./repair.js")).repair(look, run) : await look();
  const survey = await withGoogle(judged, run);
  const before = baseline !== undefined && scopes && (await findBaseline(baseline, scopes, run));
  const compared = before
    ? await (await import("./baseline.js")).compareWith(baseline, before, survey, run)
    : undefined;
  await pointAtSources(survey, scope, run);
  return buildReport(survey, compared, settings);
}

const reasonFor = (error: unknown): string =>
  error instanceof GateError
    ? error.message
    : `The gate itself failed with ${quote(messageOf(error), 300)}. Please report this.`;

export const readOptions = (given: Given): Parsed =>
  parseOptions(given, { ruleIds: RULES.map(({ id }) => id), now: Date.now() });

export const secretsIn = ({
  headers,
  sitemaps,
  baseline = "",
  "search-console-token": token = "",
}: Settings): string[] => secretsOf({ headers, urls: [...sitemaps, baseline], tokens: token ? [token] : [] });

/** Never throws: whatever stands in the way of a verdict is a report whose result is `error`. */
export async function check({ settings, refusal }: Parsed, host: Host): Promise<Report> {
  const { workspace, onRequest, changedFiles } = host;
  const secrets = secretsIn(settings);
  const cleanUps: Run["cleanUps"] = [];
  let serverLog = (): string[] => [];
  let report: Report;
  try {
    if (refusal) throw refusal;
    report = await flow(
      {
        settings,
        workspace: realpathSync.native(workspace),
        budget: new Budget(),
        onRequest: (url) => onRequest?.(mask(url, secrets)),
        changedFiles,
        cleanUps,
      },
      (tail) => (serverLog = tail),
    );
  } catch (error) {
    report = errorReport(reasonFor(error), settings);
  }
  const isUnexplained =
    report.result === "error" || report.causes.some(({ rule }) => ruleOf(rule).explainsUnread ?? ruleOf(rule).pages);
  const log = isUnexplained ? serverLog() : [];
  if (log.length) host.onServerLog?.(log.map((line) => mask(line, secrets)));
  // Connections first, or a server would wait for them to close.
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
  // A protected site may sign the links to its sitemaps.
  const urls = [...report.indexes, ...report.sitemaps.map(({ source }) => source)];
  report = maskAll(report, [...secrets, ...secretsOf({ headers: [], urls, tokens: [] })]);
  try {
    const file = settings["report-file"];
    if (file) writeReportFile(workspace, file, await render(formatOfFile(file), report));
    return report;
  } catch (error) {
    return { ...report, result: "error", error: reasonFor(error) };
  }
}
