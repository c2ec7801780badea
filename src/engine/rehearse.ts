// Prepares a rehearsal: a copy of the workspace, with test articles, built by the user's command.
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { copyTree } from "../commands/copy.js";
import { LeakFinder } from "../commands/leaks.js";
import { makeMover } from "../commands/move.js";
import { runCommand } from "../commands/run.js";
import { makeTemporaryFolder } from "../commands/temporary.js";
import type { Run } from "../config/run.js";
import { requireArea } from "../discovery/disk/search.js";
import { git, gitPaths, WITHOUT_GIT_PLACES } from "../io/git.js";
import { isInside, pathBelow } from "../io/paths.js";
import { testArticlesAt } from "../model/rehearsal.js";
import { writeTestFiles } from "../repository/test-files.js";
import { codeOf, DamageError, GateError, messageOf } from "../shared/errors.js";
import { isUrl } from "../shared/hosts.js";
import { list, quote, quotePath, say } from "../shared/message.js";

/** A site in a sub-folder of a repository needs the rest of it too: shared packages, node_modules and the history. */
function findFolderToCopy(workspace: string): string {
  const up = git(workspace, "rev-parse", "--show-cdup")?.trim();
  return up && gitPaths(workspace, "ls-files")?.length ? resolve(workspace, up) : workspace;
}

const MOST_NAMED_FILES = 10;

function refuseLeaks(files: string[], workspace: string): void {
  if (!files.length) return;
  const named = list(files.slice(0, MOST_NAMED_FILES).map((file) => quotePath(pathBelow(workspace, file))));
  const more = files.length > MOST_NAMED_FILES ? ` and ${files.length - MOST_NAMED_FILES} more files` : "";
  throw new DamageError(
    say`The rehearsal wrote test articles outside its copy, to ${named}${more}. Remove them before you deploy: search for "gate-rehearsal". Then have your commands write only to relative paths.`,
  );
}

/** Returns the run that checks the copy. */
async function makeCopy(run: Run, givenWorkspace: string, temporary: string): Promise<Run> {
  const { now, rehearse, start, ...given } = run.settings;
  const articles = testArticlesAt(now);
  const original = findFolderToCopy(run.workspace);
  const folder = makeTemporaryFolder(temporary, run);
  const copy = join(folder, basename(original) || "workspace");
  const workspace = join(copy, relative(original, run.workspace));
  const variables = Object.entries(process.env).map(([name, value = ""]) => [name, value] as const);
  const mover = makeMover(original, copy, [givenWorkspace, ...variables.map(([, value]) => value)]);
  const move = mover.inSetting;
  const leaks = new LeakFinder(articles);
  await copyTree(original, copy, mover, leaks);
  // Clean-ups run from the last to the first, so the commands have been stopped by then.
  run.cleanUps.push(() => refuseLeaks(leaks.find(folder), run.workspace));

  // Reports repeat these paths, so they must not name the copy.
  const asRelative = (path: string): string => (move(path) === path ? path : pathBelow(workspace, move(path)) || ".");
  const sitemaps = start ? given.sitemaps : given.sitemaps.map(asRelative);
  const exclude = given.exclude.map(asRelative);
  const outer = given.baseline && !isUrl(given.baseline) ? resolve(run.workspace, given.baseline) : undefined;
  const baseline = outer ? asRelative(outer) : given.baseline;

  const articlesFile = join(folder, "test-articles.json");
  writeFileSync(articlesFile, JSON.stringify(articles));
  const { isExcluded } = requireArea(".", { workspace, exclude });
  const isInBaseline = (path: string): boolean => Boolean(outer && isInside(move(outer), path));
  const { models, modelsLackZone } = writeTestFiles(
    workspace,
    articles,
    now,
    (path) => isExcluded(path) || isInBaseline(path),
  );

  const env = {
    // The name helps to tell a path from a URL, as in `BASE_PATH=/app`.
    ...Object.fromEntries(variables.map(([name, value]) => [name, move(`${name}=${value}`).slice(name.length + 1)])),
    ...WITHOUT_GIT_PLACES,
    // The temporary folder may be inside a repository.
    GIT_CEILING_DIRECTORIES: folder,
    NEWS_SITEMAP_ARTICLES: articlesFile,
  };
  const commands = { rehearse: rehearse && move(rehearse), start: start && move(start) };
  return {
    ...run,
    workspace,
    env,
    settings: { ...run.settings, ...commands, sitemaps, exclude, baseline, models, modelsLackZone },
  };
}

/** `givenWorkspace` is the path as the user gave it, which may have links in it. */
export async function prepareRehearsal(given: Run, givenWorkspace: string): Promise<Run> {
  // The runner's folder is on the workspace's disk, where a copy may share its blocks.
  const variable = process.env.RUNNER_TEMP ? "RUNNER_TEMP" : "TMPDIR";
  const temporary = variable === "TMPDIR" ? tmpdir() : String(process.env[variable]);
  const run = await makeCopy(given, givenWorkspace, temporary).catch((error: unknown) => {
    const why = ["ENOSPC", "EDQUOT"].includes(codeOf(error))
      ? `the disk is full. It needs room for the workspace and its dependencies. Free some, or set ${variable} to another disk`
      : quote(messageOf(error), 300);
    throw new GateError(say`"rehearse" cannot copy the workspace to ${quotePath(temporary)}: ${why}.`);
  });
  const { isSuccess, how } = await runCommand({ ...run, command: run.settings.rehearse ?? "" });
  if (!isSuccess)
    throw new GateError(
      say`The "rehearse" command ${how}, in a copy of the workspace with test articles. See its log.`,
    );
  return run;
}
