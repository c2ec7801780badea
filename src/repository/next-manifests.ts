// What the manifests of a Next.js build say about a URL.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { statOf } from "../io/paths.js";

const ROUTES = v.object({ basePath: v.optional(v.pipe(v.string(), v.regex(/^(?:\/(?!\/)[^\\?#]*)?$/)), "") });

/** The `basePath` of the package's build. That is in `.next`, or in the folder that `distDir` names. */
export function basePathIn(packageFolder: string): string | undefined {
  try {
    const file = [".next", ...readdirSync(packageFolder)]
      .map((build) => join(packageFolder, build, "routes-manifest.json"))
      .find((each) => statOf(each)?.isFile());
    return (file && v.parse(ROUTES, JSON.parse(readFileSync(file, "utf8"))).basePath) || undefined;
  } catch {
    return undefined;
  }
}
