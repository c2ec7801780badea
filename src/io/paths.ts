// Paths on disk, and how reports name them.
import { realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

export const withSlashes = (path: string): string => path.replaceAll(sep, "/");

export const pathBelow = (folder: string, path: string): string => withSlashes(relative(folder, path));

/** The path of `folder` below `top`: blank, or ending in a slash. */
export const prefixOf = (top: string, folder: string): string => pathBelow(top, folder).replace(/.$/, "$&/");

export function isInside(folder: string, path: string): boolean {
  const below = relative(folder, path);
  return below !== ".." && !below.startsWith(`..${sep}`) && !isAbsolute(below);
}

/** Undefined on any error, such as a missing file, a loop of links or a name that is too long. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The path with its links resolved, if that is a regular file inside `folder`, which must contain no link itself. */
export function fileInside(folder: string, path: string): string | undefined {
  if (!statOf(path)?.isFile()) return undefined;
  const real = realpathSync.native(path);
  return isInside(folder, real) ? real : undefined;
}
