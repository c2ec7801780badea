// One cause gets one finding, by the rule that explains it best.
import type { Fault } from "../../model/fault.js";
import type { Rule } from "./rule.js";

/** `where` is an offset, or the name of an element to mean all of them in the file. */
const placeOf = (source: string, where: number | string = ""): string => `${where} ${source}`;

/** Drops each fault that only follows from another. A rule that is off has no faults, and so hides none. */
export function withoutHidden(faults: Fault[], ruleOf: (id: string) => Rule): Fault[] {
  const hiddenAt = new Map<string, readonly string[]>();
  for (const { rule, in: document, at, covers } of faults) {
    const { hides } = ruleOf(rule);
    if (!hides) continue;
    const places = covers?.in.map(({ source }) => placeOf(source, covers.element));
    for (const place of places ?? [placeOf(document.source, at?.offset)]) {
      const earlier = hiddenAt.get(place);
      hiddenAt.set(place, earlier && earlier !== hides ? [...new Set([...earlier, ...hides])] : hides);
    }
  }
  if (!hiddenAt.size) return faults;
  return faults.filter(
    ({ rule, in: { source }, at, element }) =>
      ![at?.offset, element].some((where) => hiddenAt.get(placeOf(source, where))?.includes(rule)),
  );
}
