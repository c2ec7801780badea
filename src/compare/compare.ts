// Judges a change: which faults are new, which the baseline had, and which it no longer has.
import type { Change } from "../model/change.js";
import { causeOf, type Fault } from "../model/fault.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { groupBy } from "../shared/collections.js";
import { Ledger } from "./ledger.js";

export interface Comparison {
  fresh: Fault[];
  known: Fault[];
  /** Faults of the baseline. */
  fixed: Fault[];
}

/** Only the paired sitemap excuses, since another may come from another template. */
function knownTest({ now, before, pairs }: Change, mine: Ledger, theirs: Ledger): (fault: Fault) => boolean {
  const bySitemap = groupBy(before.all, ({ file }) => file.source);
  const verdicts = new Map<string, boolean>();
  const used = new Map<Fault[], number>();

  /** A fault of the template, which a new article inherits. */
  function hitsAll(fault: Fault, counterpart: string): boolean {
    const id = `${causeOf(fault)} ${counterpart}`;
    if (!verdicts.has(id)) {
      const peers = (bySitemap.get(counterpart) ?? []).filter(
        ({ key }) => !ruleOf(fault.rule).pages || theirs.answered.has(key),
      );
      verdicts.set(id, peers.length > 0 && peers.every(({ key }) => theirs.find(fault, counterpart, key).length));
    }
    return verdicts.get(id) === true;
  }

  /** With no article to tell them apart, each old fault excuses one that is no worse. */
  function takeExcuse(fault: Fault, counterpart: string | undefined): boolean {
    const old = theirs.find(fault, counterpart, undefined);
    const taken = used.get(old) ?? 0;
    used.set(old, taken + 1);
    const excuse = old[taken];
    return excuse !== undefined && (fault.shortfall ?? 0) <= (excuse.shortfall ?? 0);
  }

  return (fault) => {
    const { inBaseline } = ruleOf(fault.rule);
    const counterpart = pairs.get(fault.about);
    const key = mine.keyOf(fault);
    if (inBaseline === "never-known" || mine.unread.has(fault.about)) return false;
    if (key === undefined) return !theirs.unread.has(counterpart ?? "") && takeExcuse(fault, counterpart);
    if (counterpart === undefined) return false;
    if (theirs.find(fault, counterpart, key).length) return true;
    const old = before.articles.get(key)?.find(({ file }) => file.source === counterpart);
    if (!old) return hitsAll(fault, counterpart);
    // As newer articles come, the median moves on, and an old article goes from one rule of age to another.
    // That is a new fault only if the change made its date earlier.
    const published = now.articles.get(key)?.[0]?.article.published;
    return inBaseline === "age" && (old.article.published?.earliest ?? Infinity) <= (published?.latest ?? -Infinity);
  };
}

const servingOf = ({ sites }: Survey): string =>
  sites
    .filter(({ sitemaps }) => sitemaps.length)
    .map(({ deployment: { kind }, robots }) => `${kind} ${robots.length}`)
    .join();

function fixedTest({ now, pairs }: Change, mine: Ledger, theirs: Ledger, current: Fault[]): (fault: Fault) => boolean {
  const successors = new Map([...pairs].map(([source, counterpart]) => [counterpart, source]));
  const changed = current.filter((fault) => !theirs.find(fault, pairs.get(fault.about), mine.keyOf(fault)).length);
  const newlyFaulty = new Set(changed.map((fault) => `${fault.element} ${mine.keyOf(fault) ?? fault.about}`));
  return (fault) => {
    const successor = successors.get(fault.about);
    const key = theirs.keyOf(fault);
    const listings = now.articles.get(key ?? "") ?? [];
    const places = [successor, ...listings.map(({ file }) => file.source)];
    if (places.some((source) => mine.find(fault, source, key).length) || mine.unread.has(successor ?? "")) return false;
    // An element that went from one fault to another is not fixed.
    if (fault.element && newlyFaulty.has(`${fault.element} ${key ?? successor ?? ""}`)) return false;
    if (ruleOf(fault.rule).pages) return mine.compared.has(key ?? "");
    // An article that merely left took its fault along, which is a fix only if the cause went with it.
    return listings.length > 0 || (successor !== undefined && (key === undefined || !mine.causes.has(causeOf(fault))));
  };
}

export function compare(change: Change, current: Survey, baseline: Survey): Comparison {
  const [mine, theirs] = [new Ledger(current, change.now), new Ledger(baseline, change.before)];
  const isKnown = knownTest(change, mine, theirs);
  const groups = groupBy(current.faults, (fault) => (isKnown(fault) ? "known" : "fresh"));
  const isFixed = fixedTest(change, mine, theirs, current.faults);
  const isServedAlike = servingOf(current) === servingOf(baseline);
  return {
    fresh: groups.get("fresh") ?? [],
    known: groups.get("known") ?? [],
    fixed: baseline.faults.filter(
      (fault) => (isServedAlike || ruleOf(fault.rule).inBaseline !== "serving") && isFixed(fault),
    ),
  };
}
