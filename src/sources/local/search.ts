// Finds the XML files that the user's files, folders and globs stand for.
import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { fdir } from "fdir";
import picomatch from "picomatch";
import { GateError } from "../../shared/errors.js";
import type { Scope } from "../../engine/survey.js";
import { quotePath } from "../../shared/text.js";
import { fileInside, isInside, pathBelow, statOf, withSlashes } from "./workspace.js";

export interface Found {
  target: string;
  /** The folder searched, or the one that holds the file named. */
  folder: string;
  files: string[];
  kind: "file" | "folder" | "glob";
  /** A glob's test of a path below `folder`. */
  matches?: (path: string) => boolean;
}

export type Excluded = (path: string) => boolean;

const SKIPPED_FOLDERS = new Set([
  ".git",
  "node_modules",
  "vendor",
  "test",
  "tests",
  "__tests__",
  "fixtures",
  "testdata",
]);
const XML_NAME = /\.xml(?:\.gz)?$/i;

/** Matches what a glob matches, and all that is below it. */
function matcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => withSlashes(glob).replace(/^\.\/|\/$/g, "")).filter(Boolean);
  // Braces and brackets may be a folder's real name, and a sitemap's extension may be in any case.
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`, pattern.replace(/\.xml(?=(?:\.gz)?$)/, ".[xX][mM][lL]")]),
    { dot: true },
  );
  return (path) => matches(path) || patterns.some((pattern) => path.startsWith(`${pattern}/`));
}

export function excludedBy({ targets, exclude, workspace, apart }: Scope): Excluded {
  const real = (path: string): string =>
    statOf(resolve(workspace, path)) ? realpathSync.native(resolve(workspace, path)) : resolve(workspace, path);
  const aside =
    apart === undefined || targets.some((target) => isInside(real(apart), real(target))) ? undefined : real(apart);
  const matches = exclude.length
    ? matcher(exclude.map((glob) => (isAbsolute(glob) ? pathBelow(workspace, glob) : glob)))
    : undefined;
  return (path) => (aside !== undefined && isInside(aside, path)) || matches?.(pathBelow(workspace, path)) === true;
}

function xmlFilesIn(folder: string, isExcluded: Excluded, namedFolders: string[] = []): string[] {
  return new fdir()
    .withFullPaths()
    .exclude((name, path) => (SKIPPED_FOLDERS.has(name) && !namedFolders.includes(name)) || isExcluded(path))
    .filter((path) => XML_NAME.test(path) && !isExcluded(path))
    .crawl(folder)
    .sync()
    .sort();
}

export function search(target: string, workspace: string, isExcluded: Excluded): Found {
  const path = resolve(workspace, target);
  const stats = statOf(path);
  if (stats?.isDirectory()) {
    const folder = realpathSync.native(path);
    return { target, folder, files: xmlFilesIn(folder, isExcluded), kind: "folder" };
  }
  if (stats) {
    const folder = realpathSync.native(dirname(path));
    const file = join(folder, basename(path));
    return { target, folder, files: [fileInside(folder, file) ?? file], kind: "file" };
  }

  const { base, glob, isGlob } = picomatch.scan(withSlashes(target));
  if (!isGlob) throw new GateError(`${quotePath(target)} does not exist. Does the step that builds it run first?`);
  const start = resolve(workspace, base);
  const folder = statOf(start)?.isDirectory() ? realpathSync.native(start) : undefined;
  const matches = matcher([glob]);
  const files = folder
    ? xmlFilesIn(folder, isExcluded, glob.split(/[/{},]/)).filter((file) => matches(pathBelow(folder, file)))
    : [];
  if (!folder || !files.length) throw new GateError(`No news sitemap found: no XML file matches ${quotePath(target)}.`);
  return { target, folder, files, kind: "glob", matches };
}
