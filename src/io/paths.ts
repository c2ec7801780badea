// Paths on disk, and how reports name them.
import { realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

export const withSlashes = (path: string): string => path.replaceAll(sep, "/");

export const pathBelow = (folder: string, path: string): string => withSlashes(relative(folder, path));

export function isInside(folder: string, path: string): boolean {
  const below = relative(folder, path);
  return below !== ".." && !below.startsWith(`..${sep}`) && !isAbsolute(below);
}

/** Undefined for whatever cannot be reached: an absent path, a link loop, a name that is too long. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The real path of a regular file, unless a link leads it out of `folder`, which must be a real path itself. */
export function fileInside(folder: string, path: string): string | undefined {
  if (!statOf(path)?.isFile()) return undefined;
  const real = realpathSync.native(path);
  return isInside(folder, real) ? real : undefined;
}
