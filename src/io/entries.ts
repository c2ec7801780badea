// Lists folders that other programs may be changing. Paths are bytes, because a name need not be UTF-8.
import { type Dirent, readdirSync } from "node:fs";
import { sep } from "node:path";
import { codeOf } from "../shared/errors.js";

export const pathIn = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, Buffer.from(sep), name]);

export const entriesOf = (folder: Buffer): { entry: Dirent<Buffer>; path: Buffer }[] =>
  readdirSync(folder, { withFileTypes: true, encoding: "buffer" }).map((entry) => ({
    entry,
    path: pathIn(folder, entry.name),
  }));

/** Throws the error again, unless it says that a file may not be read, is gone, or has been replaced. */
export function skipUnreadable(error: unknown): void {
  if (!["EACCES", "EPERM", "EBUSY", "ENOENT", "ESTALE", "ENOTDIR", "EISDIR"].includes(codeOf(error))) throw error;
}
