// One cause gets one finding, by the rule that explains it best.
import type { Fault } from "../../model/fault.js";
import { memoize } from "../../shared/collections.js";

/** The offsets in one file at which a rule is hidden. */
type Places = Set<number | undefined | "everywhere">;

/** Drops each fault that another one `hides`. A rule that is off has no faults, and so hides none. */
export function withoutHidden(faults: Fault[]): Fault[] {
  if (!faults.some(({ hides }) => hides)) return faults;
  // By rule, and then by file.
  const placesOf = memoize<string, (source: string) => Places>(() => memoize(() => new Set()));
  for (const { in: own, at, hides = [] } of faults) {
    for (const { rules, in: files } of hides) {
      for (const rule of rules) {
        for (const { source } of files ?? [own]) placesOf(rule)(source).add(files ? "everywhere" : at?.offset);
      }
    }
  }
  return faults.filter(
    ({ rule, in: { source }, about, at }) =>
      !placesOf(rule)(about).has("everywhere") && !placesOf(rule)(source).has(at?.offset),
  );
}
