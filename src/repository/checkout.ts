// The source files of one checkout: what git tracks or, without git, what is there.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { memoize } from "../shared/collections.js";
import { folderOf, isBuilt } from "../shared/paths.js";
import { gitPaths } from "../io/git.js";
import { fileInside, isInside, pathBelow, prefixOf, statOf } from "../io/paths.js";
import { isInDependency, walk } from "../io/walk.js";

const LARGEST_SOURCE = 2 ** 20;
const CACHE = /(?:^|\/)\.(?:nuxt|cache)\//;
/** A folder called `build` or `output` may be a route or hold build scripts, but not at the top of a site's output. */
const SOURCE_FOLDER = /(?:^|\/)(?:src|app|pages|scripts|lib)\/(?:.*\/)?(?:build|output|out)\//;
/** It is none if it leads to a route such as `fixtures/news.xml/route.ts`. */
export const TEST_FOLDER = /(?:^|\/)(?:__)?(?:tests?|specs?|e2e|mocks|fixtures|testdata)(?:__)?\/(?![^/]*\.xml[./])/i;

const MANIFESTS = ["package.json", "composer.json", "Gemfile", "requirements.txt", "pyproject.toml", "go.mod"];
/** Other files that mark the top of a package. Their names tell its framework. */
const MARKER_FILES =
  "artisan manage.py _config.yml hugo.toml config.toml zola.toml pelicanconf.py firebase.json wrangler.toml project.json".split(
    " ",
  );

const PACKAGE_FILES = [...MANIFESTS, ...MARKER_FILES];
/** Serverless functions and themes bring their own manifests to a site. */
const PART_OF_SITE = /^(?:functions|supabase|themes|(?:netlify|src)\/(?:edge-)?functions)\/|\/themes\/./;

const isOutput = (path: string): boolean => CACHE.test(path) || (isBuilt(path) && !SOURCE_FOLDER.test(path));

/** A folder that cannot be read is left out. The search for sitemaps reports it. */
export function filesBelow(folder: string): string[] {
  const files: string[] = [];
  const mayBePackage = (path: string): boolean =>
    !basename(path).startsWith(".") && PACKAGE_FILES.some((name) => statOf(join(path, name)));
  walk(folder, {
    skipsFolder: (path) => isOutput(`${basename(path)}/`) && isOutput(prefixOf(folder, path)) && !mayBePackage(path),
    onFile: (path, entry) => entry.isFile() && files.push(pathBelow(folder, path)),
  });
  return files;
}

export class Checkout {
  /** Its folder in the workspace: blank, or ending in a slash. */
  readonly prefix: string;
  readonly files: Set<string>;
  readonly isTracked: boolean;

  constructor(
    readonly folder: string,
    workspace: string,
  ) {
    const tracked = gitPaths(folder, "ls-files");
    this.prefix = prefixOf(workspace, folder);
    this.isTracked = Boolean(tracked?.length);
    this.files = new Set(tracked?.length ? tracked : filesBelow(folder));
  }

  /** The source files whose path matches. The answer is kept, so pass a constant. */
  readonly matching = memoize((pattern: RegExp) =>
    [...this.files].filter((path) => pattern.test(path) && this.isSource(path)),
  );

  private isSource(path: string): boolean {
    return !isInDependency(path) && !isOutput(this.withoutPackageName(path));
  }

  /** The folder of the package that a path is in: blank, or ending in a slash. */
  packageOf(path: string): string {
    return this.packageOfFolder(folderOf(path));
  }

