// Groups faults into causes, and gives those that are kept a line and a column.
import { groupBy } from "../shared/collections.js";
import { LIMITS } from "../shared/limits.js";
import type { Settings } from "../config/options.js";
import { severityOf } from "../engine/judge.js";
import { RULES } from "../rules/index.js";
import { byOffset, type Fault, type Rule, SEVERITIES, type Severity } from "../rules/support/rule.js";
import { FOREIGN } from "../model/sitemap.js";
import { shorten } from "../shared/text.js";
import type { Cause, Finding } from "../model/report.js";
import { type Position, positionsIn } from "./positions.js";

interface Group {
  rule: Rule;
  severity: Severity;
  element: string;
  faults: Fault[];
}

/** A file may invent any number of element names, so the rarer ones share a cause. */
function byElement(faults: Fault[]): [string, Fault[]][] {
  const groups = [...groupBy(faults, ({ element }) => element)];
  const rest = groups.splice(LIMITS.causesPerRule).flatMap(([, group]) => group);
  return rest.length ? [...groups, [FOREIGN, rest]] : groups;
}

function groupsOf(faults: Fault[], settings: Settings): Group[] {
  const byRule = groupBy(faults, ({ rule }) => rule);
  return SEVERITIES.flatMap((severity) =>
    RULES.filter((rule) => severityOf(rule, settings) === severity).flatMap((rule) =>
      byElement(byRule.get(rule.id) ?? []).map(([element, group]) => ({
        rule,
        severity,
        element: element === FOREIGN ? "" : shorten(element),
        faults: group,
      })),
    ),
  );
}

/** In the order of the files, and of the lines in each. */
function firstOf(faults: Fault[]): Fault[] {
  const files = [...groupBy(faults, ({ origin }) => origin.source).values()];
  return files.flatMap((group) => group.sort(byOffset)).slice(0, LIMITS.findingsPerCause);
}

function locate(faults: Fault[]): (fault: Fault) => Position | undefined {
  const placed = faults.filter(({ origin, offset }) => origin.text && offset !== undefined);
  const files = [...groupBy(placed, ({ origin }) => origin.source)];
  const positions = new Map(
    files.map(([source, group]) => [
      source,
      positionsIn(
        group[0].origin.text ?? "",
        group.map(({ offset = 0 }) => offset),
      ),
    ]),
  );
  // A fault of a whole file is at its start.
  return ({ origin, offset = -1 }) =>
    positions.get(origin.source)?.get(offset) ?? (origin.text === undefined ? undefined : { line: 1, column: 1 });
}

export function causesOf(faults: Fault[], settings: Settings, known: boolean): Cause[] {
  const groups = groupsOf(faults, settings).map((group) => ({ ...group, kept: firstOf(group.faults) }));
  const positionOf = locate(groups.flatMap(({ kept }) => kept));
  return groups.map(({ rule: { id: rule, title }, severity, element, faults, kept }) => {
    const findings = kept.map((fault): Finding => {
      const { message, origin, article, fix } = fault;
      const isWhole = fix !== undefined && fix.length <= LIMITS.urlLength;
      return {
        rule,
        severity,
        element,
        message,
        source: origin.source,
        ...positionOf(fault),
        article: article && shorten(article, LIMITS.urlLength),
        fix: isWhole ? fix : undefined,
        known,
      };
    });
    const sources = new Set(faults.map(({ origin }) => origin.source)).size;
    return {
      rule,
      severity,
      element,
      title,
      known,
      count: faults.length,
      sources,
      findings: findings as Cause["findings"],
    };
  });
}
