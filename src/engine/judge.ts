// Validates what discovery found, and runs the rules that are on.
import type { Settings } from "../config/options.js";
import { causeOf, type Fault, type FaultDetails, fileFault } from "../model/fault.js";
import { testArticleIn } from "../model/rehearsal.js";
import type { Document } from "../model/location.js";
import { addToFiles, articlesOf, checkedFilesOf, type Site } from "../model/site.js";
import { type Content, type Entry, entryAt, type ParsedSitemap, type Sitemap } from "../model/sitemap.js";
import type { Found, Survey } from "../model/survey.js";
import { RULES } from "../rules/index.js";
import type { Context, FileContext, ReportFaultIn, Rule } from "../rules/support/rule.js";
import { withoutHidden } from "../rules/support/hidden-faults.js";
import { withoutUnsafeFixes } from "../rules/support/unsafe-fixes.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { LIMITS } from "../shared/limits.js";
import { say } from "../shared/message.js";
import { digits } from "../shared/text.js";
import { packed } from "../sitemap/pack.js";
import { takeSitemap } from "../sitemap/read-ahead.js";
import { unread } from "../sitemap/read.js";
import { loadEngine } from "../sitemap/schema/engine.js";
import type { Engine } from "../sitemap/schema/validate.js";
import type { Budget, Run } from "../config/run.js";

const TOO_MANY_FAULTS = fileFault(
  "file-too-large",
  `The file has more than ${digits(LIMITS.faults)} faults, which is past the gate's limit. Check a small part of it to see them.`,
);

class TooManyFaults extends Error {}

/** `at` is copied, so that no element stays in memory. A spread of `details` would double the cost of many faults. */
function faultOf(rule: string, document: Document, entries: Entry[], details: FaultDetails): Fault {
  const { at, article } = details;
  return {
    rule,
    in: document,
    message: details.message,
    at: at && { offset: at.offset, end: at.end, name: at.name },
    element: details.element ?? at?.name ?? "",
    article: article === undefined ? at && entryAt(entries, at.offset)?.label : (article ?? undefined),
    articles: details.articles,
    about: details.about ?? document.source,
    repair: details.repair,
    suggestion: details.suggestion ?? details.repair,
    writtenIn: details.writtenIn,
    isStray: details.isStray,
    shortfall: details.shortfall,
    hides: details.hides,
  };
}

export const rulesThatAreOn = ({ rules }: Settings): Rule[] => RULES.filter(({ id }) => rules.get(id) !== "off");

/** Runs one check of every rule that is on. */
export function faultsOf(
  settings: Settings,
  check: (rule: Rule, report: ReportFaultIn, context: Context) => void,
): Fault[] {
  const faults: Fault[] = [];
  for (const rule of rulesThatAreOn(settings)) {
    const report: ReportFaultIn = (details) => {
      const document = details.in;
      faults.push(faultOf(rule.id, document, "foundBy" in document ? articlesOf(document) : [], details));
    };
    check(rule, report, { settings });
  }
  return faults;
}

function runFileRules(parsed: ParsedSitemap, context: FileContext): Fault[] {
  const { file, settings } = context;
  // The entries of an index are sitemaps, not articles.
  const entries = parsed.kind === "urlset" ? parsed.entries : [];
  const faults: Fault[] = [];
  if (parsed.schemaFaults.length + parsed.refusedValues.length > LIMITS.faults) throw new TooManyFaults();
  const fromReader = groupBy([...parsed.fileFaults, ...parsed.schemaFaults], ({ rule }) => rule);
  for (const rule of rulesThatAreOn(settings)) {
    const report = (details: FaultDetails): void => {
      if (faults.push(faultOf(rule.id, file, entries, details)) > LIMITS.faults) throw new TooManyFaults();
    };
    for (const fault of fromReader.get(rule.id) ?? [])
      report(rule.messagePrefix ? { ...fault, message: say`${rule.messagePrefix(file)}${fault.message}` } : fault);
    rule.file?.(parsed, report, context);
  }
  return withoutUnsafeFixes(withoutHidden(faults), entries);
}

/** One file at a time, so that only one tree of elements is in memory. */
function judgeFile(content: Content, context: FileContext, engine: Engine, budget: Budget): [Sitemap, Fault[]] {
  let parsed = takeSitemap(content, engine, (count) => budget.spend("runElements", count));
  let faults: Fault[];
  try {
    faults = runFileRules(parsed, context);
  } catch (error) {
    if (!(error instanceof TooManyFaults)) throw error;
    parsed = unread([TOO_MANY_FAULTS]);
    faults = runFileRules(parsed, context);
  }
  budget.spend("runFaults", faults.length);
  const { kind, fileFaults, offset, articles, entries, surplusEntries } = parsed;
  const hasOnlyArticles = articles.length === entries.length + surplusEntries;
  const kept = packed(articles, content.text);
  const parts = context.settings.isRehearsal
    ? { articles: kept.filter((entry) => !testArticleIn(entry)), testArticles: kept.filter(testArticleIn) }
    : { articles: kept };
  return [{ kind, fileFaults, offset, surplusEntries, hasOnlyArticles, ...parts }, faults];
}

export async function judge<S extends Site>(found: Found<S>, { settings, budget }: Run): Promise<Survey<S>> {
  const engine = await loadEngine();
  const judged = new Map<string, Sitemap>();
  const inFiles = found.sites.flatMap((site) =>
    checkedFilesOf([site]).flatMap((file) => {
      // Several targets may lead to one file.
      if (!file.content || judged.has(file.source)) return [];
      const [sitemap, faults] = judgeFile(
        file.content,
        { settings, file, deployment: site.deployment },
        engine,
        budget,
      );
      judged.set(file.source, sitemap);
      return faults;
    }),
  );
  const sites = found.sites.map((site) =>
    addToFiles(site, ({ source, content }) => content && { sitemap: judged.get(source) }),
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
  const inRun = faultsOf(settings, (rule, report, context) => rule.run?.({ sitemaps }, report, context));
  return { ...found, sites, sitemaps, faults: withoutHidden([...inFiles, ...inSites, ...inRun]) };
}
