// Whether two headlines are one, whatever their quotes, entities, spacing and site names.
import { LIMITS } from "../../shared/limits.js";
import { ELLIPSIS, foldText } from "../../shared/text.js";
import { plainTextOf } from "../escaping.js";
import { TITLE_SEPARATOR } from "../titles.js";

interface TitleForms {
  whole: string;
  /** `starts` is the text before each of the last two separators, and `end` the text after the first. */
  starts: string[];
  end: string;
  isCutShort: boolean;
}

function formsOf(title: string): TitleForms {
  const plain = plainTextOf(title.slice(0, LIMITS.comparedLength));
  const cuts = [...plain.matchAll(TITLE_SEPARATOR)].map(({ index }) => index);
  return {
    whole: foldText(plain),
    starts: cuts.slice(-2).map((cut) => foldText(plain.slice(0, cut))),
    end: foldText(plain.slice(cuts[0])),
    isCutShort: plain.endsWith(ELLIPSIS) || plain.endsWith("..."),
  };
}

const isPartOf = (a: TitleForms, b: TitleForms): boolean =>
  [b.whole, b.end, ...b.starts].includes(a.whole) || (a.isCutShort && b.whole.startsWith(a.whole));

const wordsOf = (title: string): string[] =>
  plainTextOf(title.slice(0, LIMITS.comparedLength))
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .map(foldText)
    .filter(Boolean);

/** A page may add words to a headline, such as a label before it. */
function hasWordsInOrder(listed: string, onPage: string): boolean {
  const words = wordsOf(listed);
  let found = 0;
  for (const word of wordsOf(onPage)) if (word === words[found]) found++;
  return found === words.length;
}

export function isSameTitle(listed: string, onPage: string): boolean {
  if (hasWordsInOrder(listed, onPage)) return true;
  const [a, b] = [formsOf(listed), formsOf(onPage)];
  // Each may have its own suffix. A short start that they share is only a label, such as "Live".
  return (
    isPartOf(a, b) ||
    isPartOf(b, a) ||
    a.starts.some((start) => b.starts.includes(start) && 2 * start.length > a.whole.length)
  );
}
