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
import { type FileBehindRule, findFileBehindRule } from "./next.js";
import { crawlOutputs, type Output } from "./outputs.js";
import { type Area, repositoryOf, requireArea, type Scope, search } from "./search.js";
import { readSeeds } from "./seeds.js";
import { servesFile, servesPackage, type Started } from "./started.js";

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

/** The first sitemap found in the package in `home`, and what to name in `sitemaps` to keep the other packages' checked. */
function splitOutputs(
  home: string,
  sites: readonly Site[],
  repository: Repository,
): { own?: string | undefined; others: string[] } {
  const files = sites.flatMap(({ sitemaps, deployment: { root } }) =>
    sitemaps.filter(isPresent).map(({ source }) => {
      // A site's folder may hold that package too, and then only the file can be named.
      const target = root === "." || home.startsWith(`${root}/`) ? source : root;
      return { source, target, isOwn: repository.packageOf(source) === home };
    }),
  );
  return {
    own: files.find(({ isOwn }) => isOwn)?.source,
    others: [...new Set(files.filter(({ isOwn }) => !isOwn).map(({ target }) => target))],
  };
}

function uncheckedRoute(route: Generator, routes: Generator[], sites: readonly Site[], repository: Repository): Doubt {
  const { own, others } = splitOutputs(route.home, sites, repository);
  const otherRoutes = routes.filter(({ home }) => home !== route.home);
  return { kind: "unchecked-route", route, leftover: own, otherOutputs: others, otherRoutes };
}

function behindNextRule({ home, file, rule }: FileBehindRule, sites: readonly Site[], repository: Repository): Doubt {
  const otherOutputs = splitOutputs(home, sites, repository).others;
  return {
    kind: "next-rule",
    source: file.source,
    isPresent: !file.failure,
    rule,
    start: repository.nextStartCommand(home),
    otherOutputs,
  };
}

/** The path may be one below the folder searched, or below any folder above that. */
function covers({ workspace, folder, kind, isExcluded, includes }: Area, path: string): boolean {
  const files = [join(folder, path)];
  for (let at = folder; at !== workspace && isInside(workspace, at);) files.push(join((at = dirname(at)), path));
  return !files.some(isExcluded) && (kind !== "glob" || files.some(includes));
}

export async function findOnDisk(target: string, scope: Scope, run: Run, started?: Started): Promise<Found<OpenSite>> {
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
  // The started server is checked too, and answers for the routes of its package.
  const isStarted = (home: string): boolean => started !== undefined && servesPackage(started, home);
  const unserved = generators.filter(({ kind, home }) => kind !== "route" || !isStarted(home));
  const isServed = unserved.length < generators.length && unserved.every(({ kind }) => kind !== "route");
  const [route, ...otherRoutes] = isSearch ? (await repositoryOf(scope)).routesWithoutOutput(unserved, sites) : [];

  const behindRules = decided.map(({ site }) => findFileBehindRule(site, area.workspace));

  const doubts = [...listing.doubts];
  // A file that the user names is what is served.
  for (const behind of isNothingFound || !isSearch ? [] : behindRules)
    if (behind && !isStarted(behind.home) && !(started && servesFile(started, behind.file)))
      doubts.push(behindNextRule(behind, sites, await repositoryOf(scope)));
  if (!isNothingFound)
    doubts.push(
      ...decided.flatMap((each) => each.doubts),
      ...(route ? [uncheckedRoute(route, otherRoutes, sites, await repositoryOf(scope))] : []),
    );
  else if (!isServed) doubts.push(nothingFound(target, folders, unserved));

  const load = createDiskLoader(area.workspace);
  const open = sites.map((site, index) => {
    const rule = behindRules[index]?.rule;
    const isBehindRule = isSearch && rule !== undefined;
    const hasKnownUrls = !isBehindRule && rule?.kind !== "rewrite";
    // A listed file that is absent is no fault where a route, a rewrite or a later build may yet give it.
    const sitemaps = isNothingFound || route || isBehindRule ? site.sitemaps.filter(isPresent) : site.sitemaps;
    // The robots.txt of a site without news is not the gate's to judge. Nor is it while the URLs are in doubt.
    return { ...site, load, sitemaps, robots: sitemaps.length && hasKnownUrls ? site.robots : [] };
  });
  return { sites: open, doubts, findGenerators, covers: (path) => covers(area, path) };
}
