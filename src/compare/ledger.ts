import { groupBy } from "../shared/collections.js";
import { RULES } from "../rules/index.js";
import { causeOf, type Fault, type Rule } from "../rules/support/rule.js";
import { checkedFilesOf, shortfallOf } from "../model/site.js";
import type { Survey } from "../engine/survey.js";
import type { Side } from "../model/change.js";

const rulesWith = (hook: keyof Rule): Set<string> => new Set(RULES.filter((rule) => rule[hook]).map(({ id }) => id));

export const PAGE_RULES = rulesWith("pages");
const RUN_RULES = rulesWith("run");

export const fileOf = ({ about, origin }: Fault): string => about ?? origin.source;

/** A survey's faults, by their subject: an article, a file, or the whole run. */
export class Ledger {
  /** The files that were not checked to their end. */
  readonly unread: Set<string>;
  /** The articles whose page gave an answer, and those whose page was compared. */
  readonly answered: Set<string>;
  readonly compared: Set<string>;
  private readonly subjects: Map<string, Set<string>>;

  constructor(
    { sites, pages = [], faults }: Survey,
    private readonly side: Side,
  ) {
    const keysOf = (some: typeof pages): Set<string> =>
      new Set(some.map(({ article }) => side.keyOf(article.loc.text)));
    this.unread = new Set(
      checkedFilesOf(sites)
        .filter((file) => file.failure ?? shortfallOf(file))
        .map(({ place }) => place.source),
    );
    this.answered = keysOf(pages.filter(({ skipped }) => !skipped));
    this.compared = keysOf(pages.filter(({ facts }) => facts));
    const causes = [...groupBy(faults, causeOf)];
    this.subjects = new Map(
      causes.map(([cause, group]) => [cause, new Set(group.map((fault) => this.subjectOf(fault, fileOf(fault))))]),
    );
  }

  /** `source` is the file's name on the side that is being asked. */
  subjectOf({ rule, article }: Fault, source: string | undefined): string {
    return RUN_RULES.has(rule) ? "run" : article === undefined ? `file ${source ?? ""}` : this.side.keyOf(article);
  }

  /** Whether the cause occurs: for this subject, or at all. */
  has(fault: Fault, subject?: string): boolean {
    const subjects = this.subjects.get(causeOf(fault));
    return subject === undefined ? subjects !== undefined : subjects?.has(subject) === true;
  }
}
