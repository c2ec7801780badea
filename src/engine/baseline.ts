// Judges the baseline as the change was judged, and compares the two.
import { changeBetween } from "../compare/change.js";
import { compare } from "../compare/compare.js";
import { type SiteFile, wasRead } from "../model/site.js";
import type { Found, Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { withoutHidden } from "../rules/support/hidden-faults.js";
import { withoutCredentials } from "../shared/hosts.js";
import { quotePath } from "../shared/text.js";
import { baselineError, IS_THE_TARGET } from "../discovery/baseline.js";
import type { Run } from "../config/run.js";
import type { OpenSite } from "../io/load.js";
import { Ignorer } from "./ignore.js";
import { faultsOf, judge } from "./judge.js";
import { checkPages } from "./pages.js";

function notesOn(source: string, { sitemaps, sites }: Survey): string[] {
  if (!sitemaps.some(wasRead))
    return [
      `The baseline ${quotePath(source)} has no readable news sitemap. It counts as empty, so every fault is new.`,
    ];
  const skipped = sites.flatMap((site) => site.skipped).filter(({ isTemplate }) => !isTemplate);
  return [...sitemaps.filter((file) => !wasRead(file)), ...skipped].map(
    (file) => `The baseline's ${quotePath(file.source)} could not be read, and counts as empty.`,
  );
}

/** With its pages, to tell which faults of pages are old. A baseline that has no pages at all excuses none. */
async function addPages(before: Survey<OpenSite>, current: Survey, ignorer: Ignorer, run: Run): Promise<Survey> {
  const inPages = current.faults.filter(({ rule }) => ruleOf(rule).pages);
  // By default, production is not asked for its pages only to learn what was fixed.
  if (!inPages.length && !run.settings["check-articles"]) return before;
  const paged = await checkPages(before, { firstUrls: inPages.flatMap(({ article }) => article ?? []) }, ignorer, run);
  // By default, a page counts as absent only on a site that has articles.
  const hasPages = paged.pages?.some(
    ({ skipped, failure }) => !skipped && !(failure && run.settings["check-articles"]),
  );
  return hasPages || !paged.pages?.length ? paged : before;
}

/** A file that both sides fetched from one URL would excuse itself. */
function withoutShared(baseline: string, found: Found<OpenSite>, current: Survey): Found<OpenSite> {
  const urls = new Set(current.sitemaps.flatMap(({ servedFrom }) => servedFrom?.href ?? []));
  const isShared = ({ servedFrom }: SiteFile): boolean => urls.has(servedFrom?.href ?? "");
  const shared = new Set(found.sites.flatMap(({ sitemaps }) => sitemaps.filter(isShared)));
  if (shared.size && shared.size === urls.size) throw baselineError(baseline, IS_THE_TARGET);
  const sites = found.sites.map((site) => ({ ...site, sitemaps: site.sitemaps.filter((file) => !shared.has(file)) }));
  return { ...found, sites };
}

export const judgeBaseline = (found: Found<OpenSite>, current: Survey, run: Run): Promise<Survey<OpenSite>> =>
  judge(withoutShared(run.settings.baseline ?? "", found, current), run);

export async function compareWith(
  judged: Survey<OpenSite>,
  current: Survey,
  ignorer: Ignorer,
  run: Run,
): Promise<Survey> {
  const { baseline = "" } = run.settings;
  // What the baseline's pages show is not counted as ignored.
  const before = await addPages(judged, current, new Ignorer(run.settings), run);
  const change = changeBetween(current, before);
  const { faults, fixed } = compare(change, current, { ...before, faults: ignorer.sift(before.faults, false) });
  const regressions = faultsOf(run.settings, (rule, report, context) => rule.change?.(change, report, context));
  const all = [...faults, ...ignorer.sift(regressions)];
  // A regression hides only new faults.
  const fresh = new Set(
    withoutHidden(
      all.filter(({ isKnown }) => !isKnown),
      ruleOf,
    ),
  );
  const source = withoutCredentials(baseline);
  return {
    ...current,
    faults: all.filter((fault) => fault.isKnown ?? fresh.has(fault)),
    comparison: { source, fixed, notes: notesOn(source, before) },
  };
}
