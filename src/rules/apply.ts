// Runs the rules that are on. Severity is settled here, outside their logic.
import { LIMITS } from "../limits.js";
import type { Settings } from "../options.js";
import type { Page } from "../pages/model.js";
import type { Place, Site, SiteFile } from "../site.js";
import type { ParsedSitemap } from "../sitemap/model.js";
import { RULES } from "./index.js";
import type { Change, Context, Fault, Flag, FlagIn, Rule, Severity } from "./rule.js";

export const severityOf = (rule: Rule, settings: Settings): Severity | "off" =>
  settings.rules.get(rule.id) ?? rule.severity;

function collect(settings: Settings, check: (rule: Rule, flag: FlagIn, context: Context) => void): Fault[] {
  const faults: Fault[] = [];
  const isOn = (id: string): boolean => settings.rules.get(id) !== "off";
  for (const rule of RULES) {
    if (!isOn(rule.id)) continue;
    const flag: FlagIn = (origin, { element, message, offset, article, fix }) => {
      faults.push({ rule: rule.id, origin, element, message, offset, article, fix });
    };
    check(rule, flag, { settings, isOn });
  }
  return faults;
}

class TooManyFaults extends Error {}

/** Undefined when there are more than the limit. */
export function fileFaults(sitemap: ParsedSitemap, place: Place, settings: Settings): Fault[] | undefined {
  if (sitemap.violations.length > LIMITS.faults) return undefined;
  const origin = { source: place.source, text: sitemap.text };
  let count = 0;
  try {
    return collect(settings, (rule, flag, context) => {
      const flagHere: Flag = (fault) => {
        if (++count > LIMITS.faults) throw new TooManyFaults();
        // The entries of an index are sitemaps, not articles.
        flag(origin, sitemap.kind === "sitemapindex" ? { ...fault, article: undefined } : fault);
      };
      rule.file?.(sitemap, flagHere, { ...context, place });
    });
  } catch (error) {
    if (error instanceof TooManyFaults) return undefined;
    throw error;
  }
}

export const siteFaults = (site: Site, settings: Settings): Fault[] =>
  collect(settings, (rule, flag, context) => rule.site?.(site, flag, context));

export const runFaults = (sitemaps: SiteFile[], settings: Settings): Fault[] =>
  collect(settings, (rule, flag, context) => rule.run?.(sitemaps, flag, context));

export const pageFaults = (pages: Page[], settings: Settings): Fault[] =>
  collect(settings, (rule, flag, context) => rule.pages?.(pages, flag, context));

export const changeFaults = (change: Change, settings: Settings): Fault[] =>
  collect(settings, (rule, flag, context) => rule.change?.(change, flag, context));
