// Finds the two sides of a comparison, and keeps each out of the other.
import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { Failure } from "../model/deployment.js";
import type { Doubt } from "../model/doubt.js";
import { targetsOf } from "../model/site.js";
import type { Found } from "../model/survey.js";
import { GateError } from "../shared/errors.js";
import { isUrl, withoutCredentials } from "../shared/hosts.js";
import { isRootName } from "../shared/paths.js";
import { type Message, quotePath, say } from "../shared/message.js";
import { findSites } from "./find.js";
import { areaOf, type Scope } from "./disk/search.js";
import { isInside, statOf } from "../io/paths.js";
import type { Run } from "../config/run.js";
import type { OpenSite } from "../io/load.js";

export const baselineError = (baseline: string, problem: Message): GateError =>
  new GateError(say`The baseline ${quotePath(withoutCredentials(baseline))} ${problem}`);

export const IS_THE_TARGET =
  "is what is being checked, and would excuse every fault. Name the version before the change.";

export interface Scopes {
  change: Scope;
  baseline: Scope;
  /** The baseline as a target in its own scope. */
  target: string;
}

/** A local baseline is a workspace of its own, so that no link leads from it to the changed files. */
export function scopesOf(baseline: string, targets: string[], scope: Scope): Scopes {
  if (isUrl(baseline)) return { change: scope, baseline: scope, target: baseline };
  const stats = statOf(resolve(scope.workspace, baseline));
  if (!stats) throw baselineError(baseline, "cannot be read. It does not exist.");
  const path = realpathSync.native(resolve(scope.workspace, baseline));
  const areas = targets.flatMap((target) => (isUrl(target) ? [] : (areaOf(target, scope) ?? [])));
  const isTarget = areas.some(({ kind, folder, includes }) =>
    kind === "file"
      ? includes(path)
      : kind === "folder" && (folder === path || (isRootName(basename(folder)) && isInside(folder, path))),
  );
  if (isTarget) throw baselineError(baseline, IS_THE_TARGET);

  // Of two folders, one inside the other, the inner one is left out of the outer.
  const inner = areas.filter(({ folder }) => isInside(path, folder));
  const isInInner = (each: string): boolean => inner.some(({ includes }) => includes(each));
  return {
    change: { ...scope, isApart: (each) => !inner.length && isInside(path, each) },
    baseline: stats.isDirectory()
      ? { ...scope, workspace: path, isApart: isInInner }
      : { workspace: dirname(path), exclude: [] },
    target: stats.isDirectory() ? "." : basename(path),
  };
}

function failureBehind(doubt: Doubt): Failure | undefined {
  if (doubt.kind === "nothing-found") return doubt.failed?.failure;
  return doubt.kind === "unreadable" || doubt.kind === "route-without-sitemap" ? doubt.failure : undefined;
}

/** A baseline that lacks a sitemap may be what the change mends. One that fails in any other way tells nothing. */
function failureIn({ sites, doubts }: Found): Failure | undefined {
  const failures = [
    ...sites.flatMap(({ sitemaps, robots }) =>
      [...sitemaps, ...robots.flatMap(targetsOf)]
        .filter((file) => file.foundBy !== "guess" || sitemaps.includes(file))
        .map(({ failure }) => failure),
    ),
    ...doubts.map(failureBehind),
  ];
  return failures.find((failure) => failure && failure.kind !== "absent" && failure.kind !== "foreign");
}

/** Why a baseline tells nothing. A route that was not asked may serve anything, so such a baseline is not an empty one. */
function whyUnreadable(found: Found): Message | undefined {
  const generators = found.doubts.flatMap((doubt) => {
    if (doubt.kind === "nothing-found") return doubt.generators ?? [];
    return doubt.kind === "unchecked-route" ? doubt.route : [];
  });
  const route = generators.find(({ kind }) => kind === "route");
  if (route)
    return say`Its route ${quotePath(route.path)} left no file there. Build it too, set "start" to have it served, or name a URL.`;
  const behindRule = found.doubts.find((doubt) => doubt.kind === "next-rule");
  if (behindRule)
    return say`Its Next.js server may not answer with ${quotePath(behindRule.source)}. Set "start" to have it served, or name a URL.`;
  const failure = failureIn(found);
  if (failure?.kind !== "denied") return failure && say`A sitemap of it ${failure.reason}`;
  // The usual remedy is "headers", which a baseline never gets.
  return `Access is restricted${failure.status ? ` (${failure.status})` : ""}. Its URL may hold a user and a password.`;
}

export async function findBaseline(targets: readonly string[], scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const { baseline = "", headers } = run.settings;
  const settings = { ...run.settings, headers: run.server ? headers : [], wait: 0 };
  const found = await findSites(targets, scope, { ...run, settings, budget: run.budget.fork() });
  const why = whyUnreadable(found);
  if (why) throw baselineError(baseline, say`cannot be read. ${why}`);
  return found;
}
