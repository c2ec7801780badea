// Reads the version to compare with, and compares.
import { basename, dirname, resolve } from "node:path";
import { compare, type Comparison, PAGE_RULES } from "./compare/compare.js";
import { GateError } from "./errors.js";
import { isUrl, withoutCredentials } from "./hosts.js";
import { wasRead } from "./site.js";
import type { Examiner } from "./sources/examine.js";
import { pathBelow, statOf } from "./sources/local/workspace.js";
import { type Scope, survey, type Survey, withPages } from "./survey.js";
import { quotePath } from "./text.js";

export interface Judged extends Comparison {
  source: string;
  notes: string[];
}

/** A local baseline is a workspace of its own, so that no link leads from it to the changed files. */
function scopeOf(baseline: string, { targets, exclude, workspace }: Scope): Scope {
  if (isUrl(baseline)) return { targets: [baseline], exclude: [], workspace };
  const path = resolve(workspace, baseline);
  const stats = statOf(path);
  if (!stats) throw new GateError("It does not exist.");
  if (!stats.isDirectory()) return { targets: [basename(path)], exclude: [], workspace: dirname(path) };
  // It may be a copy of the workspace or of a folder that is checked; what is left out there is left out here.
  const folders = targets.map((target) => `${pathBelow(workspace, resolve(workspace, target))}/`);
  const below = folders.flatMap((folder) =>
    exclude.filter((glob) => glob.startsWith(folder)).map((glob) => glob.slice(folder.length)),
  );
  return {
    targets: ["."],
    exclude: [...exclude, ...below],
    workspace: path,
    apart: resolve(workspace, targets[0] ?? "."),
  };
}

async function read(baseline: string, scope: Scope, examiner: Examiner): Promise<Survey> {
  try {
    const before = await survey(scopeOf(baseline, scope), examiner);
    const failed = before.sitemaps.find(({ failure }) => failure && failure.kind !== "absent");
    if (failed) throw new GateError(`${quotePath(failed.place.source)} ${failed.failure?.reason ?? ""}`);
    const barren = before.sites.find(({ failure }) => failure && failure.kind !== "absent");
    if (barren) throw new GateError(barren.obstacle);
    return before;
  } catch (error) {
    if (!(error instanceof GateError)) throw error;
    const remedy = error.message.includes('"headers"')
      ? ' A baseline never gets "headers", but its URL may hold a user and a password.'
      : "";
    throw new GateError(
      `The baseline ${quotePath(withoutCredentials(baseline))} cannot be read. ${error.message}${remedy}`,
    );
  }
}

function notesOn(source: string, { sitemaps }: Survey): string[] {
  if (!sitemaps.some(wasRead))
    return [
      `The baseline ${quotePath(source)} has no readable news sitemap. It counts as empty, so every fault is new.`,
    ];
  return sitemaps
    .filter((file) => !wasRead(file))
    .map(({ place }) => `The baseline's ${quotePath(place.source)} is absent or malformed, and counts as empty.`);
}

export async function judgeAgainst(
  baseline: string,
  current: Survey,
  scope: Scope,
  examiner: Examiner,
): Promise<Judged> {
  const plain = { ...examiner, settings: { ...examiner.settings, headers: [], wait: 0 } };
  let before = await read(baseline, scope, plain);
  // Its pages are read only to tell whether a fault on a page is old. One that has no pages at all excuses nothing.
  const flagged = current.faults.filter(({ rule }) => PAGE_RULES.has(rule));
  if (flagged.length) {
    const paged = await withPages(
      before,
      plain,
      flagged.flatMap(({ article }) => article ?? []),
    );
    if (paged.pages?.some(({ facts }) => facts)) before = paged;
  }
  const source = withoutCredentials(baseline);
  return { ...compare(current, before, examiner.settings), source, notes: notesOn(source, before) };
}
