// The whole product: locate, judge, compare, trace, report.
import { realpathSync } from "node:fs";
import type { Parsed } from "../config/parse.js";
import type { Report } from "../model/report.js";
import type { Found, Survey } from "../model/survey.js";
import { formatOfFile, render } from "../report/formats.js";
import { ruleOf } from "../rules/index.js";
import { GateError, messageOf } from "../shared/errors.js";
import { originOf } from "../shared/hosts.js";
import { mask, maskAll, secretsOf } from "../shared/secrets.js";
import { quote } from "../shared/text.js";
import { findBaseline, type Scopes, scopesOf } from "../discovery/baseline.js";
import { findSites } from "../discovery/find.js";
import { Budget, type Run } from "../config/run.js";
import type { OpenSite } from "../io/load.js";
import { buildReport, errorReport } from "./build-report.js";
import { checkSearchConsole } from "./google.js";
import { Ignorer } from "./ignore.js";
import { judge } from "./judge.js";
import { secretsIn } from "./options.js";
import { checkPages } from "./pages.js";
import { pointAtSources } from "./point.js";
import { writeReportFile } from "./report-file.js";
import { markTestFaults } from "./test-articles.js";

/** What the command, the Action or the library has to offer a run. */
export interface Host extends Pick<Run, "changedFiles"> {
  workspace: string;
  /** Gives a sitemap to check in place of any target. */
  content?: ((now: number) => Promise<Buffer>) | undefined;
  onRequest?: (url: string) => void;
  /** Given the end of the last command's log, when that may explain the result. It is in no report. */
  onServerLog?: (lines: string[]) => void;
}

type Find = (run: Run) => Promise<Found<OpenSite>>;

/** Finds the targets, judges their files, and repairs them if asked to. */
async function judgeTargets(find: Find, ignorer: Ignorer, run: Run): Promise<Survey<OpenSite>> {
  async function look(repaired: string[] = []): Promise<Survey<OpenSite>> {
    ignorer.reset();
    const survey = await judge(await find({ ...run, repaired }), run);
    return { ...survey, faults: ignorer.sift(survey.faults) };
  }
  return run.settings.fix ? (await import("./repair.js")).repair(look, run) : look();
}

/** On a host of its own it is fetched while the change is. Otherwise it waits its turn, to spare the host or the machine. */
async function lookAtBaseline(
  { baseline: scope, target }: Scopes,
  targets: readonly string[],
  change: Promise<unknown>,
  run: Run,
): Promise<Found<OpenSite>> {
  const origin = originOf(target);
  if (!origin || targets.some((each) => originOf(each) === origin)) await change;
  return run.settings.start && target === "."
    ? (await import("./serve.js")).findBaselineFolder(scope, run)
    : findBaseline([target], scope, run);
}

async function flow(given: Run, host: Host): Promise<Report> {
  const { content } = host;
  const { rehearse } = given.settings;
  const run = rehearse ? await (await import("./rehearse.js")).prepareRehearsal(given, host.workspace) : given;
  const { settings, workspace } = run;
  const { sitemaps, baseline, start } = settings;
  const named = sitemaps.length || start ? sitemaps : ["."];
  const whole = { workspace, exclude: settings.exclude };
  const scopes = baseline === undefined ? undefined : scopesOf(baseline, named, whole);
  const scope = scopes?.change ?? whole;
  const ignorer = new Ignorer(settings);

  const { targets, server } = start
    ? await (await import("./serve.js")).serve(start, scope, run)
    : { targets: named, server: undefined };
  const find: Find = async (each) =>
    content
      ? (await import("../discovery/memory.js")).findInMemory(await content(settings.now), each)
      : findSites(targets, scope, each);
  const judging = judgeTargets(find, ignorer, { ...run, server });
  const finding = scopes && lookAtBaseline(scopes, targets, judging, run);
  // Neither may be left running when the other fails.
  await Promise.allSettled([judging, finding]);
  const [judged, foundBefore] = [await judging, await finding];
  const comparing = foundBefore && (await import("./baseline.js"));
  const before = foundBefore && (await comparing?.judgeBaseline(foundBefore, judged, run));

  const checked = await checkSearchConsole(await checkPages(judged, { baseline: before }, ignorer, run), run);
  const survey = { ...checked, faults: ignorer.sift(settings.isRehearsal ? markTestFaults(checked) : checked.faults) };
  const compared = (before && (await comparing?.compareWith(before, survey, ignorer, run))) ?? survey;
  if (content) return buildReport(compared, ignorer, run);
  const traced = await pointAtSources(compared, scope, run);
  const untried = run.changedFiles && !rehearse && (await import("./untried.js"));
  return buildReport(untried ? await untried.addUntried(traced, scope, ignorer, run) : traced, ignorer, run);
}

const reasonFor = (error: unknown): string =>
  error instanceof GateError
    ? error.message
    : `The gate itself failed with ${quote(messageOf(error), 300)}. Please report this.`;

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
        onLog: (tail) => (serverLog = tail),
      },
      host,
    );
  } catch (error) {
    report = errorReport(reasonFor(error), settings);
  }
  const mayBeInLog =
    report.result === "error" || report.causes.some(({ rule }) => ruleOf(rule).explainsUnread ?? ruleOf(rule).pages);
  const log = mayBeInLog ? serverLog() : [];
  if (log.length) host.onServerLog?.(log.map((line) => mask(line, secrets)));
  // Connections first, or a server would wait for them to close.
  for (const cleanUp of cleanUps.reverse())
    try {
      await cleanUp();
    } catch (error) {
      report = { ...report, notes: [...report.notes, reasonFor(error)] };
    }
  // A protected site may sign the links to its sitemaps.
  const urls = [...report.indexes, ...report.sitemaps.map(({ source }) => source)];
  report = maskAll(report, [...secrets, ...secretsOf({ headers: [], urls, tokens: [] })]);
  try {
    for (const file of settings["report-file"])
      writeReportFile(workspace, file, await render(formatOfFile(file), report));
    return report;
  } catch (error) {
    return { ...report, result: "error", error: reasonFor(error) };
  }
}