  private readonly packageOfFolder = memoize((folder: string): string => {
    if (!folder) return "";
    const outer = this.packageOf(folder.slice(0, -1));
    // WordPress has no manifest, but its own folder shows where a site starts.
    const wordPress = folder.search(/(?<![^/])wp-content\//);
    if (wordPress >= 0) return folder.slice(0, wordPress);
    if (!this.packageFilesIn(folder).length || isInDependency(folder)) return outer;
    const below = folder.slice(outer.length);
    const isInOutput = isOutput(below.replace(/\/[^/]*\/$/, "/")) && !this.isOwnPackage(folder, outer);
    return isInOutput || PART_OF_SITE.test(below) ? outer : folder;
  });

  /** A build may write a manifest that only starts the server, or copy a package's files. */
  private isOwnPackage(folder: string, outer: string): boolean {
    // `dist/apps/web/` is the output of `apps/web/`.
    const original = folder.slice(outer.length).replace(/^[^/]*\//, "");
    if (/(?:^|\/)\./.test(folder) || (original && this.packageFilesIn(outer + original).length)) return false;
    const mayBeBuilt = !this.isTracked || /"build"\s*:/.test(this.read(`${outer}package.json`));
    const scripts = mayBeBuilt ? /"(?:build|dev)"\s*:/ : /"(?:build|dev|start)"\s*:/;
    return this.packageFilesIn(folder)
      .filter((name) => !this.files.has(outer + name) || this.read(outer + name) !== this.read(folder + name))
      .some((name) => (name === "package.json" ? scripts.test(this.read(folder + name)) : this.isTracked));
  }

  private packageFilesIn(folder: string): string[] {
    return PACKAGE_FILES.filter((name) => this.files.has(folder + name));
  }

  /** The path to judge by its words. A package may be in `old/` or `out/`, but one among tests is only a sample. */
  withoutPackageName(path: string): string {
    const home = this.packageOf(path);
    const above = folderOf(home.slice(0, -1));
    return (this.isTracked && !TEST_FOLDER.test(above) ? "" : above) + path.slice(home.length);
  }

  /** The text of a package's manifests, and the names of its marker files. In Nx, all packages share one manifest. */
  manifestsOf(folder: string): string {
    const markers = MARKER_FILES.filter((name) => this.files.has(folder + name));
    const shared = markers.includes("project.json") ? this.read("package.json") : "";
    return [...MANIFESTS.map((name) => this.read(folder + name)), shared, ...markers].join("\n");
  }

  /** `source` is a path in the workspace. */
  has(source: string): boolean {
    return source.startsWith(this.prefix) && this.files.has(source.slice(this.prefix.length));
  }

  /** Blank for what is absent, huge, or behind a link that leads out. */
  readonly read = memoize((path: string) => this.readOnce(path));

  /** The wanted source files that hold one of these words. To save time, git skips files with the `unwanted` endings. */
  grep(words: string[], isWanted: (path: string) => boolean, unwanted: string[] = []): string[] {
    const patterns = words.flatMap((word) => ["-e", word]);
    const exclusions = unwanted.map((ending) => `:!*.${ending}`);
    const found = this.isTracked
      ? gitPaths(this.folder, "grep", "-lIF", "--no-color", "--no-full-name", ...patterns, "--", ".", ...exclusions)
      : undefined;
    const isCandidate = (path: string): boolean => isWanted(this.withoutPackageName(path)) && this.isSource(path);
    if (found) return found.filter(isCandidate);
    return [...this.files].filter(isCandidate).filter((path) => {
      const text = this.readOnce(path);
      return words.some((word) => text.includes(word));
    });
  }

  /** Like `read`, but the text does not stay in memory. */
  readOnce(path: string, largest = LARGEST_SOURCE): string {
    const file = join(this.folder, path);
    try {
      return (statOf(file)?.size ?? Infinity) <= largest && fileInside(this.folder, file)
        ? readFileSync(file, "utf8")
        : "";
    } catch {
      return "";
    }
  }
}

/** The folder of the checkout that holds `folder`, which may be below the workspace, as `head/` is. */
export function checkoutFolderOf(folder: string, workspace: string): string {
  if (!isInside(workspace, folder)) return folder;
  let at = folder;
  while (at !== workspace && !statOf(join(at, ".git"))) at = dirname(at);
  return at;
}
