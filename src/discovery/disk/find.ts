// Finds the news sitemaps that one file, folder or glob stands for: it gathers the facts, and then decides.
import { basename, dirname, join, resolve } from "node:path";
import type { Run } from "../../config/run.js";
import { createDiskLoader } from "../../io/disk.js";
import type { BuiltPage, OpenSite } from "../../io/load.js";
import { isInside } from "../../io/paths.js";
import type { Doubt } from "../../model/doubt.js";
import type { Generator } from "../../model/generator.js";
import { isPresent } from "../../model/site.js";
import type { Found } from "../../model/survey.js";
import { addQuietSitemaps } from "../quiet-day.js";
import { nothingFound } from "../select.js";
import { mergeCopies } from "./builds.js";
import type { NeedsServer } from "./doubts.js";
import { type Folder, indexServedSitemaps, siteOf } from "./hosts.js";
import { findFileBehindRule } from "./next.js";
import { crawlOutputs, type Output } from "./outputs.js";
import { type Area, repositoryOf, requireArea, type Scope, search } from "./search.js";
import { readSeeds } from "./seeds.js";
import type { Started } from "./started.js";

/** A file that the user names is what is served. */
const NO_SERVER_NEEDED: NeedsServer = {
  generators: [],
  areAllRoutesServed: false,
  nextRuleDoubts: [],
  routeDoubts: [],
};

function finishFolder({ crawl, robots, isAskedAbout }: Output, area: Area, excluded: string[]): Folder {
  const { deployment, files } = crawl;
  const root = resolve(area.workspace, deployment.root);
  const isWhole = isAskedAbout && !crawl.hasLeftOutNews && !excluded.some((path) => isInside(root, path));
  return { deployment, files, isWhole, robots };
}

/** Its doubts are about the folders that cannot be read. */
async function gather(
  target: string,
  area: Area,
  findGenerators: Found["findGenerators"],
  run: Run,
): Promise<{ folders: Folder[]; doubts: Doubt[]; pages: string[] }> {
  const named = join(area.folder, basename(resolve(area.workspace, target)));
  const { files, robots, pages, excludedNews, doubts } =
    area.kind === "file" ? { files: [named], robots: [], pages: [], excludedNews: [], doubts: [] } : search(area);
  const outputs = await crawlOutputs(await readSeeds(files, area, run), robots, area, run);
  const crawls = outputs.map(({ crawl }) => crawl);
  await addQuietSitemaps(crawls, findGenerators, run.repaired);
  return { folders: outputs.map((output) => finishFolder(output, area, excludedNews)), doubts, pages };
}

/** The path may be one below the folder searched, or below any folder above that. */
function wouldFind({ workspace, folder, kind, isExcluded, includes }: Area, path: string): boolean {
  const files = [join(folder, path)];
  for (let at = folder; at !== workspace && isInside(workspace, at);) files.push(join((at = dirname(at)), path));
  return !files.some(isExcluded) && (kind !== "glob" || files.some(includes));
}

export async function findOnDisk(target: string, scope: Scope, run: Run, started?: Started): Promise<Found<OpenSite>> {
  const area = requireArea(target, scope);
  const isSearch = area.kind !== "file";
  const findGenerators = async (): Promise<Generator[]> => (await repositoryOf(scope)).generatorsIn(area.folder);
  const { folders, doubts, pages } = await gather(target, area, findGenerators, run);

  const isServedFromElsewhere = indexServedSitemaps(folders);
  const decided = folders.map((folder) => siteOf(folder, isServedFromElsewhere, run.settings));
  const sites = mergeCopies(decided.map(({ site }) => site));
  const behindRules = await Promise.all(decided.map(({ site }) => findFileBehindRule(site, area.workspace)));
  const { generators, areAllRoutesServed, nextRuleDoubts, routeDoubts } = isSearch
    ? (await import("./doubts.js")).findWhatNeedsServer(
        area.folder,
        sites,
        behindRules,
        await repositoryOf(scope),
        started,
      )
    : NO_SERVER_NEEDED;

  const isNothingFound = sites.every(({ indexes, sitemaps }) => !indexes.length && !sitemaps.some(isPresent));
  if (!isNothingFound) doubts.push(...nextRuleDoubts, ...decided.flatMap((each) => each.doubts), ...routeDoubts);
  else if (!areAllRoutesServed)
    doubts.push({
      ...nothingFound(
        target,
        folders.flatMap(({ files }) => files),
      ),
      generators,
    });

  const load = createDiskLoader(area.workspace);
  const open = sites.map((site, index) => {
    const rule = behindRules[index]?.rule;
    const isBehindRule = isSearch && rule !== undefined;
    const hasKnownUrls = !isBehindRule && rule?.kind !== "rewrite";
    // A listed file that is absent is no fault where a route, a rewrite or a later build may yet give it.
    const ignoresAbsentFiles = isNothingFound || routeDoubts.length > 0 || isBehindRule;
    const sitemaps = ignoresAbsentFiles ? site.sitemaps.filter(isPresent) : site.sitemaps;
    // The robots.txt of a site without news is not the gate's to judge. Nor is it while the URLs are in doubt.
    const robots = sitemaps.length && hasKnownUrls ? site.robots : [];
    const glanceAtPages = async (): Promise<BuiltPage[]> =>
      (await import("./built-pages.js")).glanceAtPages(site.deployment, area, pages);
    return { ...site, load, glanceAtPages, sitemaps, robots };
  });
  return { sites: open, doubts, findGenerators, wouldFind: (path) => wouldFind(area, path) };
}
