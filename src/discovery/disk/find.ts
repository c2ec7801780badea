// Finds the news sitemaps that one file, folder or glob stands for: it gathers the facts, and then decides.
import { basename, dirname, join, resolve } from "node:path";
import type { Run } from "../../config/run.js";
import { createDiskLoader } from "../../io/disk.js";
import type { OpenSite } from "../../io/load.js";
import { isInside } from "../../io/paths.js";
import type { Doubt } from "../../model/doubt.js";
import type { Generator } from "../../model/generator.js";
import type { Site, SiteFile } from "../../model/site.js";
import type { Found } from "../../model/survey.js";
import type { Repository } from "../../repository/repository.js";
import { addQuietSitemaps } from "../quiet-day.js";
import { mergeCopies } from "./copies.js";
import { type Folder, indexFolders, siteOf } from "./hosts.js";
import { findNextDoubts } from "./next.js";
import { crawlOutputs, type Output } from "./outputs.js";
import { type Area, repositoryOf, requireArea, type Scope, search } from "./search.js";
import { readSeeds } from "./seeds.js";

function finishFolder({ crawl, robots, isAskedAbout }: Output, area: Area, excluded: string[]): Folder {
  const { deployment } = crawl;
  const { files, linksOf } = crawl.gathered();
  const articleOrigin = deployment.publicOrigin;
  const root = resolve(area.workspace, deployment.root);
  const isWhole = isAskedAbout && !crawl.hasLeftOutNews && !excluded.some((path) => isInside(root, path));
  return { deployment, files, isWhole, robots: robots && { ...robots, links: linksOf(robots.leads), articleOrigin } };
}

const isPresent = ({ failure }: SiteFile): boolean => failure?.kind !== "absent";

function nothingFound(target: string, folders: Folder[], generators: Generator[]): Doubt {
  const files = folders.flatMap((folder) => folder.files);
  return {
    kind: "nothing-found",
    target,
    templates: files.filter(({ kind }) => kind === "template").map(({ source }) => source),
    promised: files.find(({ isListedAsNews }) => isListedAsNews)?.listedAs,
    generators,
  };
}

function uncheckedRoute(route: Generator, others: Generator[], sites: readonly Site[], repository: Repository): Doubt {
  const files = sites.flatMap(({ sitemaps, deployment: { root } }) =>
    sitemaps.filter(isPresent).map(({ source }) => {
      const home = repository.packageOf(source);
      // A site's folder may hold the route's package too, and then only the file can be named.
      const target = root === "." || route.home.startsWith(`${root}/`) ? source : root;
      return { source, target, isOwn: home === route.home };
    }),
  );
  return {
    kind: "unchecked-route",
    route,
    leftover: files.find(({ isOwn }) => isOwn)?.source,
    otherOutputs: [...new Set(files.filter(({ isOwn }) => !isOwn).map(({ target }) => target))],
    otherRoutes: others.filter(({ home }) => home !== route.home),
  };
}

/** The path may be one below the folder searched, or below any folder above that. */
function covers({ workspace, folder, kind, isExcluded, includes }: Area, path: string): boolean {
  const files = [join(folder, path)];
  for (let at = folder; at !== workspace && isInside(workspace, at);) files.push(join((at = dirname(at)), path));
  return !files.some(isExcluded) && (kind !== "glob" || files.some(includes));
}

export async function findOnDisk(target: string, scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const area = requireArea(target, scope);
  const isSearch = area.kind !== "file";
  const named = join(area.folder, basename(resolve(area.workspace, target)));
  const listing = isSearch ? search(area) : { files: [named], robots: [], excludedNews: [], doubts: [] };
  const outputs = await crawlOutputs(await readSeeds(listing.files, area, run), listing.robots, area, run);
  const findGenerators = async (): Promise<Generator[]> => (await repositoryOf(scope)).generatorsIn(area.folder);
  await addQuietSitemaps(
    outputs.map(({ crawl }) => crawl),
    findGenerators,
    run.repaired,
  );
  const generators = isSearch ? await findGenerators() : [];

  const folders = outputs.map((output) => finishFolder(output, area, listing.excludedNews));
  const isInOtherFolder = indexFolders(folders);
  const decided = folders.map((folder) => siteOf(folder, isInOtherFolder, run.settings));
  const sites = mergeCopies(decided.map(({ site }) => site));
  const isNothingFound = sites.every(({ indexes, sitemaps }) => !indexes.length && !sitemaps.some(isPresent));
  // The started server is checked too, and answers for the routes.
  const isServed = run.server !== undefined && generators.some(({ kind }) => kind === "route");
  const [route, ...otherRoutes] =
    isSearch && !isServed ? (await repositoryOf(scope)).routesWithoutOutput(generators, sites) : [];

  // A file that the user names is what is served.
  const behindRules = isSearch ? await Promise.all(decided.map(({ site }) => findNextDoubts(site, scope))) : [];

  const doubts = [...listing.doubts];
  if (!isNothingFound && run.server === undefined) doubts.push(...behindRules.flatMap((own) => own.slice(0, 1)));
  if (!isNothingFound)
    doubts.push(
      ...decided.flatMap((each) => each.doubts),
      ...(route ? [uncheckedRoute(route, otherRoutes, sites, await repositoryOf(scope))] : []),
    );
  else if (!isServed) doubts.push(nothingFound(target, folders, generators));

  const load = createDiskLoader(area.workspace);
  const open = sites.map((site, index) => {
    const isBehindRule = Boolean(behindRules[index]?.length);
    // A listed file that is absent is no fault where a route, a rewrite or a later build may yet give it.
    const sitemaps = isNothingFound || route || isBehindRule ? site.sitemaps.filter(isPresent) : site.sitemaps;
    // The robots.txt of a site without news is not the gate's to judge. Nor is it while the URLs are in doubt.
    return { ...site, load, sitemaps, robots: sitemaps.length && !isBehindRule ? site.robots : [] };
  });
  return { sites: open, doubts, findGenerators, covers: (path) => covers(area, path) };
}
