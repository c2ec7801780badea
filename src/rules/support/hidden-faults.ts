// One cause gets one finding, by the rule that explains it best.
import type { Fault } from "../../model/fault.js";
import { memoize } from "../../shared/collections.js";

/** By file, the offsets at which one rule is hidden. */
type Places = (source: string) => Set<number | undefined | "everywhere">;

/** Drops each fault that another one `hides`. A rule that is off has no faults, and so hides none. */
export function withoutHidden(faults: Fault[]): Fault[] {
  const byRule = new Map<string, Places>();
  for (const { in: own, at, hides = [] } of faults) {
    for (const { rules, in: files } of hides) {
      for (const rule of rules) {
        const placesIn: Places = byRule.get(rule) ?? memoize(() => new Set());
        byRule.set(rule, placesIn);
        if (files) for (const { source } of files) placesIn(source).add("everywhere");
        else placesIn(own.source).add(at?.offset);
      }
    }
  }
  return faults.filter(({ rule, in: { source }, about, at }) => {
    const placesIn = byRule.get(rule);
    return !placesIn || !(placesIn(about).has("everywhere") || placesIn(source).has(at?.offset));
  });
}
