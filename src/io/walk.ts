// Walks a tree of folders. Both the search for sitemaps and the search for their sources use it.
import { type Dirent, readdirSync } from "node:fs";
import { basename, sep } from "node:path";

const DEPENDENCY_FOLDERS = [".git", "node_modules", "vendor", "site-packages"];

/** Laravel keeps a site's own versions of a package's templates in `views/vendor`. */
const isDependency = (name: string, parent = ""): boolean =>
  DEPENDENCY_FOLDERS.includes(name) && !(name === "vendor" && parent === "views");

/** `path` is relative, and has slashes. */
export const isInDependency = (path: string): boolean =>
  path.split("/").some((name, index, names) => isDependency(name, names[index - 1]));

export interface Walk {
  /** Folders of dependencies to enter all the same, by name. */
  alsoEnter?: readonly string[];
  skipsFolder: (path: string) => boolean;
  /** Called for all that is not a folder. A link is never followed. */
  onFile: (path: string, entry: Dirent) => void;
  onError?: (folder: string, error: unknown) => void;
  /** Leaves out some of a folder's entries. */
  filter?: (folder: string, entries: Dirent[]) => Dirent[];
}

export function walk(folder: string, how: Walk): void {
  let entries: Dirent[] = [];
  try {
    const all = readdirSync(folder, { withFileTypes: true });
    entries = how.filter?.(folder, all) ?? all;
  } catch (error) {
    how.onError?.(folder, error);
  }
  for (const entry of entries) {
    const path = folder + sep + entry.name;
    const isSkipped = isDependency(entry.name, basename(folder)) && !how.alsoEnter?.includes(entry.name);
    if (!entry.isDirectory()) how.onFile(path, entry);
    else if (!isSkipped && !how.skipsFolder(path)) walk(path, how);
  }
}
