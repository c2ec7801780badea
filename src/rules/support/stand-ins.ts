// One cause gets one finding, by the rule that explains it best.
import type { Fault } from "../../model/fault.js";
import type { Rule } from "./rule.js";

/** Drops each fault that another stands in for. A rule that is off has no faults, and so stands in for none. */
export function withoutFollowOns(faults: Fault[], ruleOf: (id: string) => Rule): Fault[] {
  const standingIn = new Map<string, Set<readonly string[]>>();
  const placeOf = (source: string, spot: number | string | undefined): string => `${spot ?? ""} ${source}`;
  for (const { rule, in: document, at, covers } of faults) {
    const { standsInFor } = ruleOf(rule);
    if (!standsInFor) continue;
    const places = covers?.in.map(({ source }) => placeOf(source, covers.element));
    for (const place of places ?? [placeOf(document.source, at?.offset)])
      standingIn.set(place, (standingIn.get(place) ?? new Set()).add(standsInFor));
  }
  if (!standingIn.size) return faults;
  return faults.filter(
    ({ rule, in: { source }, at, element }) =>
      ![at?.offset, element].some((spot) =>
        [...(standingIn.get(placeOf(source, spot)) ?? [])].some((rules) => rules.includes(rule)),
      ),
  );
}
