import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { statOf } from "../io/paths.js";

/** Next.js builds into `.next`, or into the folder that `distDir` names. */
export const isNextBuild = (folder: string): boolean =>
  basename(folder) === ".next" || statOf(join(folder, "BUILD_ID")) !== undefined;

export function nextBuildIn(packageFolder: string): string | undefined {
  try {
    const folders = [".next", ...readdirSync(packageFolder)].map((name) => join(packageFolder, name));
    return (
      folders.find((folder) => statOf(join(folder, "routes-manifest.json"))) ?? folders.filter(statOf).find(isNextBuild)
    );
  } catch {
    return undefined; // The search reports a folder that cannot be read.
  }
}
