// Judges the baseline as the change was judged, and compares the two.
import { changeBetween } from "../compare/change.js";
import { compare } from "../compare/compare.js";
import { type SiteFile, UNRENDERED, wasRead } from "../model/site.js";
import type { Found, Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { withoutHidden } from "../rules/support/hidden-faults.js";
import { originOf, withoutCredentials } from "../shared/hosts.js";
import { type Message, quotePath, say } from "../shared/message.js";
import { baselineError, findBaseline, IS_THE_TARGET, type Scopes } from "../discovery/baseline.js";
import type { OpenSite } from "../io/load.js";
import { Ignorer } from "./ignore.js";
import { faultsOf, judge } from "./judge.js";
import { checkPages } from "./pages.js";
import type { PreparedRun } from "./prepare.js";

function notesOn(source: string, { sitemaps, sites }: Survey): Message[] {
  if (!sitemaps.some(wasRead))
    return [
      say`The baseline ${quotePath(source)} has no readable news sitemap. It counts as empty, so every fault is new.`,
    ];
  const skipped = sites.flatMap((site) => site.skipped).filter(({ reason }) => reason !== UNRENDERED);
  return [...sitemaps.filter((file) => !wasRead(file)), ...skipped].map(
    (file) => say`The baseline's ${quotePath(file.source)} could not be read, and counts as empty.`,
  );
}

/** With its pages, to tell which faults of pages are old. A baseline that has no pages at all excuses none. */
async function addPages(before: Survey<OpenSite>, current: Survey, run: PreparedRun): Promise<Survey> {
  const inPages = current.faults.filter(({ rule }) => ruleOf(rule).pages);
  // By default, production is not asked for its pages only to learn what was fixed.
  if (!inPages.length && !run.settings["check-articles"]) return before;
  const firstUrls = inPages.flatMap(({ article }) => article ?? []);
  const paged = await checkPages(before, { firstUrls }, run);
  // By default, a page counts as absent only on a site that has articles.
  const listed = paged.pages?.listed ?? [];
  const hasPages = listed.some(
    ({ state }) => state !== "walled" && !(state === "dead" && run.settings["check-articles"]),
  );
  return hasPages || !listed.length ? paged : before;
}

/** A file that both sides fetched from one URL would excuse itself. */
function withoutSharedFiles(baseline: string, found: Found<OpenSite>, current: Survey): Found<OpenSite> {
  const urls = new Set(current.sitemaps.flatMap(({ servedFrom }) => servedFrom?.href ?? []));
  const isShared = ({ servedFrom }: SiteFile): boolean => urls.has(servedFrom?.href ?? "");
  const shared = new Set(found.sites.flatMap(({ sitemaps }) => sitemaps.filter(isShared)));
  if (shared.size && shared.size === urls.size) throw baselineError(baseline, IS_THE_TARGET);
  const sites = found.sites.map((site) => ({ ...site, sitemaps: site.sitemaps.filter((file) => !shared.has(file)) }));
  return { ...found, sites };
}

/** `judging` is the survey of the change, which is under way. */
export async function judgeBaseline(
  scopes: Scopes,
  judging: Promise<Survey>,
  run: PreparedRun,
): Promise<Survey<OpenSite>> {
  const { baseline: scope, target } = scopes;
  // On a host of its own it is fetched while the change is. Otherwise it waits its turn, to spare the host or the machine.
  const origin = originOf(target);
  if (!origin || run.targets.some((each) => originOf(each) === origin)) await judging;
  const withoutServer = { ...run, server: undefined };
  const finding =
    run.settings.start && target === "."
      ? (await import("./serve.js")).findBaselineFolder(scope, withoutServer)
      : findBaseline([target], scope, withoutServer);
  // Neither may be left running when the other fails.
  await Promise.allSettled([judging, finding]);
  const current = await judging;
  return judge(withoutSharedFiles(run.settings.baseline ?? "", await finding, current), run);
}

export async function compareWith(judged: Survey<OpenSite>, current: Survey, run: PreparedRun): Promise<Survey> {
  const { ignorer, settings } = run;
  // What is ignored in the baseline is not counted in the report.
  const baselineIgnorer = new Ignorer(settings);
  const before = await addPages(judged, current, { ...run, ignorer: baselineIgnorer });
  const change = changeBetween(current, before);
  const { faults, fixed: gone } = compare(change, current, {
    ...before,
    faults: baselineIgnorer.withoutIgnored(before.faults),
  });
  const regressions = faultsOf(settings, (rule, report, context) => rule.change?.(change, report, context));
  const all = [...faults, ...ignorer.withoutIgnored(withoutHidden(regressions))];
  // A regression hides only new faults.
  const fresh = new Set(withoutHidden(all.filter(({ isKnown }) => !isKnown)));
  // A fault that vanished with its article was not fixed.
  const hasLostArticles = regressions.some(({ rule }) => ruleOf(rule).severity === "error");
  const fixed = gone.filter(
    ({ article }) => !hasLostArticles || !article || change.now.articles.has(change.before.keyOf(article)),
  );
  const versionOf = (own: string): SiteFile | undefined =>
    before.sitemaps.find((file) => file.source === change.pairs.get(own) && wasRead(file));
  const source = withoutCredentials(settings.baseline ?? "");
  return {
    ...current,
    faults: all.filter((fault) => fault.isKnown ?? fresh.has(fault)),
    comparison: { source, fixed, notes: notesOn(source, before), sites: before.sites, versionOf },
  };
}
