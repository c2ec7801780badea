// Copies the workspace for a rehearsal. Nothing that a build does in the copy may reach the original.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { setImmediate as letSignalsIn } from "node:timers/promises";
import type { Run } from "../config/run.js";
import { onExit, onKill } from "../io/exit.js";
import { git, gitPaths } from "../io/git.js";
import { isInside, statOf } from "../io/paths.js";
import { GateError } from "../shared/errors.js";
import { quotePath, say } from "../shared/message.js";

function copyFile(from: string, to: string): void {
  // Without EXCL, Node truncates the new file, which makes ext4 write it to the disk at once.
  fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
  // A build may date an article by its file.
  const stats = from.includes("node_modules") ? undefined : statOf(from);
  if (stats) fs.utimesSync(to, stats.atime, stats.mtime);
}

/** In these functions `top` is the original, or a folder outside it that it links to. */
export async function copyTree(original: string, copy: string): Promise<void> {
  async function copyLink(from: string, to: string, top: string): Promise<void> {
    const named = resolve(dirname(from), fs.readlinkSync(from));
    const stats = statOf(from);
    const target = stats ? fs.realpathSync.native(from) : named;
    // A program or a linked package finds its other parts from its real place.
    const isProgram = stats?.isFile() ? stats.mode & 0o111 : dirname(from).includes("node_modules");
    if (isInside(top, named)) fs.symlinkSync(relative(dirname(from), named) || ".", to);
    else if (isInside(original, target)) fs.symlinkSync(join(copy, relative(original, target)), to);
    else if (isProgram || top !== original || isInside(target, original)) fs.symlinkSync(target, to);
    // The build may write there, and it may be the folder that a web server publishes.
    else if (stats?.isDirectory()) await copyFolder(target, to, target);
    else if (stats?.isFile()) copyFile(target, to);
    // That leaves a device such as /dev/null. A link to nothing is dropped, or a write would create its target.
    else if (stats) fs.symlinkSync(target, to);
  }

  /** The `.git` of a worktree or a submodule is a file that names the real store. The copy gets a store of its own. */
  async function copyGitStore(checkout: string, to: string): Promise<void> {
    const answer = git(checkout, "rev-parse", "--git-dir", "--git-common-dir");
    const [own, shared] = answer?.split("\n", 2).map((path) => resolve(checkout, path)) ?? [];
    if (!own || !shared) return;
    await copyFolder(shared, to, shared);
    for (const name of ["HEAD", "index"]) if (statOf(join(own, name))) fs.copyFileSync(join(own, name), join(to, name));
    for (const key of ["core.worktree", "core.bare"])
      git(dirname(copy), "config", "--file", join(to, "config"), "--unset", key);
  }

  async function copyFolder(from: string, to: string, top: string): Promise<void> {
    await letSignalsIn();
    fs.mkdirSync(to);
    // Git only reads the objects of an alternate store, so a long history need not be copied.
    if (basename(from) === "objects" && to.includes(`${sep}.git${sep}`) && statOf(join(from, "..", "HEAD"))) {
      fs.mkdirSync(join(to, "info"));
      fs.writeFileSync(join(to, "info", "alternates"), `${from}\n`);
      return;
    }
    for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
      const [inner, innerCopy] = [from + sep + entry.name, to + sep + entry.name];
      if (entry.isSymbolicLink()) await copyLink(inner, innerCopy, top);
      else if (entry.isFile() && entry.name === ".git") await copyGitStore(from, innerCopy);
      else if (entry.isFile()) copyFile(inner, innerCopy);
      // The temporary folder may be inside the workspace.
      else if (entry.isDirectory() && inner !== dirname(copy)) await copyFolder(inner, innerCopy, top);
    }
  }

  await copyFolder(original, copy, original);
}

/** Settings and scripts are smaller than this. */
const LARGEST_EDITED = 64 * 1024;

/**
 * A job writes the workspace's own path into files such as `.env` and those of a Python environment.
 * In a file that git tracks, a path such as `/src` or `/app` is more likely a URL.
 */
export function editUntrackedFiles(copy: string, edit: (text: string) => string): void {
  for (const path of gitPaths(copy, "ls-files", "--others", "--exclude=node_modules") ?? []) {
    const file = join(copy, path);
    // A link may lead out of the copy.
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > LARGEST_EDITED) continue;
    const bytes = fs.readFileSync(file);
    const text = isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : "";
    const edited = edit(text);
    if (edited === text) continue;
    // It may be read-only.
    fs.rmSync(file);
    fs.writeFileSync(file, edited, { mode: stats.mode });
  }
}

/** Some tools, such as Go, leave read-only folders, and nothing in those can be removed. */
function makeWritable(folder: string): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) makeWritable(join(folder, entry.name));
}

/** Returns whether the folder is gone. */
function removeFolder(folder: string): boolean {
  for (const isSecondTry of [false, true])
    try {
      if (isSecondTry) makeWritable(folder);
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: isSecondTry ? 5 : 0 });
      return true;
    } catch {
      // A container may have left files of another user.
    }
  return false;
}

/** Makes a folder in `parent` that is removed on every way out. */
export function makeTemporaryFolder(parent: string, { cleanUps }: Run): string {
  let folder = "";
  let cancelOnKill: (() => void) | undefined = undefined;
  const remove = (): boolean => {
    const isGone = removeFolder(folder);
    cancelOnKill?.();
    return isGone;
  };
  // The handler comes first, or a signal could end the process between the two steps.
  const cancel = onExit(remove);
  cleanUps.push(() => {
    const isGone = remove();
    cancel();
    if (!isGone)
      throw new GateError(say`The copy with the test articles could not be removed. Delete ${quotePath(folder)}.`);
  });
  folder = fs.mkdtempSync(join(fs.realpathSync.native(parent), "news-sitemap-gate-"));
  // The pause lets the command stop writing first.
  cancelOnKill = onKill('sleep 1; rm -rf "$0"', folder);
  return folder;
}
