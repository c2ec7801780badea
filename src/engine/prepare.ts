// What must happen before anything is read: the rehearsal's copy, the baseline's place and the started server.
import type { Run } from "../config/run.js";
import type { Scopes } from "../discovery/baseline.js";
import type { Scope } from "../discovery/disk/search.js";
import { Ignorer } from "./ignore.js";

export interface PreparedRun extends Run {
  readonly targets: readonly string[];
  /** Where the targets are looked up. */
  readonly scope: Scope;
  /** Present when there is a baseline. */
  readonly scopes: Scopes | undefined;
  readonly ignorer: Ignorer;
}

/** `givenWorkspace` is the path as the user gave it, which may have links in it. */
export async function prepare(given: Run, givenWorkspace: string): Promise<PreparedRun> {
  const run = given.settings.rehearse
    ? await (await import("./rehearse.js")).prepareRehearsal(given, givenWorkspace)
    : given;
  const { sitemaps, baseline, start, exclude } = run.settings;
  const named = sitemaps.length || start ? sitemaps : ["."];
  const whole = { workspace: run.workspace, exclude };
  const scopes = baseline ? (await import("../discovery/baseline.js")).scopesOf(baseline, named, whole) : undefined;
  const scope = scopes?.change ?? whole;
  const served = start ? await (await import("./serve.js")).serve(start, scope, run) : undefined;
  return { ...run, targets: named, ...served, scope, scopes, ignorer: new Ignorer(run.settings) };
}
