// Copies the workspace for a rehearsal. Nothing that a build does in the copy may reach the original.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { onExit } from "../io/exit.js";
import { isInside, statOf } from "../io/paths.js";
import { codeOf, GateError, messageOf } from "../shared/errors.js";
import { quote, quotePath } from "../shared/text.js";

function copyTree(workspace: string, copy: string): void {
  /** `top` is the workspace, or a folder of dependencies that it links to. */
  function copyLink(from: string, to: string, top: string): void {
    const written = fs.readlinkSync(from);
    const named = resolve(dirname(from), written);
    const target = statOf(from) ? fs.realpathSync.native(from) : named;
    if (!isAbsolute(written) && isInside(top, named)) fs.symlinkSync(written, to);
    else if (isInside(workspace, target)) fs.symlinkSync(join(copy, relative(workspace, target)), to);
    // Builds write their caches into node_modules, wherever that is.
    else if (basename(from) === "node_modules" && top === workspace && statOf(target)) copyFolder(target, to, target);
    else fs.symlinkSync(target, to);
  }

  function copyFile(from: string, to: string): void {
    // Without EXCL, Node truncates the new file, which makes ext4 write it to the disk at once.
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
    // A build may date an article by its file.
    const stats = from.includes("node_modules") ? undefined : statOf(from);
    if (stats) fs.utimesSync(to, stats.atime, stats.mtime);
  }

  function copyFolder(from: string, to: string, top: string): void {
    fs.mkdirSync(to);
    // Git only reads the objects of an alternate store, so a long history need not be copied.
    if (from.endsWith(join(".git", "objects"))) {
      fs.mkdirSync(join(to, "info"));
      fs.writeFileSync(join(to, "info", "alternates"), `${from}\n`);
      return;
    }
    for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
      const [inner, innerCopy] = [from + sep + entry.name, to + sep + entry.name];
      if (entry.isSymbolicLink()) copyLink(inner, innerCopy, top);
      else if (entry.isFile()) copyFile(inner, innerCopy);
      // The temporary folder may be inside the workspace.
      else if (entry.isDirectory() && inner !== dirname(copy)) copyFolder(inner, innerCopy, top);
    }
  }

  copyFolder(workspace, copy, workspace);
}

/** Returns the copy's path. Its parent folder is the rehearsal's own, and is removed on every way out. */
export function copyWorkspace(workspace: string, cleanUps: (() => Promise<void> | void)[]): string {
  // The runner's folder is on the workspace's disk, where a copy may share its blocks.
  const temporary = process.env.RUNNER_TEMP ?? tmpdir();
  try {
    const folder = fs.realpathSync.native(fs.mkdtempSync(join(temporary, "news-sitemap-gate-")));
    const remove = (): void => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    const cancel = onExit(remove);
    cleanUps.push(() => {
      remove();
      cancel();
    });
    const copy = join(folder, basename(workspace) || "workspace");
    copyTree(workspace, copy);
    return copy;
  } catch (error) {
    const isFull = ["ENOSPC", "EDQUOT"].includes(codeOf(error));
    const why = isFull
      ? "the disk is full. It needs room for the workspace and its dependencies. Free some, or set TMPDIR to another disk"
      : quote(messageOf(error), 300);
    throw new GateError(`"rehearse" cannot copy the workspace to ${quotePath(temporary)}: ${why}.`);
  }
}
