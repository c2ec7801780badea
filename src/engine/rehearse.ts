// Prepares a rehearsal: a copy of the workspace, with test articles, built by the user's command.
import { writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { copyWorkspace } from "../commands/copy.js";
import { runCommand } from "../commands/run.js";
import type { Run } from "../config/run.js";
import { requireArea } from "../discovery/disk/search.js";
import { isInside } from "../io/paths.js";
import { testArticlesAt } from "../model/rehearsal.js";
import { writeTestFiles } from "../repository/test-files.js";
import { GateError } from "../shared/errors.js";
import { escapeRegExp } from "../shared/text.js";

/** Returns the run that checks the copy. */
export async function prepareRehearsal(command: string, run: Run, onLog: (tail: () => string[]) => void): Promise<Run> {
  const { settings, cleanUps } = run;
  const workspace = copyWorkspace(run.workspace, cleanUps);
  // An absolute path, as in $GITHUB_WORKSPACE or $PATH, would lead a command back to the original.
  const original = new RegExp(`(?<![\\w./-])${escapeRegExp(run.workspace)}(?![\\w.-])`, "g");
  const inCopy = (text: string): string => text.replace(original, () => workspace);

  const articles = testArticlesAt(settings.now);
  const list = join(dirname(workspace), "test-articles.json");
  writeFileSync(list, JSON.stringify(articles));
  const exclude = settings.exclude.map(inCopy);
  const baseline = settings.baseline && inCopy(settings.baseline);
  const { isExcluded } = requireArea(".", { workspace, exclude });
  const isInBaseline = (path: string): boolean => Boolean(baseline && isInside(resolve(workspace, baseline), path));
  writeTestFiles(workspace, articles, settings.now, (path) => isExcluded(path) || isInBaseline(path));

  const moved = Object.entries(process.env).map(([name, value = ""]): [string, string] => [name, inCopy(value)]);
  const env = { ...Object.fromEntries(moved), NEWS_SITEMAP_ARTICLES: list };
  const { isSuccess, how } = await runCommand({ command: inCopy(command), workspace, env, cleanUps, onLog });
  if (!isSuccess)
    throw new GateError(`The "rehearse" command ${how}, in a copy of the workspace with test articles. See its log.`);
  const [sitemaps, start] = [settings.sitemaps.map(inCopy), settings.start && inCopy(settings.start)];
  return { ...run, workspace, env, settings: { ...settings, sitemaps, exclude, baseline, start } };
}
