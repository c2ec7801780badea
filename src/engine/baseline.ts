// Judges the baseline as the change was judged, and compares the two.
import { changeBetween } from "../compare/change.js";
import { compare, type Comparison } from "../compare/compare.js";
import { type SiteFile, wasRead } from "../model/site.js";
import type { Found, Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { withoutCredentials } from "../shared/hosts.js";
import { quotePath } from "../shared/text.js";
import { baselineError, IS_THE_TARGET } from "../discovery/baseline.js";
import type { Run } from "../config/run.js";
import type { OpenSite } from "../io/load.js";
import type { Ignorer } from "./ignore.js";
import { faultsOf, judge } from "./judge.js";
import { withPages } from "./pages.js";

export interface Compared extends Comparison {
  source: string;
  notes: string[];
}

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

/** Too few pages would make one page's fault look like the template's. */
const FEWEST_PAGES = 10;

/** With its pages, to tell which faults of pages are old. A baseline that has no pages at all excuses none. */
async function withItsPages(before: Survey<OpenSite>, current: Survey, { settings }: Run): Promise<Survey> {
  const flagged = current.faults.filter(({ rule }) => ruleOf(rule).pages).flatMap(({ article }) => article ?? []);
  const count = Math.max(settings["check-articles"], flagged.length ? FEWEST_PAGES : 0);
  const paged = await withPages(before, count, settings, flagged);
  return paged.pages?.some(({ facts, redirectsTo }) => facts ?? redirectsTo) ? paged : before;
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

export async function compareWith(
  baseline: string,
  found: Found<OpenSite>,
  current: Survey,
  ignorer: Ignorer,
  run: Run,
): Promise<Compared> {
  const before = await withItsPages(await judge(withoutShared(baseline, found, current), run), current, run);
  const change = changeBetween(current, before);
  const { fresh, known, fixed } = compare(change, current, { ...before, faults: ignorer.sift(before.faults, false) });
  const regressions = faultsOf(run.settings, (rule, report, context) => rule.change?.(change, report, context));
  const source = withoutCredentials(baseline);
  return { fresh: [...fresh, ...ignorer.sift(regressions)], known, fixed, source, notes: notesOn(source, before) };
}
