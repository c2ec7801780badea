// Reads the version to compare with, and compares.
import { basename, dirname, resolve } from "node:path";
import { compare, type Comparison } from "../compare/compare.js";
import { PAGE_RULES } from "../compare/ledger.js";
import { GateError } from "../shared/errors.js";
import { isUrl, withoutCredentials } from "../shared/hosts.js";
import type { Run } from "../sources/run.js";
import { TEMPLATE, wasRead } from "../model/site.js";
import { statOf } from "../sources/local/workspace.js";
import { type Scope, survey, type Survey, withPages } from "./survey.js";
import { quotePath } from "../shared/text.js";

export interface Judged extends Comparison {
  source: string;
  notes: string[];
}

function unreadable(baseline: string, why: string): GateError {
  return new GateError(`The baseline ${quotePath(withoutCredentials(baseline))} cannot be read. ${why}`);
}

/** A local baseline is a workspace of its own, so that no link leads from it to the changed files. */
function scopeOf(baseline: string, { targets, exclude, workspace }: Scope): Scope {
  if (isUrl(baseline)) return { targets: [baseline], exclude: [], workspace };
  const path = resolve(workspace, baseline);
  const stats = statOf(path);
  if (!stats) throw unreadable(baseline, "It does not exist.");
  if (!stats.isDirectory()) return { targets: [basename(path)], exclude: [], workspace: dirname(path) };
  return { targets: ["."], exclude, workspace: path, apart: resolve(workspace, targets[0] ?? ".") };
}

async function read(baseline: string, scope: Scope, run: Run): Promise<Survey> {
  const before = await survey(scopeOf(baseline, scope), run);
  const { failure } =
    [...before.sitemaps, ...before.sites].find((each) => each.failure && each.failure.kind !== "absent") ?? {};
  if (!failure) return before;
  // The usual remedy is "headers", which a baseline never gets.
  if (failure.kind === "denied")
    throw unreadable(
      baseline,
      `Access is restricted${failure.status ? ` (${failure.status})` : ""}. Its URL may hold a user and a password.`,
    );
  throw unreadable(baseline, `A sitemap of it ${failure.reason}`);
}

function notesOn(source: string, { sitemaps, sites }: Survey): string[] {
  if (!sitemaps.some(wasRead))
    return [
      `The baseline ${quotePath(source)} has no readable news sitemap. It counts as empty, so every fault is new.`,
    ];
  const unread = [
    ...sitemaps.filter((file) => !wasRead(file)).map(({ place }) => place),
    ...sites.flatMap(({ skipped }) => skipped).filter(({ reason }) => reason !== TEMPLATE),
  ];
  return unread.map((file) => `The baseline's ${quotePath(file.source)} could not be read, and counts as empty.`);
}

/** Too few pages would make one page's fault look like the template's. */
const FEWEST_PAGES = 10;

/** With its pages, to tell which faults of pages are old. A baseline that has no pages at all excuses none. */
async function withItsPages(before: Survey, current: Survey, run: Run): Promise<Survey> {
  const flagged = current.faults.filter(({ rule }) => PAGE_RULES.has(rule)).flatMap(({ article }) => article ?? []);
  const paged = await withPages(
    before,
    Math.max(run.settings["check-articles"], flagged.length && FEWEST_PAGES),
    run.settings,
    flagged,
  );
  return paged.pages?.some(({ facts, redirectsTo }) => facts ?? redirectsTo) ? paged : before;
}

export async function judgeAgainst(baseline: string, current: Survey, scope: Scope, run: Run): Promise<Judged> {
  const plain = { ...run, settings: { ...run.settings, headers: [], wait: 0 } };
  const before = await withItsPages(await read(baseline, scope, plain), current, plain);
  const source = withoutCredentials(baseline);
  return { ...compare(current, before, run.settings), source, notes: notesOn(source, before) };
}
