// Judges a change: which faults are new, which the baseline had, and which it no longer has. Pure.
import { groupBy } from "../collections.js";
import type { Settings } from "../options.js";
import { changeFaults } from "../rules/apply.js";
import { RULES } from "../rules/index.js";
import type { Change, Fault, Rule, Version } from "../rules/rule.js";
import { wasRead } from "../site.js";
import type { Survey } from "../survey.js";
import { changeBetween } from "./change.js";

export interface Comparison {
  fresh: Fault[];
  known: Fault[];
  /** Faults of the baseline. */
  fixed: Fault[];
}

const rulesWith = (hook: keyof Rule): Set<string> => new Set(RULES.filter((rule) => rule[hook]).map(({ id }) => id));
export const PAGE_RULES = rulesWith("pages");
const RUN_RULES = rulesWith("run");

const causeOf = ({ rule, element }: Fault): string => `${rule} ${element}`;

/** A survey's faults, by what they are about: an article, a file, or the whole run. */
class Ledger {
  readonly unread: Set<string>;
  readonly pages: Set<string>;
  private readonly subjects: Map<string, Set<string>>;

  constructor(
    survey: Survey,
    private readonly version: Version,
  ) {
    const files = survey.sites.flatMap(({ sitemaps, indexes }) => [...sitemaps, ...indexes]);
    this.unread = new Set(files.filter((file) => !wasRead(file)).map(({ place }) => place.source));
    this.pages = new Set(survey.pages?.map(({ article }) => version.keyOf(article.loc.text)));
    const causes = [...groupBy(survey.faults, causeOf)];
    this.subjects = new Map(
      causes.map(([cause, faults]) => [
        cause,
        new Set(faults.map((fault) => this.subjectOf(fault, fault.origin.source))),
      ]),
    );
  }

  subjectOf({ rule, article }: Fault, source: string | undefined): string {
    return RUN_RULES.has(rule) ? "run" : article === undefined ? `file ${source ?? ""}` : this.version.keyOf(article);
  }

  /** Whether the cause occurs: for this subject, or at all. */
  has(fault: Fault, subject?: string): boolean {
    const subjects = this.subjects.get(causeOf(fault));
    return subject === undefined ? subjects !== undefined : subjects?.has(subject) === true;
  }
}

function knownTest({ before, pairs }: Change, mine: Ledger, theirs: Ledger): (fault: Fault) => boolean {
  const bySitemap = groupBy(before.listed, ({ file }) => file.place.source);
  const verdicts = new Map<string, boolean>();

  /** A fault of the template, which a new article inherits. Another sitemap may come from another template. */
  function hitsAll(fault: Fault, counterpart = ""): boolean {
    const id = `${causeOf(fault)} ${counterpart}`;
    if (!verdicts.has(id)) {
      const peers = (bySitemap.get(counterpart) ?? before.listed).filter(
        ({ key }) => !PAGE_RULES.has(fault.rule) || theirs.pages.has(key),
      );
      verdicts.set(id, peers.length > 0 && peers.every(({ key }) => theirs.has(fault, key)));
    }
    return verdicts.get(id) === true;
  }

  return (fault) => {
    const { source } = fault.origin;
    const counterpart = pairs.get(source);
    if (fault.rule === "sitemap-unreachable" || mine.unread.has(source) || !theirs.has(fault)) return false;
    if (fault.article === undefined && theirs.unread.has(counterpart ?? "")) return false;
    const subject = mine.subjectOf(fault, counterpart);
    return (
      theirs.has(fault, subject) ||
      (fault.article !== undefined && !before.articles.has(subject) && hitsAll(fault, counterpart))
    );
  };
}

function fixedTest({ now, pairs }: Change, mine: Ledger, theirs: Ledger): (fault: Fault) => boolean {
  const successors = new Map([...pairs].map(([source, counterpart]) => [counterpart, source]));
  return (fault) => {
    const successor = successors.get(fault.origin.source);
    const subject = theirs.subjectOf(fault, successor);
    if (mine.has(fault, subject) || mine.unread.has(successor ?? "")) return false;
    if (PAGE_RULES.has(fault.rule)) return mine.pages.has(subject);
    // An article that merely left took its fault along, which is a fix only if the cause went with it.
    return now.articles.has(subject) || (successor !== undefined && (fault.article === undefined || !mine.has(fault)));
  };
}

export function compare(current: Survey, baseline: Survey, settings: Settings): Comparison {
  const change = changeBetween(current, baseline);
  const [mine, theirs] = [new Ledger(current, change.now), new Ledger(baseline, change.before)];
  const isKnown = knownTest(change, mine, theirs);
  const groups = groupBy(current.faults, (fault) => (isKnown(fault) ? "known" : "fresh"));
  return {
    fresh: [...(groups.get("fresh") ?? []), ...changeFaults(change, settings)],
    known: groups.get("known") ?? [],
    fixed: baseline.faults.filter(fixedTest(change, mine, theirs)),
  };
}
