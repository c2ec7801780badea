// Judges a change: which faults are new, which the baseline had, and which it no longer has. Pure.
import { groupBy } from "../shared/collections.js";
import type { Settings } from "../config/options.js";
import { changeFaults } from "../engine/judge.js";
import { causeOf, type Fault } from "../rules/support/rule.js";
import type { Survey } from "../engine/survey.js";
import { changeBetween } from "./change.js";
import { fileOf, Ledger, PAGE_RULES } from "./ledger.js";
import type { Change } from "../model/change.js";

export interface Comparison {
  fresh: Fault[];
  known: Fault[];
  /** Faults of the baseline. */
  fixed: Fault[];
}

function knownTest({ before, pairs }: Change, mine: Ledger, theirs: Ledger): (fault: Fault) => boolean {
  const bySitemap = groupBy(before.all, ({ file }) => file.place.source);
  const verdicts = new Map<string, boolean>();

  /** A fault of the template, which a new article inherits. Another sitemap may come from another template. */
  function hitsAll(fault: Fault, counterpart = ""): boolean {
    const id = `${causeOf(fault)} ${counterpart}`;
    if (!verdicts.has(id)) {
      const peers = (bySitemap.get(counterpart) ?? before.all).filter(
        ({ key }) => !PAGE_RULES.has(fault.rule) || theirs.answered.has(key),
      );
      verdicts.set(id, peers.length > 0 && peers.every(({ key }) => theirs.has(fault, key)));
    }
    return verdicts.get(id) === true;
  }

  return (fault) => {
    const source = fileOf(fault);
    const counterpart = pairs.get(source);
    if (fault.rule === "sitemap-unreachable" || mine.unread.has(source) || !theirs.has(fault)) return false;
    if (fault.article === undefined && theirs.unread.has(counterpart ?? "")) return false;
    const subject = mine.subjectOf(fault, counterpart);
    // As days pass the median moves on, and one more of the same old articles counts as not pruned.
    if (fault.rule === "news-not-pruned" && theirs.has({ ...fault, rule: "news-stale" }, subject)) return true;
    return (
      theirs.has(fault, subject) ||
      (fault.article !== undefined && !before.articles.has(subject) && hitsAll(fault, counterpart))
    );
  };
}

/** These depend on how a site is served, so their absence from a preview or a folder says nothing about production. */
const DEPENDS_ON_SERVING = /^robots-|^loc-(?:cross-origin|out-of-scope)$|^article-noindex$/;

const servingOf = ({ sites }: Survey): string =>
  sites.map(({ base, isPreview, robots }) => [base === "", isPreview, robots.length].join()).join();

function fixedTest({ now, pairs }: Change, mine: Ledger, theirs: Ledger, current: Fault[]): (fault: Fault) => boolean {
  const successors = new Map([...pairs].map(([source, counterpart]) => [counterpart, source]));
  const changed = current.filter((fault) => !theirs.has(fault, mine.subjectOf(fault, pairs.get(fileOf(fault)))));
  const newlyFaulty = new Set(changed.map((fault) => `${fault.element} ${mine.subjectOf(fault, fileOf(fault))}`));
  return (fault) => {
    const successor = successors.get(fileOf(fault));
    const subject = theirs.subjectOf(fault, successor);
    // An element that went from one fault to another is not fixed.
    if (
      mine.has(fault, subject) ||
      mine.unread.has(successor ?? "") ||
      (fault.element && newlyFaulty.has(`${fault.element} ${subject}`))
    )
      return false;
    if (PAGE_RULES.has(fault.rule)) return mine.compared.has(subject);
    // An article that merely left took its fault along, which is a fix only if the cause went with it.
    return now.articles.has(subject) || (successor !== undefined && (fault.article === undefined || !mine.has(fault)));
  };
}

export function compare(current: Survey, baseline: Survey, settings: Settings): Comparison {
  const change = changeBetween(current, baseline);
  const [mine, theirs] = [new Ledger(current, change.now), new Ledger(baseline, change.before)];
  const isKnown = knownTest(change, mine, theirs);
  const groups = groupBy(current.faults, (fault) => (isKnown(fault) ? "known" : "fresh"));
  const isFixed = fixedTest(change, mine, theirs, current.faults);
  const isServedAlike = servingOf(current) === servingOf(baseline);
  return {
    fresh: [...(groups.get("fresh") ?? []), ...changeFaults(change, settings)],
    known: groups.get("known") ?? [],
    fixed: baseline.faults.filter((fault) => (isServedAlike || !DEPENDS_ON_SERVING.test(fault.rule)) && isFixed(fault)),
  };
}
