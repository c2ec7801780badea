// Copies the workspace for a rehearsal. Nothing that a build does in the copy may reach the original.
import fs from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { setImmediate as letSignalsIn } from "node:timers/promises";
import { git } from "../io/git.js";
import { isInside, statOf } from "../io/paths.js";
import { entriesOf, pathIn, skipUnreadable } from "../io/entries.js";
import type { LeakFinder } from "./leaks.js";
import type { Mover } from "./move.js";

/** A file is edited in memory. No setting or script is as large as this. */
const LARGEST_EDITED = 32 * 2 ** 20;

const isGitStore = (folder: string): boolean => ["HEAD", "objects", "refs"].every((name) => statOf(join(folder, name)));

/** In these functions `top` is the original, or a folder outside it that it links to. */
export async function copyTree(original: string, copy: string, mover: Mover, leaks: LeakFinder): Promise<void> {
  function copyFile(from: Buffer, to: Buffer): void {
    const { size, mode, atime, mtime } = fs.statSync(from);
    const content = size <= LARGEST_EDITED ? fs.readFileSync(from) : undefined;
    leaks.remember(from, content);
    const edited = content && mover.inFile(from.toString(), content);
    if (edited) fs.writeFileSync(to, edited, { mode });
    // Without EXCL, Node truncates the new file, which makes ext4 write it to the disk at once.
    else fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
    // A build may date an article by its file.
    if (!from.includes("node_modules")) fs.utimesSync(to, atime, mtime);
  }

  async function copyLink(link: Buffer, to: Buffer, top: string): Promise<void> {
    const folder = dirname(link.toString());
    const named = resolve(folder, fs.readlinkSync(link));
    const stats = statOf(link.toString());
    const target = stats ? fs.realpathSync.native(link) : named;
    // A program or a linked package finds its other parts from its real place.
    const isProgram = stats?.isFile() ? stats.mode & 0o111 : folder.includes("node_modules");
    if (isInside(top, named)) fs.symlinkSync(relative(folder, named) || ".", to);
    else if (isInside(original, target)) fs.symlinkSync(join(copy, relative(original, target)), to);
    else if (isInside(target, original)) fs.symlinkSync(target, to);
    // The build may write there, and it may be the folder that a web server publishes.
    else if (stats?.isDirectory() || stats?.isFile()) {
      leaks.places.add(target);
      if (isProgram || top !== original) fs.symlinkSync(target, to);
      else if (stats.isFile()) copyFile(Buffer.from(target), to);
      else await copyFolder(Buffer.from(target), to, target);
    }
    // That leaves a device such as /dev/null. A link to nothing is dropped, or a write would create its target.
    else if (stats) fs.symlinkSync(target, to);
  }

  /** The `.git` of a worktree or a submodule is a file that names the real store. The copy gets a store of its own. */
  async function copyGitStore(checkout: string, to: string): Promise<void> {
    const answer = git(checkout, "rev-parse", "--git-dir", "--git-common-dir");
    const [own, shared] = answer?.split("\n", 2).map((path) => resolve(checkout, path)) ?? [];
    if (!own || !shared) return;
    await copyFolder(Buffer.from(shared), Buffer.from(to), shared);
    for (const name of ["HEAD", "index"]) if (statOf(join(own, name))) fs.copyFileSync(join(own, name), join(to, name));
  }

  /** Without these settings, git takes the folder above a store for its checkout. */
  function forgetCheckout(store: string): void {
    for (const file of ["config", "config.worktree"].map((name) => join(store, name)))
      if (statOf(file) && /worktree|bare *= *true/i.test(fs.readFileSync(file, "utf8")))
        for (const key of ["core.worktree", "core.bare"])
          git(dirname(copy), "config", "--file", file, "--unset-all", key);
  }

  async function copyFolder(from: Buffer, to: Buffer, top: string): Promise<void> {
    await letSignalsIn();
    const [source, destination] = [from.toString(), to.toString()];
    // The temporary folder may be inside the workspace.
    if (source === dirname(copy)) return;
    // This folder names the repository's other checkouts, which git could then change or remove.
    if (basename(source) === "worktrees" && isGitStore(dirname(source))) return;
    fs.mkdirSync(to);
    // Git only reads the objects of an alternate store, so a long history need not be copied.
    if (basename(source) === "objects" && destination.includes(`${sep}.git${sep}`) && isGitStore(dirname(source))) {
      fs.mkdirSync(join(destination, "info"));
      fs.writeFileSync(join(destination, "info", "alternates"), `${source}\n`);
      return;
    }
    for (const { entry, path } of entriesOf(from))
      try {
        const inner = pathIn(to, entry.name);
        if (entry.isSymbolicLink()) await copyLink(path, inner, top);
        else if (entry.isFile() && entry.name.toString() === ".git") await copyGitStore(source, inner.toString());
        else if (entry.isFile()) copyFile(path, inner);
        else if (entry.isDirectory()) await copyFolder(path, inner, top);
      } catch (error) {
        skipUnreadable(error);
      }
    if (basename(destination) === ".git") forgetCheckout(destination);
  }

  leaks.places.add(original);
  await copyFolder(Buffer.from(original), Buffer.from(copy), original);
  // Only this variable may say where the store is, and the command does not get it.
  if (process.env.GIT_DIR && !statOf(join(copy, ".git"))) await copyGitStore(original, join(copy, ".git"));
}
