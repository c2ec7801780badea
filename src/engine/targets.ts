// Finds the targets, judges their files, and repairs them if asked to.
import { pagesToRead } from "../config/options.js";
import { findSites } from "../discovery/find.js";
import type { OpenSite } from "../io/load.js";
import type { Survey } from "../model/survey.js";
import { judge } from "./judge.js";
import { looksForMissing } from "./pages.js";
import type { PreparedRun } from "./prepare.js";

/** Gives a sitemap to check in place of any target. */
export type GetContent = (now: number) => Promise<Buffer>;

export async function judgeTargets(run: PreparedRun, content: GetContent | undefined): Promise<Survey<OpenSite>> {
  const { targets, scope, ignorer, settings } = run;
  const needsHomePage = pagesToRead(settings) > 0 && looksForMissing(settings);
  async function look(repaired: string[] = []): Promise<Survey<OpenSite>> {
    ignorer.reset();
    const found = content
      ? await (await import("../discovery/memory.js")).findInMemory(await content(settings.now), run)
      : await findSites(targets, scope, { ...run, repaired, needsHomePage });
    const survey = await judge(found, run);
    return { ...survey, faults: ignorer.withoutIgnored(survey.faults) };
  }
  return settings.fix ? (await import("./repair.js")).repair(look, run) : look();
}
