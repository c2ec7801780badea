// Validates what discovery found, and runs the rules that are on.
import type { Settings } from "../config/options.js";
import type { Deployment } from "../model/deployment.js";
import { byOffset, causeOf, type Fault } from "../model/fault.js";
import type { Generator } from "../model/generator.js";
import type { Document } from "../model/location.js";
import { articlesOf, checkedFilesOf, type Site, type SiteFile, wasRead } from "../model/site.js";
import { type Defect, type Entry, entryAt, type ParsedSitemap } from "../model/sitemap.js";
import type { Found, Survey } from "../model/survey.js";
import { completeFixes } from "../rules/fixes.js";
import { ruleOf, RULES } from "../rules/index.js";
import type { Context, Observation, ReportIn, Rule } from "../rules/support/rule.js";
import { withoutFollowOns } from "../rules/support/stand-ins.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { originOf } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { digits } from "../shared/text.js";
import { packed } from "../sitemap/pack.js";
import { readSitemap, unread } from "../sitemap/read.js";
import { loadEngine } from "../sitemap/schema/engine.js";
import type { Engine } from "../sitemap/schema/validate.js";
import type { Run } from "../config/run.js";

const TOO_MANY_FAULTS: Defect = {
  kind: "limit",
  message: `The file has more than ${digits(LIMITS.faults)} faults, which is past the gate's limit. Check a small part of it to see them.`,
};

class TooManyFaults extends Error {}

function faultOf(rule: string, document: Document, entries: Entry[], observation: Observation): Fault {
  const {
    at,
    message,
    repair,
    suggestion,
    element = at?.name ?? "",
    article,
    about,
    shortfall,
    covers,
    isStray,
  } = observation;
  return {
    rule,
    element,
    message,
    in: document,
    at: at && { offset: at.offset, end: at.end, name: at.name },
    article: article === undefined ? at && entryAt(entries, at.offset)?.label : (article ?? undefined),
    about: (about ?? document).source,
    repair,
    suggestion,
    shortfall,
    isStray,
    covers,
  };
}

const contextOf = (settings: Settings): Context => ({ settings, isOn: (id) => settings.rules.get(id) !== "off" });

function eachRule(settings: Settings, visit: (rule: Rule, context: Context) => void): void {
  const context = contextOf(settings);
  for (const rule of RULES) if (context.isOn(rule.id)) visit(rule, context);
}

/** Runs one hook of every rule. */
export function faultsOf(settings: Settings, check: (rule: Rule, report: ReportIn, context: Context) => void): Fault[] {
  const faults: Fault[] = [];
  eachRule(settings, (rule, context) => {
    const report: ReportIn = (observation) => {
      const document = observation.in;
      faults.push(faultOf(rule.id, document, "roles" in document ? articlesOf(document) : [], observation));
    };
    check(rule, report, context);
  });
  for (const fault of faults)
    if (fault.suggestion) completeFixes([fault], [], originOf(fault.in.source), contextOf(settings));
  return faults;
}

function fileFaults(file: SiteFile, parsed: ParsedSitemap, deployment: Deployment, settings: Settings): Fault[] {
  // The entries of an index are sitemaps, not articles.
  const entries = parsed.kind === "urlset" ? parsed.entries : [];
  const faults: Fault[] = [];
  if (parsed.violations.length > LIMITS.faults) throw new TooManyFaults();
  eachRule(settings, (rule, context) => {
    const report = (observation: Observation): void => {
      if (faults.push(faultOf(rule.id, file, entries, observation)) > LIMITS.faults) throw new TooManyFaults();
    };
    rule.file?.(parsed, report, { ...context, file, deployment });
  });
  const { kind, defects, offset, articles, surplusEntries } = parsed;
  file.sitemap = { kind, defects, offset, articles: packed(articles, file.content?.text ?? ""), surplusEntries };
  const kept = withoutFollowOns(faults, ruleOf);
  completeFixes(kept, entries, file.origin, contextOf(settings));
  return kept;
}

/** Faults past those that a report keeps are only counted, so their words can go. `seen` counts each cause over the files. */
function forgetSurplus(faults: Fault[], seen: Map<string, number>): void {
  for (const [cause, group] of groupBy(faults, causeOf)) {
    const before = seen.get(cause) ?? 0;
    seen.set(cause, before + group.length);
    for (const fault of group.sort(byOffset).slice(Math.max(1, LIMITS.findingsPerCause - before))) fault.message = "";
  }
}

/** One file at a time, so that only one tree of elements is in memory. */
function judgeFile(file: SiteFile, deployment: Deployment, engine: Engine, { settings, budget }: Run): Fault[] {
  if (!file.content) return [];
  let faults: Fault[];
  try {
    const parsed = readSitemap(file.content, engine, (count) => {
      budget.spend("runElements", count);
    });
    faults = fileFaults(file, parsed, deployment, settings);
  } catch (error) {
    if (!(error instanceof TooManyFaults)) throw error;
    faults = fileFaults(file, unread([TOO_MANY_FAULTS]), deployment, settings);
  }
  budget.spend("runFaults", faults.length);
  return faults;
}

async function changedGenerators({ generators = [] }: Found, sitemaps: SiteFile[], run: Run): Promise<Generator[]> {
  const isQuiet = sitemaps.length > 0 && sitemaps.every((file) => wasRead(file) && !articlesOf(file).length);
  const changed = new Set(isQuiet && generators.length ? await run.changedFiles?.() : []);
  return uniqueBy(generators, ({ source }) => source).filter(({ path }) => changed.has(path));
}

export async function judge<S extends Site>(found: Found<S>, run: Run): Promise<Survey<S>> {
  const { settings } = run;
  const { sites } = found;
  const engine = await loadEngine();
  const judged = new Map<string, SiteFile>();
  const seen = new Map<string, number>();
  const inFiles = sites.flatMap((site) =>
    checkedFilesOf([site]).flatMap((file) => {
      const twin = judged.get(file.source);
      if (twin) file.sitemap = twin.sitemap;
      else if (file.content) judged.set(file.source, file);
      const faults = twin ? [] : judgeFile(file, site.deployment, engine, run);
      // With a baseline or `ignore`, any of them may turn out to be among the first.
      if (!settings.baseline && !settings.ignore.length) forgetSurplus(faults, seen);
      return faults;
    }),
  );
  const sitemaps = uniqueBy(
    sites.flatMap((site) => site.sitemaps),
    ({ source }) => source,
  );
  // Targets may share a site, and each would report its faults.
  const inSites = uniqueBy(
    sites.flatMap((site) => faultsOf(settings, (rule, report, context) => rule.site?.(site, report, context))),
    (fault) => `${causeOf(fault)} ${fault.in.source} ${fault.at?.offset ?? ""} ${fault.about}`,
  );
  const overview = { sitemaps, changed: await changedGenerators(found, sitemaps, run) };
  const inRun = faultsOf(settings, (rule, report, context) => rule.run?.(overview, report, context));
  return { ...found, sitemaps, faults: withoutFollowOns([...inFiles, ...inSites, ...inRun], ruleOf) };
}
