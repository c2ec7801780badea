// Which commit the files in the workspace are of.
import { readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Settings } from "../config/options.js";
import { isUrl } from "../shared/hosts.js";
import { checkoutFolderOf } from "../repository/checkout.js";
import { type Area, areaOf } from "../discovery/disk/search.js";
import { git, gitPaths } from "../io/git.js";
import { isInside, pathBelow, statOf } from "../io/paths.js";

/** How far below a folder another checkout is looked for, as `path: repos/site` puts one. */
const DEPTH = 2;

const isCheckout = (folder: string): boolean => statOf(join(folder, ".git")) !== undefined;

function checkoutsBelow(folder: string, depth: number): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && entry.name !== ".git")
      .map(({ name }) => join(folder, name))
      .flatMap((below) => (isCheckout(below) ? below : depth > 1 ? checkoutsBelow(below, depth - 1) : []));
  } catch {
    return []; // The search for sitemaps reports such a folder.
  }
}

/** A `.gitkeep` does not make a folder for downloads a part of the commit. */
const hasTrackedFile = (area: Area, checkout: string): boolean =>
  (gitPaths(checkout, "ls-files") ?? [])
    .filter((path) => !basename(path).startsWith("."))
    .map((path) => join(checkout, path))
    .some((file) => area.includes(file) && !area.isExcluded(file));

/** The first target that has files of one of these commits. `start` and `rehearse` run the workspace's code, so they count as `.`. */
export function targetAt(commits: string[], settings: Settings, folder: string): string | undefined {
  const { sitemaps, start, rehearse, baseline, exclude } = settings;
  const workspace = realpathSync.native(folder);
  const isAt = (checkout: string): boolean =>
    isCheckout(checkout) && commits.includes(git(checkout, "rev-parse", "HEAD")?.trim() ?? "");
  // A baseline's own checkout is meant to be at another commit.
  const isBaseline = (checkout: string): boolean =>
    baseline !== undefined && isInside(checkout, resolve(workspace, baseline));

  return [...((start ?? rehearse) || !sitemaps.length ? ["."] : []), ...sitemaps].find((target) => {
    const area = isUrl(target) ? undefined : areaOf(target, { workspace, exclude });
    if (!area) return false;
    const around = checkoutFolderOf(area.folder, workspace);
    // What a search finds there may have been built from the checkout, so it need not be tracked.
    const isWhole = area.kind === "folder" && area.folder === around;
    if (isAt(around) && (isWhole || hasTrackedFile(area, around))) return true;
    const below = area.kind === "file" ? [] : checkoutsBelow(area.folder, DEPTH);
    return below.some((checkout) => !isBaseline(checkout) && isAt(checkout) && hasTrackedFile(area, checkout));
  });
}

/** A file of the workspace as a pull request names it, which differs where the checkout is in a sub-folder. */
export function pathInCheckout(source: string, workspace: string): string {
  const file = resolve(workspace, source);
  return pathBelow(checkoutFolderOf(dirname(file), resolve(workspace)), file);
}
