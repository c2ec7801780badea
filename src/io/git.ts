// Runs git, to read a checkout.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

const hasRepositoryAbove = (folder: string): boolean =>
  existsSync(join(folder, ".git")) || (dirname(folder) !== folder && hasRepositoryAbove(dirname(folder)));

/** Git sets some of these for a hook. They tie it to one repository, whichever folder it then runs in. */
export const WITHOUT_GIT_PLACES = Object.fromEntries(
  `DIR COMMON_DIR WORK_TREE IMPLICIT_WORK_TREE PREFIX INDEX_FILE CONFIG GRAFT_FILE SHALLOW_FILE
  OBJECT_DIRECTORY ALTERNATE_OBJECT_DIRECTORIES QUARANTINE_PATH`
    .split(/\s+/)
    .map((name) => [`GIT_${name}`, undefined]),
);

const isInCheckout = (folder: string): boolean => existsSync(folder) && hasRepositoryAbove(realpathSync(folder));

/** To start git takes longer than to check a small sitemap. */
const mayBeInRepository = (folder: string): boolean => "GIT_DIR" in process.env || isInCheckout(folder);

/** What git prints in `folder`. Undefined where there is no git or no repository. */
export function git(folder: string, ...args: string[]): string | undefined {
  // The checkout's own settings must start no program. In a job's container another user owns it, and git would refuse it.
  const settings = ["-c", "core.fsmonitor=false", "-c", `safe.directory=${folder}`];
  const { status, stdout } = spawnSync("git", [...settings, ...args], {
    cwd: folder,
    env: { ...process.env, ...(isInCheckout(folder) && WITHOUT_GIT_PLACES) },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  // `git grep` exits with 1 when nothing matches.
  return status === 0 || status === 1 ? stdout : undefined;
}

/** The paths that a command such as `ls-files` prints. */
export const gitPaths = (folder: string, command: string, ...args: string[]): string[] | undefined =>
  mayBeInRepository(folder)
    ? git(folder, command, "-z", ...args)
        ?.split("\0")
        .filter(Boolean)
    : undefined;
