// Finds the news sitemaps that one file, folder or glob stands for: it gathers the facts, and then decides.
import { basename, dirname, join, resolve } from "node:path";
import type { Run } from "../../config/run.js";
import type { OpenSite } from "../../io/load.js";
import { isInside } from "../../io/paths.js";
import { isPresent } from "../../model/site.js";
import type { Found } from "../../model/survey.js";
import { nothingFound } from "../select.js";
import { mergeCopies } from "./builds.js";
import { glanceAtPages } from "./built-pages.js";
import { indexServedSitemaps, siteOf } from "./hosts.js";
import { findFileBehindRule } from "./next.js";
import { readFolders } from "./outputs.js";
import { type Area, type Listing, requireArea, type Scope, search } from "./search.js";
import type { Started } from "./started.js";

/** The path may be one below the folder searched, or below any folder above that. */
function wouldFind({ workspace, folder, kind, isExcluded, includes }: Area, path: string): boolean {
  const files = [join(folder, path)];
  for (let at = folder; at !== workspace && isInside(workspace, at);) files.push(join((at = dirname(at)), path));
  return !files.some(isExcluded) && (kind !== "glob" || files.some(includes));
}

export async function findOnDisk(target: string, scope: Scope, run: Run, started?: Started): Promise<Found<OpenSite>> {
  const area = requireArea(target, scope);
  const { load, findGenerators } = area;
  const isSearch = area.kind !== "file";
  const named = join(area.folder, basename(resolve(area.workspace, target)));
  const listing = isSearch ? search(area) : { files: [named], robots: [], pages: [], excludedNews: [], doubts: [] };
  const { doubts, pages }: Listing = listing;
  const folders = await readFolders(listing, area, run);
  const allFiles = folders.flatMap(({ files }) => files);

  const isServedFromElsewhere = indexServedSitemaps(folders);
  const decided = folders.map((folder) => siteOf(folder, isServedFromElsewhere, run.settings));
  const sites = mergeCopies(decided.map(({ site }) => site));
  const behindRules = await Promise.all(decided.map(({ site }) => findFileBehindRule(site, area.workspace)));
  // A file that the user names is the one that the site serves.
  const needsServer = isSearch
    ? await (await import("./doubts.js")).findWhatNeedsServer(area, sites, behindRules, started)
    : undefined;
  const { generators = [], areAllRoutesServed, nextRuleDoubts = [], routeDoubts = [] } = needsServer ?? {};

  const isNothingFound = sites.every(({ indexes, sitemaps }) => !indexes.length && !sitemaps.some(isPresent));
  if (!isNothingFound) doubts.push(...nextRuleDoubts, ...decided.flatMap((each) => each.doubts), ...routeDoubts);
  else if (!areAllRoutesServed) doubts.push({ ...nothingFound(target, allFiles), generators });

  const open = sites.map((site, index): OpenSite => {
    const rule = behindRules[index]?.rule;
    const isBehindRule = isSearch && rule !== undefined;
    const hasKnownUrls = !isBehindRule && rule?.kind !== "rewrite";
    // A listed file that is absent is no fault where a route, a rewrite or a later build may yet give it.
    const ignoresAbsentFiles = isNothingFound || routeDoubts.length > 0 || isBehindRule;
    const sitemaps = ignoresAbsentFiles ? site.sitemaps.filter(isPresent) : site.sitemaps;
    // The robots.txt of a site without news is not the gate's to judge. Nor is it while the URLs are in doubt.
    const robots = sitemaps.length && hasKnownUrls ? site.robots : [];
    const { root, base } = site.deployment;
    return {
      ...site,
      load,
      glanceAtPages: (origin) => glanceAtPages(root, origin + base, area, pages),
      sitemaps,
      robots,
    };
  });
  return { sites: open, doubts, findGenerators, wouldFind: (path) => wouldFind(area, path) };
}
