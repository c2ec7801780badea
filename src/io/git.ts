// Runs git, to read a checkout.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

const hasRepositoryAbove = (folder: string): boolean =>
  existsSync(join(folder, ".git")) || (dirname(folder) !== folder && hasRepositoryAbove(dirname(folder)));

/** To start git takes longer than to check a small sitemap. */
const mayBeInRepository = (folder: string): boolean =>
  "GIT_DIR" in process.env || (existsSync(folder) && hasRepositoryAbove(realpathSync(folder)));

/** What git prints in `folder`. Undefined where there is no git or no repository. */
export function git(folder: string, ...args: string[]): string | undefined {
  // The checkout's own settings must start no program. In a job's container another user owns it, and git would refuse it.
  const settings = ["-c", "core.fsmonitor=false", "-c", `safe.directory=${folder}`];
  const { status, stdout } = spawnSync("git", [...settings, ...args], {
    cwd: folder,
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
