// What the names of folders say, and which of them is a site's root.
import { basename, dirname, join } from "node:path";
import { isInside, statOf } from "./workspace.js";

/** Only a build writes these. */
const BUILT = ["dist", "build", "out", "_site", ".output", ".next", ".vercel", ".svelte-kit", "output", "_build"];
/** These may be written by a build or by hand. */
const SERVED = ["public", "public_html", "htdocs", "www", "wwwroot"];
/** Deeper down, these are as likely a part of a site as the whole. */
const SERVED_AT_TOP = ["site", "docs", "html", "web", "static"];

export const isRootName = (name: string): boolean => BUILT.includes(name) || SERVED.includes(name);

/** `source` is a path in the workspace. */
export const isBuilt = (source: string): boolean => source.split("/").some((name) => BUILT.includes(name));

const has = (folder: string, name: string): boolean => statOf(join(folder, name)) !== undefined;

/** The folders that may be the root of a file's site, likeliest first. One alone, where the files around it tell. */
export function possibleRoots(file: string, boundary: string): string[] {
  const isTop = (folder: string): boolean => folder === boundary || has(folder, "package.json");
  const isNamed = (folder: string): boolean =>
    isRootName(basename(folder)) || (SERVED_AT_TOP.includes(basename(folder)) && isTop(dirname(folder)));
  let top = dirname(file);
  const folders = [top];
  while (!isNamed(top) && !isTop(top) && isInside(boundary, dirname(top))) folders.push((top = dirname(top)));

  if (isNamed(top) && (has(top, "robots.txt") || has(top, "index.html"))) return [top];
  // A robots.txt in a sub-folder governs nothing, unless that folder has a home page too.
  const withRobots = folders.filter((folder) => has(folder, "robots.txt"));
  const marked = withRobots.find((folder) => has(folder, "index.html")) ?? withRobots.at(-1);
  if (marked) return [marked];
  return isNamed(top) ? folders.reverse() : folders;
}
