// Runs the rules that are on. Severity is settled here, outside their logic.
import { groupBy } from "../shared/collections.js";
import type { Change } from "../model/change.js";
import { LIMITS } from "../shared/limits.js";
import type { Settings } from "../config/options.js";
import type { Page } from "../model/page.js";
import type { Place, Site, SiteFile } from "../model/site.js";
import type { ParsedSitemap } from "../model/sitemap.js";
import { RULES } from "../rules/index.js";
import {
  byOffset,
  causeOf,
  type Context,
  type Fault,
  type Flag,
  type FlagIn,
  type Rule,
  type Severity,
} from "../rules/support/rule.js";

export const severityOf = (rule: Rule, settings: Settings): Severity | "off" =>
  settings.rules.get(rule.id) ?? rule.severity;

function runRules(settings: Settings, check: (rule: Rule, flag: FlagIn, context: Context) => void): Fault[] {
  const faults: Fault[] = [];
  const isOn = (id: string): boolean => settings.rules.get(id) !== "off";
  for (const rule of RULES) {
    if (!isOn(rule.id)) continue;
    const flag: FlagIn = (origin, { element, message, offset, article, about, fix }) => {
      faults.push({ rule: rule.id, origin, element, message, offset, article, about, fix });
    };
    check(rule, flag, { settings, isOn });
  }
  return faults;
}

/** Faults past those that a report keeps are only counted, so their words can go. */
function forgetSurplus(faults: Fault[]): void {
  for (const cause of groupBy(faults, causeOf).values()) {
    for (const fault of cause.sort(byOffset).slice(LIMITS.findingsPerCause))
      Object.assign(fault, { message: "", fix: undefined });
  }
}

class TooManyFaults extends Error {}

/** Undefined when there are more than the limit. */
export function fileFaults(sitemap: ParsedSitemap, place: Place, settings: Settings): Fault[] | undefined {
  if (sitemap.violations.length > LIMITS.faults) return undefined;
  const origin = { source: place.source, text: sitemap.text };
  let count = 0;
  try {
    const faults = runRules(settings, (rule, flag, context) => {
      const flagHere: Flag = (fault) => {
        if (++count > LIMITS.faults) throw new TooManyFaults();
        // The entries of an index are sitemaps, not articles.
        flag(origin, sitemap.kind === "sitemapindex" ? { ...fault, article: undefined } : fault);
      };
      rule.file?.(sitemap, flagHere, { ...context, place });
    });
    if (!settings.baseline && faults.length > LIMITS.findingsPerCause) forgetSurplus(faults);
    return faults;
  } catch (error) {
    if (error instanceof TooManyFaults) return undefined;
    throw error;
  }
}

export const siteFaults = (site: Site, settings: Settings): Fault[] =>
  runRules(settings, (rule, flag, context) => rule.site?.(site, flag, context));

export const runFaults = (sitemaps: SiteFile[], settings: Settings): Fault[] =>
  runRules(settings, (rule, flag, context) => rule.run?.(sitemaps, flag, context));

export const pageFaults = (pages: Page[], settings: Settings): Fault[] =>
  runRules(settings, (rule, flag, context) => rule.pages?.(pages, flag, context));

export const changeFaults = (change: Change, settings: Settings): Fault[] =>
  runRules(settings, (rule, flag, context) => rule.change?.(change, flag, context));
