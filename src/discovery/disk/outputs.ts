// Sorts the files of a search into the sites that they belong to, and crawls each.
import { resolve } from "node:path";
import type { Deployment } from "../../model/deployment.js";
import type { Place } from "../../model/location.js";
import type { Robots, SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { LIMITS } from "../../shared/limits.js";
import { fileNameOf, folderOf, hasRootName, isBuilt } from "../../shared/paths.js";
import { hasPlaceholder } from "../../sitemap/templates.js";
import { Crawl } from "../crawl.js";
import { addQuietSitemaps } from "../quiet-day.js";
import { readRobotsTxt, type RobotsTxt } from "../../robots/read.js";
import type { Run } from "../../config/run.js";
import { isBuildOf } from "./builds.js";
import { bestMapping, fileServed, folderDeployment } from "./deployment.js";
import { layersOf, siteRootCandidates } from "./folders.js";
import type { Area, Listing } from "./search.js";
import { readSeeds } from "./seeds.js";
import { isInside } from "../../io/paths.js";

type RobotsFile = Place & RobotsTxt & Pick<Robots, "failure">;

/** What was gathered in one folder that will be served as a site. */
export interface Folder {
  readonly deployment: Deployment;
  readonly files: readonly SiteFile[];
  readonly robots: Omit<Robots, "governed"> | undefined;
  readonly isWhole: boolean;
}

/** The same folder before any link is followed. `seeds` are the files that the search met in it. */
interface Root {
  readonly deployment: Deployment;
  readonly seeds: SiteFile[];
  readonly robots: RobotsFile | undefined;
}

async function robotsIn(root: string, area: Area, home: string): Promise<RobotsFile | undefined> {
  const file = fileServed(root, "robots.txt", area.boundary);
  if (!file || area.isExcluded(file)) return undefined;
  const place = area.placeOf(file);
  const answer = await area.load(place, { maxBytes: LIMITS.robotsBytes });
  const robots = readRobotsTxt(answer.failure ? Buffer.alloc(0) : answer.body.bytes);
  // Outside a build, robots.txt may be a template too.
  const sitemapLines = robots.sitemapLines.filter(
    ({ url }) => isBuilt(place.source.slice(home.length)) || !hasPlaceholder(url),
  );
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

async function readRoot(folder: string, seeds: SiteFile[], area: Area): Promise<Root> {
  const { source } = area.placeOf(folder);
  // Only then is it worth the time to read the checkout.
  const isBelowRootName = area.kind !== "file" && isInside(area.workspace, folder) && hasRootName(folderOf(source));
  const home = isBelowRootName ? (await area.repository()).packageOf(source) : "";
  const robots = await robotsIn(folder, area, home);
  const inRobots = robots?.sitemapLines.map(({ url }) => url) ?? [];
  const mapping = await bestMapping([folder], seeds, inRobots, area);
  return { deployment: folderDeployment(mapping, seeds, area, home), seeds, robots };
}

const newsNamesIn = ({ seeds }: Root): string[] =>
  seeds.filter(({ kind }) => kind === "news").map(({ path }) => fileNameOf(path));

/** A folder with a news sitemap that the build lacks may be served itself. */
const replacesRobotsOf = (built: Root, root: Root): boolean =>
  built.robots !== undefined &&
  built.seeds.length > 0 &&
  isBuildOf(built.deployment, root.deployment) &&
  newsNamesIn(root).every((name) => newsNamesIn(built).includes(name));

export async function readFolders(listing: Listing, area: Area, run: Run): Promise<Folder[]> {
  const seeds = await readSeeds(listing.files, area, run);
  const rootOf = await rootsOf(seeds, area);
  const groups = new Map<string, SiteFile[]>(groupBy(seeds, (file) => rootOf.get(file) ?? ""));
  // A robots.txt may list a sitemap that has vanished.
  for (const file of listing.robots) {
    const [folder = area.folder] = siteRootCandidates(file, area.boundary);
    if (!groups.has(folder)) groups.set(folder, []);
  }
  const roots: Root[] = [];
  for (const [folder, files] of groups) roots.push(await readRoot(folder, files, area));

  const crawled = new Map<Crawl, Pick<Folder, "robots" | "isWhole">>();
  for (const root of roots) {
    const folder = resolve(area.workspace, root.deployment.root);
    // The user may have named only a file, a glob or a part of this site.
    const isAskedAbout = area.kind === "folder" && layersOf(folder).some((layer) => isInside(area.folder, layer));
    const robots = root.robots && roots.some((built) => replacesRobotsOf(built, root)) ? undefined : root.robots;
    const crawl = new Crawl(root.deployment, area.load, run);
    await crawl.adopt(root.seeds);
    const links = robots ? crawl.follow(robots.sitemapLines, robots.source, isAskedAbout ? "list" : "unrequested") : [];
    if (!isAskedAbout) for (const { target } of links) crawl.lookInto(target);
    await crawl.run();
    const hasLeftOutNews = crawl.hasLeftOutNews || listing.excludedNews.some((path) => isInside(folder, path));
    const articleOrigin = root.deployment.publicOrigin;
    crawled.set(crawl, {
      robots: robots && { ...robots, links, articleOrigin },
      isWhole: isAskedAbout && !hasLeftOutNews,
    });
  }
  await addQuietSitemaps([...crawled.keys()], area.findGenerators, run.repaired);
  return [...crawled].map(([{ deployment, files }, rest]) => ({ deployment, files, ...rest }));
}
