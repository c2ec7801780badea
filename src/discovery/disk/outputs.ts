// Sorts the files of a search into the sites that they belong to, and crawls each.
import { resolve } from "node:path";
import type { Deployment } from "../../model/deployment.js";
import type { Place } from "../../model/location.js";
import type { Robots, SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { LIMITS } from "../../shared/limits.js";
import { fileNameOf, isBuilt } from "../../shared/paths.js";
import { hasPlaceholder } from "../../sitemap/templates.js";
import { Crawl } from "../crawl.js";
import { readRobotsTxt, type RobotsTxt } from "../../robots/read.js";
import type { Run } from "../../config/run.js";
import { isBuildOf } from "./builds.js";
import { bestMapping, fileServed, folderDeployment } from "./deployment.js";
import { createDiskLoader } from "../../io/disk.js";
import { layersOf, siteRootCandidates } from "./folders.js";
import type { Area } from "./search.js";
import { isInside } from "../../io/paths.js";

type RobotsFile = Place & RobotsTxt & Pick<Robots, "failure">;

/** One folder that will be served as a site. */
export interface Output {
  readonly crawl: Crawl;
  /** False if the user named only a file, a glob or a part of this site. */
  readonly isAskedAbout: boolean;
  readonly robots?: Omit<Robots, "governed">;
}

async function robotsIn(root: string, area: Area): Promise<RobotsFile | undefined> {
  const file = fileServed(root, "robots.txt", area.boundary);
  if (!file || area.isExcluded(file)) return undefined;
  const place = area.placeOf(file);
  const answer = await createDiskLoader(area.workspace)(place, { maxBytes: LIMITS.robotsBytes });
  const robots = readRobotsTxt(answer.failure ? Buffer.alloc(0) : answer.body.bytes);
  // Outside a build, robots.txt may be a template too.
  const sitemapLines = robots.sitemapLines.filter(({ url }) => isBuilt(place.source) || !hasPlaceholder(url));
  return { ...place, ...robots, sitemapLines, failure: answer.failure };
}

/** Where the files around them do not tell the root, an index's links do, and the files below that root go with it. */
async function rootsOf(seeds: SiteFile[], area: Area): Promise<Map<SiteFile, string>> {
  const roots = new Map<SiteFile, string>();
  const decided = new Set<string>();
  const indexesFirst = seeds.toSorted((a, b) => Number(b.kind === "index") - Number(a.kind === "index"));
  for (const file of indexesFirst) {
    const path = resolve(area.workspace, file.source);
    const possible = siteRootCandidates(path, area.boundary);
    let root = possible.toSorted((a, b) => b.length - a.length).find((folder) => decided.has(folder));
    if (possible.length > 1 && (file.kind === "index" || (file.kind === "news" && !root))) {
      ({ root } = await bestMapping(possible, [file], [], area));
      decided.add(root);
    }
    roots.set(file, root ?? possible[0] ?? area.folder);
  }
  return roots;
}

interface Root {
  readonly seeds: SiteFile[];
  readonly robots: RobotsFile | undefined;
  readonly deployment: Deployment;
}

async function readRoot(folder: string, seeds: SiteFile[], area: Area): Promise<Root> {
  const robots = await robotsIn(folder, area);
  const inRobots = robots?.sitemapLines.map(({ url }) => url) ?? [];
  return {
    seeds,
    robots,
    deployment: folderDeployment(await bestMapping([folder], seeds, inRobots, area), seeds, area),
  };
}

const newsNamesIn = ({ seeds }: Root): string[] =>
  seeds.filter(({ kind }) => kind === "news").map(({ path }) => fileNameOf(path));

/** A folder with a news sitemap that the build lacks may be served itself. */
const replacesRobotsOf = (built: Root, root: Root): boolean =>
  built.robots !== undefined &&
  built.seeds.length > 0 &&
  isBuildOf(built.deployment, root.deployment) &&
  newsNamesIn(root).every((name) => newsNamesIn(built).includes(name));

async function crawlOutput({ seeds, robots, deployment }: Root, area: Area, run: Run): Promise<Output> {
  const root = resolve(area.workspace, deployment.root);
  // One at a time, so that only one file's bytes are in memory.
  const waiting: SiteFile[] = [];
  const crawl = new Crawl(deployment, createDiskLoader(area.workspace), run, (added) => {
    for (const file of added) waiting.push(file);
    return waiting.splice(0, 1);
  });
  crawl.adopt(seeds);
  await crawl.run();
  // Whoever names a file, a glob or a part of a site is not asking about its other sitemaps.
  const isAskedAbout = area.kind === "folder" && layersOf(root).some((layer) => isInside(area.folder, layer));
  if (!robots) return { crawl, isAskedAbout };
  const links = crawl.follow(robots.sitemapLines, robots.source, isAskedAbout ? "list" : "unrequested");
  if (!isAskedAbout) for (const { target } of links) crawl.lookInto(target);
  await crawl.run();
  return { crawl, isAskedAbout, robots: { ...robots, links, articleOrigin: deployment.publicOrigin } };
}

/** `robotsFiles` are those that the search met. One at a site's root may list a sitemap that has vanished. */
export async function crawlOutputs(seeds: SiteFile[], robotsFiles: string[], area: Area, run: Run): Promise<Output[]> {
  const roots = await rootsOf(seeds, area);
  const groups = new Map<string, SiteFile[]>(groupBy(seeds, (file) => roots.get(file) ?? ""));
  for (const file of robotsFiles) {
    const [root = area.folder] = siteRootCandidates(file, area.boundary);
    if (!groups.has(root)) groups.set(root, []);
  }
  const sites: Root[] = [];
  for (const [root, files] of groups) sites.push(await readRoot(root, files, area));
  const outputs = [];
  for (const site of sites) {
    const isReplaced = site.robots && sites.some((built) => replacesRobotsOf(built, site));
    outputs.push(await crawlOutput(isReplaced ? { ...site, robots: undefined } : site, area, run));
  }
  return outputs;
}
