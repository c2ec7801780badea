// --fix: writes the repairs into local sitemaps, and prunes them. It never reads a suggestion.
import type { Fault } from "../model/fault.js";
import type { Repair } from "../model/report.js";
import { articlesOf, checkedFilesOf, type SiteFile, wasRead } from "../model/site.js";
import { entryAt } from "../model/sitemap.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { fileNameOf } from "../shared/paths.js";
import { applyEdits, type Edit, remove, setAttribute, setValue } from "../sitemap/edit.js";
import { valueAt } from "../sitemap/locs.js";
import { isTemplate } from "../sitemap/templates.js";
import { mayRewrite, rewrite } from "../io/rewrite.js";
import type { Run } from "../config/run.js";

/** A repair may uncover another fault, as a date that can be read at last may be stale. */
const MOST_ROUNDS = 8;

type Change = Repair["changes"][number];

function editFor({ rule, at, element, repair }: Fault, file: SiteFile, text: string): (Edit & Change) | undefined {
  if (at && repair !== undefined) {
    const isValue = at.name === element;
    const edit = isValue ? setValue(text, at, repair) : setAttribute(text, at, element, repair);
    return (
      edit && { ...edit, from: isValue ? valueAt(text, at.offset) : text.slice(edit.offset, edit.end), to: repair }
    );
  }
  const entry = at && ruleOf(rule).isPruned && entryAt(articlesOf(file), at.offset);
  // In any other sitemap the URL is there in its own right.
  const isForNews = /news/i.test(fileNameOf(file.path));
  return entry?.news && { ...remove(text, isForNews ? entry : entry.news), from: entry.label ?? "" };
}

/** Undefined if there is nothing to repair. No changes, if someone else has changed the file since it was read. */
function repairFile(file: SiteFile, faults: Fault[], run: Run): Change[] | undefined {
  const { source, origin, content, copiedTo } = file;
  // Bytes that are not UTF-8 would not survive.
  if (
    origin !== undefined ||
    !content?.isUtf8 ||
    !wasRead(file) ||
    isTemplate(content) ||
    !mayRewrite(source, run.workspace, run.settings.sitemaps)
  )
    return undefined;
  const { text, made } = applyEdits(
    content.text,
    faults.flatMap((fault) => editFor(fault, file, content.text) ?? []),
  );
  if (!made.length) return undefined;
  if (!rewrite(source, content.text, text, run.workspace)) return [];
  if (copiedTo) rewrite(copiedTo.source, content.text, text, run.workspace);
  return made.map(({ from, to }) => ({ from, to }));
}

/** Returns the survey of the result. `look` is told the files that were repaired, which may have no article left. */
export async function repair<S extends Survey>(
  look: (repaired: string[]) => Promise<S>,
  run: Run,
): Promise<S & { repairs: Repair[] }> {
  const done = new Map<string, Change[]>();
  for (let round = 0; ; round++) {
    const forget = run.budget.mark();
    const survey = await look([...done.keys()]);
    const faults = groupBy(survey.faults, (fault) => fault.in.source);
    const files = round < MOST_ROUNDS ? uniqueBy(checkedFilesOf(survey.sites), ({ source }) => source) : [];
    let isSettled = true;
    for (const file of files) {
      const changes = repairFile(file, faults.get(file.source) ?? [], run);
      if (changes) isSettled = false;
      if (changes?.length) done.set(file.source, [...(done.get(file.source) ?? []), ...changes]);
    }
    if (isSettled) {
      const repairs = [...done].map(([source, changes]) => {
        const pruned = changes.filter(({ to }) => to === undefined).length;
        return { source, corrected: changes.length - pruned, pruned, changes };
      });
      return { ...survey, repairs };
    }
    forget();
  }
}
