// Runs the rules that are on. Severity is settled here, outside their logic.
import type { Settings } from "../options.js";
import type { Page } from "../pages/model.js";
import type { Place, Site, SiteFile } from "../site.js";
import type { ParsedSitemap } from "../sitemap/model.js";
import { RULES } from "./index.js";
import type { Change, Context, Fault, FlagIn, Rule, Severity } from "./rule.js";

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

export function fileFaults(sitemap: ParsedSitemap, place: Place, settings: Settings): Fault[] {
  const origin = { source: place.source, text: sitemap.text };
  const faults = collect(settings, (rule, flag, context) =>
    rule.file?.(sitemap, (fault) => flag(origin, fault), { ...context, place }),
  );
  // The entries of an index are sitemaps, not articles.
  if (sitemap.kind === "sitemapindex") for (const fault of faults) fault.article = undefined;
  return faults;
}

export const siteFaults = (site: Site, settings: Settings): Fault[] =>
  collect(settings, (rule, flag, context) => rule.site?.(site, flag, context));

export const runFaults = (sitemaps: SiteFile[], settings: Settings): Fault[] =>
  collect(settings, (rule, flag, context) => rule.run?.(sitemaps, flag, context));

export const pageFaults = (pages: Page[], settings: Settings): Fault[] =>
  collect(settings, (rule, flag, context) => rule.pages?.(pages, flag, context));

export const changeFaults = (change: Change, settings: Settings): Fault[] =>
  collect(settings, (rule, flag, context) => rule.change?.(change, flag, context));
