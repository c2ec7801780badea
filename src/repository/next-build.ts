import { readdirSync } from "node:fs";
import { join } from "node:path";
import { statOf } from "../io/paths.js";

/** Next.js builds into `.next`, or into the folder that `distDir` names. */
export function nextBuildIn(packageFolder: string): string | undefined {
  try {
    const folders = [".next", ...readdirSync(packageFolder)].map((name) => join(packageFolder, name));
    return folders.find((folder) => statOf(join(folder, "routes-manifest.json")));
  } catch {
    return undefined; // The search reports a folder that cannot be read.
  }
}
