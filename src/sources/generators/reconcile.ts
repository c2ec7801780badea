// Holds what was found against the generators: a route that went unchecked, or an ordinary sitemap on a quiet day.
import { join } from "node:path";
import type { Generator } from "../../model/generator.js";
import type { Site, SiteFile } from "../../model/site.js";
import type { Found } from "../../model/survey.js";
import { fileNameOf, isBuilt, mentionsNews } from "../../shared/paths.js";
import type { Area, Scope } from "../local/search.js";
import { statOf } from "../local/workspace.js";
import type { Run } from "../run.js";
import type { OpenSite } from "../store.js";
import { prefixOf } from "./checkout.js";
import { packageOf } from "./describe.js";
import { sourcesAround } from "./find.js";

/** Those in the folder searched, and those of the package that it is in. At a URL, all of the workspace's. */
export function generatorsFor(area: Area | undefined, scope: Scope, run: Run): Generator[] {
  const { checkout, generators } = sourcesAround(area?.folder ?? scope.workspace, scope, run);
  const folder = prefixOf(checkout.folder, area?.folder ?? checkout.folder);
  const home = checkout.prefix + packageOf(folder, checkout);
  return generators.filter((generator) => generator.home === home || generator.path.startsWith(folder));
}

/** Whether the file is at the path that a generator serves, below any base path. */
export function isServedBy({ urlPath }: Generator, file: SiteFile, { deployment }: Site): boolean {
  if (urlPath === undefined) return false;
  // A parameter in brackets matches anything, and every other sign only itself.
  const pattern = urlPath.replace(/\[+[^\]]*\]+|\W/g, (part) => (part.length > 1 ? ".+" : `\\${part}`));
  const [path = ""] = deployment.publicPathOf(file).split("?");
  return [path, path.slice(deployment.base.length - 1)].some((each) => new RegExp(`^${pattern}/?$`).test(each));
}

/** A file in `public/` or `static/`, or a build's copy of one, may be a leftover. */
function hasOutput(route: Generator, sites: Site[], workspace: string): boolean {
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

/** The ordinary sitemaps that would have the news, if there were any today. */
export function quietSitemaps({ sites }: Found, generators: Generator[]): string[] {
  if (!generators.length || !generators.every(({ isOrdinary }) => isOrdinary)) return [];
  const named = sites.flatMap(({ sitemaps }) => sitemaps).filter(({ kind }) => kind === "news");
  if (named.length) return named.filter(({ path }) => !mentionsNews(fileNameOf(path))).map(({ source }) => source);
  const urlsets = sites.flatMap(({ others }) => others).filter(({ content }) => content?.root === "urlset");
  const file = urlsets.find(({ content }) => content?.declaresNews) ?? urlsets[0];
  return file ? [file.source] : [];
}

/** Adds what the generators say to a local search's doubts. */
export function withRoutes(
  found: Found<OpenSite>,
  generators: Generator[],
  { workspace, server }: Run,
): Found<OpenSite> {
  const { sites } = found;
  // The started server is checked, and answers for the routes.
  if (server && generators.some(({ kind }) => kind === "route"))
    return { ...found, doubts: found.doubts.filter(({ kind }) => kind !== "nothing-found") };
  const route = generators.find((each) => each.kind === "route" && !hasOutput(each, sites, workspace));
  const doubts = found.doubts.map((doubt) => (doubt.kind === "nothing-found" ? { ...doubt, generators } : doubt));
  if (!route || doubts.some(({ kind }) => kind === "nothing-found")) return { ...found, doubts };
  // A listed file that is absent is no fault where a route may serve it.
  const present = sites.map((site) => ({
    ...site,
    sitemaps: site.sitemaps.filter(({ failure }) => failure?.kind !== "absent"),
  }));
  const leftover = present
    .flatMap(({ sitemaps }) => sitemaps)
    .find(({ source }) => source.startsWith(route.home))?.source;
  return { ...found, sites: present, doubts: [...doubts, { kind: "unchecked-route", route, leftover }] };
}
