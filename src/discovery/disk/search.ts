// Finds the XML files that one of the user's files, folders or globs stands for.
import { isUtf8 } from "node:buffer";
import { type Dirent, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import type { Failure } from "../../model/deployment.js";
import type { Doubt } from "../../model/doubt.js";
import type { FindGenerators } from "../../model/generator.js";
import type { Place } from "../../model/location.js";
import type { Repository } from "../../repository/repository.js";
import { codeOf, GateError } from "../../shared/errors.js";
import { globMatcher, splitGlob } from "../../shared/globs.js";
import { isNamedNewsSitemap, isRootName, mentionsNews } from "../../shared/paths.js";
import { quotePath, say } from "../../shared/message.js";
import { createDiskLoader, unreadable } from "../../io/disk.js";
import type { Load } from "../../io/load.js";
import { entriesOf } from "../../io/entries.js";
import { walk } from "../../io/walk.js";
import { isNextByproduct, servedName } from "./folders.js";
import { fileInside, isInside, pathBelow, statOf, withSlashes } from "../../io/paths.js";

/** Where local targets are looked up. */
export interface Scope {
  /** A real path, which sources are relative to. */
  workspace: string;
  exclude: string[];
  /** Further paths to leave out: the other side of a comparison. */
  isApart?: ((path: string) => boolean) | undefined;
}

const repositories = new WeakMap<Scope, Repository>();

/** Its code is loaded only by a run that has a question about the sources. */
export async function repositoryOf(scope: Scope): Promise<Repository> {
  const { Repository } = await import("../../repository/repository.js");
  const repository = repositories.get(scope) ?? new Repository(scope.workspace, requireArea(".", scope).isExcluded);
  repositories.set(scope, repository);
  return repository;
}

/** The part of the disk that one target stands for. */
export interface Area {
  kind: "file" | "folder" | "glob";
  workspace: string;
  /** The folder searched, or the one that holds the file named. */
  folder: string;
  /** The folder that links must stay in. */
  boundary: string;
  isExcluded: (path: string) => boolean;
  /** Whether the target stands for this path. */
  includes: (path: string) => boolean;
  /** Folders that a glob names, and that are therefore searched. */
  namedFolders: string[];
  placeOf: (file: string) => Place;
  load: Load;
  repository: () => Promise<Repository>;
  findGenerators: FindGenerators;
}

const TESTS = ["test", "tests", "__tests__", "fixtures", "testdata"];
const XML_NAME = /\.xml(?:\.gz)?$/i;

/** Undefined when there is no such path, or no folder for a glob to start in. */
export function areaOf(target: string, scope: Scope): Area | undefined {
  const { workspace, exclude, isApart } = scope;
  const path = resolve(workspace, target);
  const stats = statOf(path);
  const { base, glob } = stats ? { base: path, glob: undefined } : splitGlob(withSlashes(target));
  const kind = glob ? "glob" : stats?.isDirectory() ? "folder" : "file";
  const start = kind === "file" ? dirname(path) : resolve(workspace, base);
  if (!(stats ?? glob) || !statOf(start)?.isDirectory()) return undefined;

  const folder = realpathSync.native(start);
  const named = join(folder, basename(path));
  const matches = glob ? globMatcher([glob]) : undefined;
  const excluded = exclude.map((each) => withSlashes(isAbsolute(each) ? pathBelow(workspace, each) : each));
  const excludes = excluded.length ? globMatcher(excluded) : undefined;
  return {
    kind,
    workspace,
    folder,
    boundary: isInside(workspace, folder) ? workspace : folder,
    isExcluded: (each) => isApart?.(each) === true || excludes?.(pathBelow(workspace, each)) === true,
    includes: (each) =>
      kind === "file"
        ? each === (fileInside(folder, named) ?? named)
        : isInside(folder, each) && (!matches || matches(pathBelow(folder, each))),
    namedFolders: glob?.split(/[/{},]/) ?? [],
    placeOf: (file) => ({
      source: pathBelow(workspace, file),
      path: servedName(pathBelow(isInside(folder, file) ? folder : workspace, file)),
    }),
    load: createDiskLoader(workspace),
    repository: () => repositoryOf(scope),
    findGenerators: async () => (await repositoryOf(scope)).generatorsIn(folder),
  };
}

export function requireArea(target: string, scope: Scope): Area {
  const area = areaOf(target, scope);
  if (area) return area;
  if (splitGlob(withSlashes(target)).glob)
    throw new GateError(say`No news sitemap found: no XML file matches ${quotePath(target)}.`);
  const mayBeHost = /^(?:localhost|(?:[\w-]+\.)+(?!xml|gz)\w+)(?::\d+)?(?:\/|$)/i.test(target);
  const remedy = mayBeHost
    ? say`If it is a site, start with its scheme: ${quotePath(`http${/:\d|^localhost/.test(target) ? "" : "s"}://${target}`)}.`
    : "Does the step that builds it run first?";
  throw new GateError(say`${quotePath(target)} does not exist. ${remedy}`);
}

export interface Listing {
  /** XML files, and links with such a name, in a stable order. */
  files: string[];
  /** The robots.txt files. */
  robots: string[];
  /** The HTML files. */
  pages: string[];
  /** The files with `news` in their name that the user left out. */
  excludedNews: string[];
  doubts: Doubt[];
}

/** A package may well be called `www`. */
const isSiteRoot = (folder: string): boolean => isRootName(basename(folder)) && !statOf(join(folder, "package.json"));

function mayHoldNews({ entry, path }: { entry: Dirent<Buffer>; path: Buffer }): boolean {
  if (entry.isDirectory()) return entriesOf(path).some(mayHoldNews);
  const name = entry.name.toString();
  if (!entry.isFile() || !XML_NAME.test(name)) return false;
  return mentionsNews(name) || /sitemap.*gz$/i.test(name) || /:news[\s>]|<news\s/.test(readFileSync(path, "latin1"));
}

export function search(area: Area): Listing {
  const { workspace, isExcluded, includes, namedFolders } = area;
  const listing: Listing = { files: [], robots: [], pages: [], excludedNews: [], doubts: [] };

  /** A name that is not UTF-8 cannot be a source, so such a file or folder must have nothing to check. */
  function withoutBrokenNames(folder: string, entries: Dirent[]): Dirent[] {
    if (!entries.some(({ name }) => name.includes("\uFFFD"))) return entries;
    const broken = entriesOf(Buffer.from(folder)).filter(({ entry }) => !isUtf8(entry.name));
    const reason = say`has a name that is not UTF-8, and may have news articles. Rename it, or add it to "exclude".`;
    for (const each of broken) {
      const path = each.path.toString();
      if (!isExcluded(path) && (each.entry.isDirectory() || includes(path)) && mayHoldNews(each))
        addUnreadable(path, { kind: "broken", reason });
    }
    return entries.filter(({ name }) => !broken.some(({ entry }) => entry.name.toString() === name));
  }

  function addUnreadable(path: string, failure: Failure): void {
    listing.doubts.push({ kind: "unreadable", source: pathBelow(workspace, path), failure });
  }

  /** Inside a site, a folder called `fixtures` is a sports page. */
  function isInSite(folder: string): boolean {
    if (folder === area.boundary) return folder === area.folder && isSiteRoot(folder);
    return isSiteRoot(folder) || isInSite(dirname(folder));
  }

  walk(area.folder, {
    alsoEnter: namedFolders,
    filter: withoutBrokenNames,
    skipsFolder(path) {
      const isSkipped = isNextByproduct(path) || (TESTS.includes(basename(path)) && !isInSite(dirname(path)));
      return (isSkipped && !namedFolders.includes(basename(path))) || isExcluded(path);
    },
    onFile(path, entry) {
      const name = path.includes(`${sep}server${sep}app`) ? servedName(entry.name) : entry.name;
      if (name === "robots.txt" || XML_NAME.test(name) || (name !== entry.name && isNamedNewsSitemap(name))) {
        const isWanted = !isExcluded(path) && (area.kind === "folder" || includes(path));
        if (isWanted) listing[name === "robots.txt" ? "robots" : "files"].push(path);
        else if (mentionsNews(name)) listing.excludedNews.push(path);
      } else if (name.endsWith(".html") && entry.isFile() && !isExcluded(path)) listing.pages.push(path);
    },
    onError(folder, error) {
      // A folder that has just been removed is no doubt.
      if (codeOf(error) !== "ENOENT") addUnreadable(folder, unreadable(error));
    },
  });
  listing.files.sort();
  return listing;
}
