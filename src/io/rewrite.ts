// Replaces the text of a file, and keeps its gzip compression, byte order mark, owner and permissions.
import { randomUUID } from "node:crypto";
import { chmodSync, chownSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { codeOf, GateError, messageOf } from "../shared/errors.js";
import { quotePath, say } from "../shared/message.js";
import { isGzip } from "./body.js";
import { isInside } from "./paths.js";

/** A file outside the workspace may be written only if the user named it or its folder, and no link led to it. */
export function mayRewrite(source: string, workspace: string, namedPaths: readonly string[]): boolean {
  const file = realpathSync.native(resolve(workspace, source));
  return [".", ...namedPaths].some((target) => isInside(resolve(workspace, target), file));
}

/**
 * Writes a temporary file and renames it, so that no reader sees half a file.
 * Returns false and writes nothing if the file's text is no longer `before`.
 */
export function rewrite(source: string, before: string, text: string, workspace: string): boolean {
  const file = realpathSync.native(resolve(workspace, source));
  const temporary = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    const old = readFileSync(file);
    const current = (isGzip(old) ? gunzipSync(old) : old).toString();
    const byteOrderMark = current.startsWith("\uFEFF") ? "\uFEFF" : "";
    if (current !== byteOrderMark + before) return false;
    const bytes = Buffer.from(byteOrderMark + text);
    writeFileSync(temporary, isGzip(old) ? gzipSync(bytes) : bytes, { flag: "wx", mode: 0o600 });
    const [{ uid, gid, mode }, made] = [statSync(file), statSync(temporary)];
    // Before the mode, of which a new owner clears some bits.
    if (made.uid !== uid || made.gid !== gid) chownSync(temporary, uid, gid);
    chmodSync(temporary, mode);
    renameSync(temporary, file);
    return true;
  } catch (error) {
    rmSync(temporary, { force: true });
    const reason =
      (error as NodeJS.ErrnoException).syscall === "chown"
        ? "it would lose its owner or its group. Run the gate as a user who can keep both"
        : codeOf(error) || messageOf(error);
    throw new GateError(say`${quotePath(source)} cannot be repaired: ${reason}.`);
  }
}
