// Replaces a sitemap on disk, in the form that it had.
import { randomUUID } from "node:crypto";
import { chmodSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { codeOf, GateError, messageOf } from "../shared/errors.js";
import { quotePath } from "../shared/text.js";
import { isGzip } from "./body.js";
import type { Run } from "../config/run.js";
import { isInside } from "./paths.js";

/** A file outside the workspace is written only if the user spelt out a path there, and no link led to it. */
export function mayRewrite(source: string, { workspace, settings }: Run): boolean {
  const file = realpathSync.native(resolve(workspace, source));
  return [".", ...settings.sitemaps].some((target) => isInside(resolve(workspace, target), file));
}

/** A reader sees the old file or the new one, never a part. False, and nothing is written, if it no longer holds `before`. */
export function rewrite(source: string, before: string, text: string, { workspace }: Run): boolean {
  const file = realpathSync.native(resolve(workspace, source));
  const temporary = `${file}.${randomUUID()}.tmp`;
  try {
    const old = readFileSync(file);
    const present = (isGzip(old) ? gunzipSync(old) : old).toString();
    const mark = present.startsWith("\uFEFF") ? "\uFEFF" : "";
    if (present !== mark + before) return false;
    const bytes = Buffer.from(mark + text);
    writeFileSync(temporary, isGzip(old) ? gzipSync(bytes) : bytes, { flag: "wx" });
    chmodSync(temporary, statSync(file).mode);
    renameSync(temporary, file);
    return true;
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new GateError(`${quotePath(source)} cannot be repaired: ${codeOf(error) || messageOf(error)}.`);
  }
}
