// Prepares a rehearsal: a copy of the workspace, with test articles, built by the user's command.
import { realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { copyTree, editUntrackedFiles, makeTemporaryFolder } from "../commands/copy.js";
import { runCommand } from "../commands/run.js";
import type { Run } from "../config/run.js";
import { requireArea } from "../discovery/disk/search.js";
import { git, gitPaths } from "../io/git.js";
import { isInside, pathBelow, statOf } from "../io/paths.js";
import { testArticlesAt } from "../model/rehearsal.js";
import { writeTestFiles } from "../repository/test-files.js";
import { codeOf, GateError, messageOf } from "../shared/errors.js";
import { isUrl } from "../shared/hosts.js";
import { quote, quotePath, say } from "../shared/message.js";
import { escapeRegExp } from "../shared/text.js";

/** A site in a sub-folder of a repository needs the rest of it too: shared packages, node_modules and the history. */
function findFolderToCopy(workspace: string): string {
  const up = git(workspace, "rev-parse", "--show-cdup")?.trim();
  return up && gitPaths(workspace, "ls-files")?.length ? resolve(workspace, up) : workspace;
}

/**
 * Returns a function that moves the absolute paths in a text, which would lead a command back to the original.
 * `otherNames` may hold paths that lead there through a link.
 */
function makeMover(original: string, copy: string, otherNames: string[]): (text: string) => string {
  const moves = new Map<string, string>();
  for (const name of [original, ...otherNames.filter((each) => isAbsolute(each) && statOf(each)?.isDirectory())]) {
    const real = realpathSync.native(name);
    if (isInside(original, real)) moves.set(resolve(name), join(copy, relative(original, real)));
  }
  // One slash before it makes it a URL's host. After more it is a path, as in `sqlite:////app/db`.
  const names = new RegExp(`(?<![\\w.-]|(?<!/)/)(?:${[...moves.keys()].map(escapeRegExp).join("|")})(?![\\w.-])`, "g");
  return (text) => text.replace(names, (name) => moves.get(name) ?? name);
}

/** Returns the run that checks the copy. */
async function makeCopy(run: Run, givenWorkspace: string, temporary: string): Promise<Run> {
  const original = findFolderToCopy(run.workspace);
  const copy = join(makeTemporaryFolder(temporary, run), basename(original) || "workspace");
  await copyTree(original, copy);
  const variables = Object.entries(process.env).map(([name, value = ""]) => [name, value] as const);
  const move = makeMover(original, copy, [givenWorkspace, ...variables.map(([, value]) => value)]);
  editUntrackedFiles(copy, move);
  const workspace = move(run.workspace);

  // Reports repeat these paths, so they must not name the copy.
  const asRelative = (path: string): string => (move(path) === path ? path : pathBelow(workspace, move(path)) || ".");
  const { now, rehearse, start, ...given } = run.settings;
  const sitemaps = start ? given.sitemaps : given.sitemaps.map(asRelative);
  const exclude = given.exclude.map(asRelative);
  const outer = given.baseline && !isUrl(given.baseline) ? resolve(run.workspace, given.baseline) : undefined;
  const baseline = outer ? asRelative(outer) : given.baseline;

  const articles = testArticlesAt(now);
  const list = join(dirname(copy), "test-articles.json");
  writeFileSync(list, JSON.stringify(articles));
  const { isExcluded } = requireArea(".", { workspace, exclude });
  const isInBaseline = (path: string): boolean => Boolean(outer && isInside(move(outer), path));
  const { hasOnlyDays } = writeTestFiles(workspace, articles, now, (path) => isExcluded(path) || isInBaseline(path));

  const env = {
    ...Object.fromEntries(variables.map(([name, value]) => [name, move(value)])),
    NEWS_SITEMAP_ARTICLES: list,
  };
  const commands = { rehearse: rehearse && move(rehearse), start: start && move(start) };
  return {
    ...run,
    workspace,
    env,
    settings: { ...run.settings, ...commands, sitemaps, exclude, baseline, hasOnlyDays },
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
