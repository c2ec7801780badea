// Which route wrote which file.
import { join } from "node:path";
import { statOf } from "../io/paths.js";
import type { Generator } from "../model/generator.js";
import type { Site, SiteFile } from "../model/site.js";
import { isBuilt } from "../shared/paths.js";

/** Whether the file is at the path that a generator serves, below any base path. */
export function isServedBy({ urlPath }: Generator, file: SiteFile, { deployment }: Site): boolean {
  if (urlPath === undefined) return false;
  // A parameter in brackets matches anything, and every other sign only itself.
  const pattern = urlPath.replace(/\[+[^\]]*\]+|\W/g, (part) => (part.length > 1 ? ".+" : `\\${part}`));
  const [path = ""] = deployment.publicPathOf(file).split("?");
  return [path, path.slice(deployment.base.length - 1)].some((each) => new RegExp(`^${pattern}/?$`).test(each));
}

/** A file in `public/` or `static/`, or a build's copy of one, may be a leftover. */
export function hasOutput(route: Generator, sites: readonly Site[], workspace: string): boolean {
  const sizeOf = (...path: string[]): number | undefined => statOf(join(workspace, ...path))?.size;
  const staticSizes = ["public", "static"].map((folder) => sizeOf(route.home, folder, route.urlPath ?? ""));
  const isOutput = (file: SiteFile, site: Site): boolean =>
    file.kind !== "failed" &&
    isBuilt(file.source) &&
    !staticSizes.includes(sizeOf(file.source)) &&
    (file.source.startsWith(route.home) || isBuilt(file.source.split("/")[0] ?? "")) &&
    isServedBy(route, file, site);
  return (
    route.mayPrerender && sites.some((site) => [...site.sitemaps, ...site.indexes].some((file) => isOutput(file, site)))
  );
}
