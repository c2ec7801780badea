// Judges a change: which faults are new, which the baseline had, and which it no longer has.
import type { Change } from "../model/change.js";
import { causeOf, type Fault } from "../model/fault.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { FaultIndex } from "./fault-index.js";

type FaultTest = (fault: Fault) => boolean;

/** A fault is known only if the paired sitemap had it, since another may come from another template. */
function testForKnown(change: Change, currentFaults: FaultIndex, baselineFaults: FaultIndex): FaultTest {
  const { now, before, pairs } = change;
  const answers = new Map<string, boolean>();
  const used = new Map<Fault[], number>();

  /** A fault of the template, which a new article inherits. */
  function wasInEveryArticle(fault: Fault, counterpart: string): boolean {
    const id = `${causeOf(fault)} ${counterpart}`;
    if (!answers.has(id)) {
      const oldArticles = (baselineFaults.bySitemap.get(counterpart) ?? []).filter(
        ({ key }) => !ruleOf(fault.rule).pages || baselineFaults.withPageAnswer.has(key),
      );
      answers.set(
        id,
        oldArticles.length > 0 && oldArticles.every(({ key }) => baselineFaults.find(fault, counterpart, key).length),
      );
    }
    return answers.get(id) === true;
  }

  /** For faults without an article: each old fault makes one new fault known, unless the new one is worse. */
  function matchOldFault(fault: Fault, counterpart: string | undefined): boolean {
    const old = baselineFaults.find(fault, counterpart, undefined);
    const taken = used.get(old) ?? 0;
    used.set(old, taken + 1);
    const match = old[taken];
    return match !== undefined && (fault.shortfall ?? 0) <= (match.shortfall ?? 0);
  }

  return (fault) => {
    const { inBaseline, isAboutAge = false } = ruleOf(fault.rule);
    const counterpart = pairs.get(fault.about);
    const key = currentFaults.keyOf(fault);
    if (inBaseline === "never-known" || currentFaults.unread.has(fault.about)) return false;
    if (key === undefined) return !baselineFaults.unread.has(counterpart ?? "") && matchOldFault(fault, counterpart);
    if (counterpart === undefined) return false;
    if (baselineFaults.find(fault, counterpart, key).length) return true;
    const old = before.articles.get(key)?.find(({ file }) => file.source === counterpart);
    if (!old) return wasInEveryArticle(fault, counterpart);
    // As newer articles come, the median moves on, and an old article goes from one rule of age to another.
    // That is a new fault only if the change made its date earlier.
    const published = now.articles.get(key)?.[0]?.article.published;
    return isAboutAge && (old.article.published?.earliest ?? Infinity) <= (published?.latest ?? -Infinity);
  };
}

const describeServing = ({ sites }: Survey): string =>
  sites
    .filter(({ sitemaps }) => sitemaps.length)
    .map(({ deployment: { kind }, robots }) => `${kind} ${robots.length}`)
    .join();

function testForFixed({ now, pairs }: Change, currentFaults: FaultIndex, baselineFaults: FaultIndex): FaultTest {
  const successors = new Map([...pairs].map(([source, counterpart]) => [counterpart, source]));
  const changed = currentFaults.all.filter(
    (fault) => !baselineFaults.find(fault, pairs.get(fault.about), currentFaults.keyOf(fault)).length,
  );
  const newlyFaulty = new Set(changed.map((fault) => `${fault.element} ${currentFaults.keyOf(fault) ?? fault.about}`));
  return (fault) => {
    const successor = successors.get(fault.about);
    const key = baselineFaults.keyOf(fault);
    const listings = now.articles.get(key ?? "") ?? [];
    const places = [successor, ...listings.map(({ file }) => file.source)];
    if (
      places.some((source) => currentFaults.find(fault, source, key).length) ||
      currentFaults.unread.has(successor ?? "")
    )
      return false;
    // An element that went from one fault to another is not fixed.
    if (fault.element && newlyFaulty.has(`${fault.element} ${key ?? successor ?? ""}`)) return false;
    const { pages, site, fewestArticles = 0 } = ruleOf(fault.rule);
    if ((currentFaults.bySitemap.get(successor ?? "")?.length ?? 0) < fewestArticles) return false;
    if (pages && !site)
      return key === undefined ? currentFaults.withPageRead.size > 0 : currentFaults.withPageRead.has(key);
    // If the article is no longer listed, its fault is fixed only when no other article has the same cause.
    return (
      listings.length > 0 ||
      (successor !== undefined && (key === undefined || !currentFaults.causes.has(causeOf(fault))))
    );
  };
}

/** Returns the current faults with the known ones marked, and the baseline's faults that are fixed. */
export function compare(change: Change, current: Survey, baseline: Survey): { faults: Fault[]; fixed: Fault[] } {
  const currentFaults = new FaultIndex(current, change.now);
  const baselineFaults = new FaultIndex(baseline, change.before);
  const isKnown = testForKnown(change, currentFaults, baselineFaults);
  const isFixed = testForFixed(change, currentFaults, baselineFaults);
  const isServedAlike = describeServing(current) === describeServing(baseline);
  return {
    faults: current.faults.map((fault) => (isKnown(fault) ? { ...fault, isKnown: true } : fault)),
    fixed: baseline.faults.filter(
      (fault) => (isServedAlike || ruleOf(fault.rule).inBaseline !== "serving") && isFixed(fault),
    ),
  };
}
