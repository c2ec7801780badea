// --fix: writes the repairs into local sitemaps, and prunes them. It never reads a suggestion.
import { resolve } from "node:path";
import type { Fault } from "../model/fault.js";
import type { Repair } from "../model/report.js";
import { articlesOf, checkedFilesOf, isNamed, type SiteFile, wasRead } from "../model/site.js";
import { entryAt } from "../model/sitemap.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { fileNameOf, mayBeArchive } from "../shared/paths.js";
import { applyEdits, type Edit, remove, setAttribute, setValue } from "../sitemap/edit.js";
import { valueAt } from "../sitemap/locs.js";
import { isTemplate } from "../sitemap/templates.js";
import { isInside, pathBelow } from "../io/paths.js";
import { mayRewrite, rewrite } from "../io/rewrite.js";
import type { Run } from "../config/run.js";

/** A round corrects one fault of each value. That may uncover another, as a date that can be read at last may be stale. */
const MOST_ROUNDS = 16;

/** As in "googlenews.xml" and "newssitemap.xml", but not in "newspaper.xml". */
const NEWS_NAME = /news(?:site|map|feed|google|(?![a-z]))/i;

type Change = Repair["changes"][number];

function editFor({ rule, at, element, repair }: Fault, file: SiteFile, text: string): (Edit & Change) | undefined {
  if (at && repair !== undefined) {
    const isValue = at.name === element;
    const edit = isValue ? setValue(text, at, repair) : setAttribute(text, at, element, repair);
    return (
      edit && { ...edit, from: isValue ? valueAt(text, at.offset) : text.slice(edit.offset, edit.end), to: repair }
    );
  }
  const entry = at && ruleOf(rule).isAboutAge && entryAt(articlesOf(file), at.offset);
  // In any other sitemap the URL is there in its own right.
  const isForNews =
    file.sitemap?.hasOnlyArticles && [file.path, file.source].every((path) => NEWS_NAME.test(fileNameOf(path)));
  return entry?.news && { ...remove(text, isForNews ? entry : entry.news), from: entry.label ?? "" };
}

/** Old articles are what an archive is for. A date in the part of the path that the user typed does not count. */
function isArchive(source: string, { workspace, settings }: Run): boolean {
  const file = resolve(workspace, source);
  return [".", ...settings.sitemaps]
    .map((target) => resolve(workspace, target))
    .every((target) => !isInside(target, file) || mayBeArchive(pathBelow(target, file)));
}

/** Undefined if there is nothing to repair. No changes, if someone else has changed the file since it was read. */
function repairFile(file: SiteFile, faults: Fault[], run: Run): Pick<Repair, "source" | "changes"> | undefined {
  const { origin, content, copiedTo } = file;
  // Bytes that are not UTF-8 would not survive.
  if (origin !== undefined || !content?.isUtf8 || !wasRead(file) || isTemplate(content)) return undefined;
  // It may turn out to be no news sitemap at all.
  if (file.needsQuietDay) return undefined;
  // Of two equal files, either may be a backup of the other.
  const [source, copy] = [file, ...(copiedTo ? [copiedTo] : [])]
    .map((place) => place.source)
    .filter(
      (path) => (isNamed(file) || !isArchive(path, run)) && mayRewrite(path, run.workspace, run.settings.sitemaps),
    );
  if (source === undefined) return undefined;
  const { text, made } = applyEdits(
    content.text,
    faults.flatMap((fault) => editFor(fault, file, content.text) ?? []),
  );
  if (!made.length) return undefined;
  if (!rewrite(source, content.text, text, run.workspace)) return { source, changes: [] };
  if (copy) rewrite(copy, content.text, text, run.workspace);
  return { source, changes: made.map(({ from, to }) => ({ from, to })) };
}

function summaryOf([source, changes]: [string, Change[]]): Repair {
  const pruned = changes.filter(({ to }) => to === undefined).length;
  // A value that took several steps counts once.
  const results = new Set(changes.map(({ to }) => to));
  const corrected = changes.filter(({ from, to }) => to !== undefined && !results.has(from)).length;
  return { source, corrected, pruned, changes };
}

/** Returns the survey of the result. `look` is told the files that were repaired, which may have no article left. */
export async function repair<S extends Survey>(look: (repaired: string[]) => Promise<S>, run: Run): Promise<S> {
  const done = new Map<string, Change[]>();
  for (let round = 0; ; round++) {
    const forget = run.budget.mark();
    const survey = await look([...done.keys()]);
    const faults = groupBy(survey.faults, (fault) => fault.in.source);
    const files = round < MOST_ROUNDS ? uniqueBy(checkedFilesOf(survey.sites), ({ source }) => source) : [];
    const repaired = files.flatMap((file) => repairFile(file, faults.get(file.source) ?? [], run) ?? []);
    if (!repaired.length) return { ...survey, repairs: [...done].map(summaryOf) };
    for (const { source, changes } of repaired)
      if (changes.length) done.set(source, [...(done.get(source) ?? []), ...changes]);
    forget();
  }
}
