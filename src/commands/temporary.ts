// A temporary folder that is removed on every way out.
import fs from "node:fs";
import { join } from "node:path";
import type { Run } from "../config/run.js";
import { onExit, onKill } from "../io/exit.js";
import { GateError } from "../shared/errors.js";
import { quotePath, say } from "../shared/message.js";
import { entriesOf } from "../io/entries.js";

/** Some tools, such as Go, leave read-only folders, and nothing in those can be removed. */
function makeWritable(folder: Buffer): void {
  fs.chmodSync(folder, 0o700);
  for (const { entry, path } of entriesOf(folder)) if (entry.isDirectory()) makeWritable(path);
}

/** To remove a file is mostly to wait for the disk, so several go at once. `fs.promises.rm` would hold them all in memory. */
async function removeFilesIn(folder: Buffer): Promise<void> {
  const entries = entriesOf(folder);
  await Promise.allSettled(entries.flatMap(({ entry, path }) => (entry.isDirectory() ? [] : fs.promises.unlink(path))));
  for (const { entry, path } of entries) if (entry.isDirectory()) await removeFilesIn(path);
}

/** Returns whether the folder is gone. */
function removeFolder(folder: string): boolean {
  for (const isSecondTry of [false, true])
    try {
      if (isSecondTry) makeWritable(Buffer.from(folder));
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: isSecondTry ? 5 : 0 });
      return true;
    } catch {
      // A container may have left files of another user.
    }
  return false;
}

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
  cleanUps.push(async () => {
    // What is left after an error is removed next.
    await removeFilesIn(Buffer.from(folder)).catch(() => undefined);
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
