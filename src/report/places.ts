// Groups the findings of a cause by the edit that corrects them, and picks what to show of each.
import type { Cause, Finding, SelectedBy, SourceFile } from "../model/report.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { LIMITS } from "../shared/limits.js";
import type { Message } from "../shared/message.js";
import { digits, ELLIPSIS, shorten } from "../shared/text.js";
import { firstFew } from "./phrases.js";

const EXAMPLES = 3;
const CHANGED_FILES = 5;
/** How many articles are named for a cause, and how many files for a place. */
export const MOST_NAMES = 10;
/** Long, because a fix is there to be copied. */
export const FIX_LENGTH = 500;

/** The findings of a cause that one edit corrects: those that lead to one line, or else those of one file. */
export interface EditPlace {
  findings: Cause["findings"];
  /** The findings whose locations are shown: the first in each file, and a few that nothing else leads to. */
  sightings: Finding<Message>[];
  /** One for each different fix, or else the first alone. */
  examples: Finding<Message>[];
  /** The URLs that no example gives, and last how many more there are. */
  otherArticles: string[];
  /** Absent if an earlier place names the same code. */
  selectedBy: SelectedBy | undefined;
}

export const articleUrlsOf = (findings: Cause["findings"]): Set<string> =>
  new Set(findings.flatMap(({ article, articles }) => articles ?? article ?? []));

export function editPlacesOf({ findings: all }: Cause): EditPlace[] {
  const groups = groupBy(all, ({ source, writtenAt: at }) => (at ? `${at.source}\n${at.line}` : source));
  const firstOfCode = uniqueBy(all, ({ selectedBy }) => selectedBy?.generator.source ?? "");
  let room = MOST_NAMES;
  return [...groups.values()].map((findings) => {
    const [first] = findings;
    const byFile = [...groupBy(findings, ({ source }) => source).values()];
    const fixesIn = (some: Finding<Message>[]): Finding<Message>[] => uniqueBy(some, ({ fix = "" }) => fix);
    // Where a template gives each article its own wrong value, one shows what is wrong with all.
    const isPattern = first.writtenAt && byFile.some((own) => own.length > 1 && fixesIn(own).length === own.length);
    const examples = fixesIn(findings).slice(
      0,
      isPattern ? 1 : Math.min(MOST_NAMES, Math.max(EXAMPLES, byFile.length)),
    );
    const unnamed = first.writtenAt ? [] : findings.filter((each) => !each.article || examples.includes(each));
    const urls = articleUrlsOf(findings);
    const isCut = urls.size >= LIMITS.findingsPerCause || all.length >= LIMITS.findingsPerCause;
    room -= examples.filter(({ article = "" }) => urls.delete(article)).length;
    const named = [...urls].slice(0, Math.max(first.article ? 0 : 1, room)).map((url) => shorten(url, 240));
    room -= named.length;
    const rest = urls.size - named.length;
    return {
      findings,
      sightings: uniqueBy([...byFile.map(([own]) => own), ...unnamed.slice(0, EXAMPLES)], locationOf),
      examples,
      otherArticles: rest ? [...named, `and ${isCut ? "at least " : ""}${digits(rest)} more`] : named,
      selectedBy: firstOfCode.includes(first) ? first.selectedBy : undefined,
    };
  });
}

/** Where to look if the wrong articles are listed. Blank for any other fault. `show` must make a file's name safe. */
export function describeSelection(selectedBy: SelectedBy | undefined, show: (file: SourceFile) => string): string {
  if (!selectedBy) return "";
  const files = firstFew(selectedBy.changed, CHANGED_FILES, show);
  return `Check the code that selects the articles for ${show(selectedBy.generator)}.${files && ` Of that code, the pull request changes ${files}.`}`;
}

export const locationOf = ({ source, line, column, wholeFile }: Finding<Message>): string =>
  line && !wholeFile ? `${source}:${line}:${column ?? 1}` : source;

/** The lines that show a place: the source, what it made, and the articles. */
export function samplesOf({ examples, otherArticles }: EditPlace, isForLog = false): [label: string, value: string][] {
  const writtenAt = examples[0]?.writtenAt;
  const lines: [string, string | undefined][] = [
    ["source", /\w/.test(writtenAt?.excerpt ?? "") ? writtenAt?.excerpt : undefined],
    ...examples.flatMap(({ excerpt, printed, wholeFile, fix, article = "" }): typeof lines => [
      [writtenAt ? "output" : "found", wholeFile ? "" : (excerpt ?? (isForLog ? printed : ""))],
      ["fix", fix && shorten(fix, FIX_LENGTH)],
      [
        "article",
        excerpt?.replace(`>${ELLIPSIS}`, ">").includes(`>${article.slice(0, 120)}`) ? "" : shorten(article, 240),
      ],
    ]),
  ];
  const shown = lines.flatMap(([label, value]): [string, string][] => (value ? [[label, value]] : []));
  const label = examples[0]?.wholeFile ? (shown.at(-1)?.[0] === "article" ? "" : "article") : "others";
  return [...shown, ...otherArticles.map((url, at): [string, string] => [at ? "" : label, url])];
}
