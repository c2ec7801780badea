import type { Side } from "../model/change.js";
import { causeOf, type Fault } from "../model/fault.js";
import { checkedFilesOf, wasRead } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { groupBy } from "../shared/collections.js";

/** A survey's faults, by their subject: an article of a sitemap, a file, or the whole run. */
export class FaultIndex {
  readonly all: Fault[];
  readonly bySitemap: Map<string, Side["all"]>;
  /** The files that were not checked to their end. */
  readonly unread: Set<string>;
  /** The articles whose page gave an answer, and those whose page was read. */
  readonly withPageAnswer: Set<string>;
  readonly withPageRead: Set<string>;
  readonly causes: Set<string>;
  private readonly faults: Map<string, Fault[]>;

  constructor(
    { sites, pages, faults }: Survey,
    private readonly side: Side,
  ) {
    const listed = pages?.listed ?? [];
    const keysOf = (some: typeof listed): Set<string> =>
      new Set(some.map(({ article }) => side.keyOf(article.loc.text)));
    const unread = checkedFilesOf(sites).filter((file) => !wasRead(file) || file.sitemap?.surplusEntries);
    this.all = faults;
    this.bySitemap = groupBy(side.all, ({ file }) => file.source);
    this.unread = new Set(unread.map(({ source }) => source));
    this.withPageAnswer = keysOf(listed.filter(({ state }) => state !== "walled"));
    this.withPageRead = keysOf(listed.filter(({ facts }) => facts));
    this.causes = new Set(faults.map(causeOf));
    this.faults = groupBy(faults, (fault) => this.idOf(fault, fault.about, this.keyOf(fault)));
  }

  /** The key of the fault's article, if it has one. */
  keyOf({ article }: Fault): string | undefined {
    return article === undefined ? undefined : this.side.keyOf(article);
  }

  /** Its own faults with the cause of `like`, in this file and for this article or for none. */
  find(like: Fault, source: string | undefined, key: string | undefined): Fault[] {
    return this.faults.get(this.idOf(like, source, key)) ?? [];
  }

  private idOf(fault: Fault, source = "", key = ""): string {
    return [causeOf(fault), ruleOf(fault.rule).run ? "" : source, key].join("\n");
  }
}
