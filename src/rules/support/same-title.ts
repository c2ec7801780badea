// Whether two headlines are one, whatever their quotes, entities, spacing and site names.
import { LIMITS } from "../../shared/limits.js";
import { ELLIPSIS, foldText } from "../../shared/text.js";
import { plainTextOf } from "../escaping.js";
import { TITLE_SEPARATOR } from "../titles.js";

interface Readings {
  whole: string;
  /** Without what a separator sets off at its end, and then without what one sets off at its start. */
  starts: string[];
  end: string;
  isCutShort: boolean;
}

function readingsOf(title: string): Readings {
  const plain = plainTextOf(title.slice(0, LIMITS.comparedLength));
  const cuts = [...plain.matchAll(TITLE_SEPARATOR)].map(({ index }) => index);
  return {
    whole: foldText(plain),
    starts: cuts.slice(-2).map((cut) => foldText(plain.slice(0, cut))),
    end: foldText(plain.slice(cuts[0])),
    isCutShort: plain.endsWith(ELLIPSIS) || plain.endsWith("..."),
  };
}

const isPartOf = (a: Readings, b: Readings): boolean =>
  [b.whole, b.end, ...b.starts].includes(a.whole) || (a.isCutShort && b.whole.startsWith(a.whole));

export function isSameTitle(first: string, second: string): boolean {
  const [a, b] = [readingsOf(first), readingsOf(second)];
  // Each may have its own suffix. A short start that they share is only a label, such as "Live".
  return (
    isPartOf(a, b) ||
    isPartOf(b, a) ||
    a.starts.some((start) => b.starts.includes(start) && 2 * start.length > a.whole.length)
  );
}
