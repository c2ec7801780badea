// --fix: applies the certain fixes to local sitemaps, and prunes them.
import type { Fault } from "../model/fault.js";
import type { Repair } from "../model/report.js";
import { articlesOf, checkedFilesOf, type SiteFile, wasRead } from "../model/site.js";
import { entryAt } from "../model/sitemap.js";
import type { Survey } from "../model/survey.js";
import { repairOf } from "../rules/index.js";
import { groupBy, uniqueBy } from "../shared/collections.js";
import { fileNameOf, mentionsNews } from "../shared/paths.js";
import { applyEdits, type Edit, remove, setAttribute, setValue } from "../sitemap/edit.js";
import { isTemplate } from "../sitemap/templates.js";
import { mayRewrite, rewrite } from "../sources/local/rewrite.js";
import type { Run } from "../sources/run.js";

/** A repair may uncover another fault, as a date that can be read at last may be stale. */
const MOST_ROUNDS = 8;

function editFor(fault: Fault, file: SiteFile, text: string): Edit | undefined {
  const { at, element, fix = "" } = fault;
  const repair = repairOf(fault);
  if (!at || !repair) return undefined;
  if (repair === "value") return at.name === element ? setValue(text, at, fix) : setAttribute(text, at, element, fix);
  const entry = entryAt(articlesOf(file), at.offset);
  // In any other sitemap the URL is there in its own right.
  return entry?.news && remove(text, mentionsNews(fileNameOf(file.path)) ? entry : entry.news);
}

function repairFile(file: SiteFile, faults: Fault[], run: Run): Repair[] {
  const { source, origin, content, copiedTo } = file;
  // Bytes that are not UTF-8 would not survive.
  if (origin !== undefined || !content?.isUtf8 || !wasRead(file) || isTemplate(content) || !mayRewrite(source, run))
    return [];
  const { text, made } = applyEdits(
    content.text,
    faults.flatMap((fault) => editFor(fault, file, content.text) ?? []),
  );
  if (!made.length) return [];
  for (const each of [source, copiedTo?.source ?? []].flat()) rewrite(each, text, run);
  const pruned = made.filter((edit) => !edit.text).length;
  return [{ source, corrected: made.length - pruned, pruned }];
}

/** Returns the survey of the result. */
export async function repair<S extends Survey>(look: () => Promise<S>, run: Run): Promise<S & { repairs: Repair[] }> {
  const all: Repair[] = [];
  for (let round = 0; ; round++) {
    const forget = run.budget.mark();
    const survey = await look();
    const faults = groupBy(survey.faults, (fault) => fault.in.source);
    const files = round < MOST_ROUNDS ? uniqueBy(checkedFilesOf(survey.sites), ({ source }) => source) : [];
    const made = files.flatMap((file) => repairFile(file, faults.get(file.source) ?? [], run));
    if (!made.length) {
      const repairs = [...groupBy(all, ({ source }) => source)].map(([source, rounds]) => ({
        source,
        corrected: rounds.reduce((sum, { corrected }) => sum + corrected, 0),
        pruned: rounds.reduce((sum, { pruned }) => sum + pruned, 0),
      }));
      return { ...survey, repairs };
    }
    all.push(...made);
    forget();
  }
}
