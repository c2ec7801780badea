// Groups faults into causes, and gives those that are kept a line and a column.
import type { Settings } from "../config/options.js";
import { byOffset, type Fault, SEVERITIES } from "../model/fault.js";
import type { Cause, Finding, Severity } from "../model/report.js";
import { FOREIGN } from "../model/sitemap.js";
import { RULES } from "../rules/index.js";
import type { Rule } from "../rules/support/rule.js";
import { groupBy } from "../shared/collections.js";
import { LIMITS } from "../shared/limits.js";
import type { Message } from "../shared/message.js";
import { shorten } from "../shared/text.js";
import { positionsOf } from "./positions.js";

const BLOCKING = { error: ["error"], warning: ["error", "warning"], never: [] as string[] };
const ROOT_TAG = /^<(?:[^\s:>]+:)?(?:urlset|sitemapindex)\b/;

interface Group {
  rule: Rule;
  severity: Severity;
  element: string;
  faults: Fault[];
}

const sourcesOf = (faults: Fault[]): Set<string> => new Set(faults.map((fault) => fault.in.source));

/** A file may invent any number of element names, so the rarer ones share a cause. */
function byElement(faults: Fault[]): [string, Fault[]][] {
  const groups = [...groupBy(faults, ({ element }) => element)];
  const rest = groups.splice(LIMITS.causesPerRule).flatMap(([, group]) => group);
  return rest.length ? [...groups, [FOREIGN, rest]] : groups;
}

function groupsOf(faults: Fault[], settings: Settings): Group[] {
  const byRule = groupBy(faults, ({ rule }) => rule);
  return SEVERITIES.flatMap((severity) =>
    RULES.filter((rule) => (settings.rules.get(rule.id) ?? rule.severity) === severity).flatMap((rule) =>
      byElement(byRule.get(rule.id) ?? []).map(([element, group]) => ({
        rule,
        severity,
        element: element === FOREIGN ? "" : shorten(element),
        faults: group,
      })),
    ),
  );
}

/** In the order of the files, and of the lines in each. Past the limit, each further file keeps its first. */
function faultsToList(faults: Fault[]): Fault[] {
  const files = [...groupBy(faults, (fault) => fault.in.source).values()];
  let remaining: number = LIMITS.findingsPerCause;
  return files.slice(0, LIMITS.findingsPerCause).flatMap((group) => {
    const kept = group.sort(byOffset).slice(0, Math.max(1, remaining));
    remaining -= kept.length;
    return kept;
  });
}

/** In a file that is not pruned, the articles that are only stale have the same cause. `groups` has the severest first. */
function mainRuleOf(group: Group, groups: Group[]): string | undefined {
  const main = groups.slice(0, groups.indexOf(group)).find(({ rule }) => rule.id === "news-not-pruned");
  if (!main || group.rule.id !== "news-stale") return undefined;
  const sources = sourcesOf(main.faults);
  return group.faults.every((fault) => sources.has(fault.in.source)) ? main.rule.id : undefined;
}

export function causesOf(faults: Fault[], settings: Settings, known: boolean): Cause[] {
  const groups = groupsOf(faults, settings).map((group) => ({ ...group, kept: faultsToList(group.faults) }));
  const positions = positionsOf(groups.flatMap(({ kept }) => kept));
  // Any excerpt of such a file may reach into the stray text.
  const withStrayText = sourcesOf(faults.filter(({ isStray }) => isStray));
  return groups.map((group) => {
    const { rule, severity, element, faults, kept } = group;
    const findings = kept.map((fault): Finding<Message> => {
      const { message, article, articles, suggestion: fix, path, writtenAt, selectedBy } = fault;
      const { excerpt, ...position } = positions.get(fault) ?? {};
      const isAtRoot = !rule.explainsUnread && (!fault.element || !!rule.file) && ROOT_TAG.test(excerpt ?? "");
      return {
        rule: rule.id,
        severity,
        element,
        message,
        source: fault.in.source,
        path,
        ...position,
        wholeFile: !fault.at || isAtRoot || undefined,
        [withStrayText.has(fault.in.source) ? "printed" : "excerpt"]: excerpt,
        article: article && shorten(article, LIMITS.urlLength),
        articles: articles?.slice(0, LIMITS.findingsPerCause).map((url) => shorten(url, LIMITS.urlLength)),
        // A fix is there to be copied, so one that is too long is left out and never cut.
        fix: fix !== undefined && fix.length <= LIMITS.urlLength ? fix : undefined,
        known,
        writtenAt,
        selectedBy,
      };
    });
    return {
      rule: rule.id,
      severity,
      element,
      title: rule.title,
      known,
      blocks: !known && BLOCKING[settings["fail-on"]].includes(severity),
      count: faults.length,
      sources: sourcesOf(faults).size,
      partOf: mainRuleOf(group, groups),
      findings: findings as Cause["findings"],
    };
  });
}
