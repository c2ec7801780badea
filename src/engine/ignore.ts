// `ignore` excuses single articles or files.
import { isAbsolute } from "node:path";
import type { Settings } from "../config/options.js";
import type { Fault } from "../model/fault.js";
import { globMatcher } from "../shared/globs.js";
import { isUrl } from "../shared/hosts.js";
import { urlPathOf } from "../shared/paths.js";
import { type Message, quotePath, say } from "../shared/message.js";
import { isInside } from "../io/paths.js";

export class Ignorer {
  private readonly entries;
  /** A fault is seen again in each round of a repair, and counts once. */
  private readonly dropped = new Set<string>();

  constructor(private readonly settings: Settings) {
    this.entries = settings.ignore.map(([rule, pattern]) => ({
      rule,
      pattern,
      matches: globMatcher([pattern]),
      isUsed: false,
    }));
  }

  get count(): number {
    return this.dropped.size;
  }

  withoutIgnored(faults: Fault[]): Fault[] {
    if (!this.entries.length) return faults;
    return faults.filter((fault) => {
      const { rule, article = "", about } = fault;
      const { source } = fault.in;
      const names = [article, article && (urlPathOf(article) ?? ""), source, about].filter(Boolean);
      const own = this.entries.filter(
        (entry) => entry.rule === rule && names.some((name) => name === entry.pattern || entry.matches(name)),
      );
      for (const entry of own) {
        entry.isUsed = true;
        this.dropped.add([rule, fault.element, source, about, fault.at?.offset, article].join(" "));
      }
      return !own.length;
    });
  }

  /** Whether the user ignores this rule for this article. */
  isIgnored(rule: string, article: string): boolean {
    return !this.withoutIgnored([{ rule, article, in: { source: article }, about: article, element: "", message: "" }])
      .length;
  }

  /** Forgets what was dropped, because the files have changed since. */
  reset(): void {
    this.dropped.clear();
  }

  /** Names the patterns that do nothing, which their author would not otherwise learn. */
  notes(workspace: string): Message[] {
    const unused = this.entries.filter(({ isUsed }) => !isUsed);
    const isOutside = (glob: string): boolean =>
      isAbsolute(glob) && !isInside(workspace, glob) && !this.settings.sitemaps.some(isAbsolute);
    return [
      ...unused.map(
        ({ rule, pattern }) => say`The "ignore" ${quotePath(`${rule} ${pattern}`)} matches no finding of this run.`,
      ),
      ...this.settings.exclude
        .filter((glob) => isUrl(glob) || isOutside(glob))
        .map(
          (glob) =>
            say`The "exclude" ${quotePath(glob)} can match nothing, since it takes paths in the workspace. To excuse an article or a URL, use "ignore".`,
        ),
    ];
  }
}
